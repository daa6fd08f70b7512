package cli

import (
	"context"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/memoryfile"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

func botCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot",
		Short: "Play one game in the judge's protocol",
		Long: `Play one game in the judge's protocol, on standard input and output.

The bot prints its fleet and its first shot, then a shot for each round until
WINNER or the end of input. If the answers become impossible it says why on
standard error and plays on.

With --memory it fires and hides by the earlier games in that file, and adds
this one, finished or not. If the file is damaged, newer or for other rules, the
bot says so, leaves it alone and plays without it.`,
		Example: `  # Be the computer yourself: type an answer and a shot, such as MISSED 3 4
  battleship bot --seed 1

  # Play under a judge, thinking for at most half a second a game
  battleship judge -- battleship bot --time-limit 500ms

  # Learn an opponent from one game to the next
  battleship match "cmd:battleship bot --memory rival.json" hunter --games 20 --jobs 1`,
		Args: cobra.NoArgs,
	}
	readBot, readSeed := botFlags(cmd), seedFlag(cmd)
	memoryPath := memoryFlag(cmd, "learn from the games in this file, and add this one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, options, err := readBot()
		if err != nil {
			return err
		}
		if *memoryPath != "" {
			strategy, err := memoryfile.Recall(string(*memoryPath), rules, options)
			if err == nil {
				return playAndRemember(cmd, string(*memoryPath), rules, strategy, readSeed())
			}
			cmd.PrintErrf("battleship: %v; playing without it\n", err)
		}
		return abandonOnInterrupt(cmd.Context(), func() error {
			return protocol.Bot(cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), rules, options, readSeed())
		})
	}
	return cmd
}

// playAndRemember draws its luck as protocol.Bot does, so that a blank memory
// changes no move.
func playAndRemember(cmd *cobra.Command, path string, rules game.Rules, strategy player.Strategy, runSeed uint64) error {
	layout := strategy.Place(seed.Rand(runSeed, "fleet", 0))
	recorder, err := memoryfile.NewRecorder(path, rules, layout, strategy.NewShooter(seed.Rand(runSeed, "shots", 0)))
	if err != nil {
		return err
	}
	// A judge that closes the pipe must not end the process before it saves.
	signal.Ignore(syscall.SIGPIPE)
	err = abandonOnInterrupt(cmd.Context(), func() error {
		return protocol.Play(cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), rules, layout, recorder)
	})
	// The exit status stays that of the game, since a judge may hold another against us.
	if err := recorder.Save(); err != nil {
		cmd.PrintErrf("battleship: %v; this game is not remembered\n", err)
	}
	return err
}

// botFlags adds the flags that set up the bot: the rules, which the protocol
// must be able to express, the engine's flags and --time-limit.
func botFlags(cmd *cobra.Command) func() (game.Rules, player.Options, error) {
	readRules, readEngine := rulesFlags(cmd), engineFlags(cmd)
	timeLimit := cmd.Flags().Duration("time-limit", 0, "drop to cheaper play before the whole game's thinking passes this")
	return func() (game.Rules, player.Options, error) {
		if *timeLimit < 0 {
			return game.Rules{}, player.Options{}, usagef("--time-limit must not be negative")
		}
		rules, err := readRules()
		if err == nil {
			err = protocol.Check(rules)
		}
		if err != nil {
			return rules, player.Options{}, err
		}
		options, err := readEngine(rules)
		options.TimeLimit = *timeLimit
		return rules, options, err
	}
}

// abandonOnInterrupt waits for work that cannot be cancelled, such as reading
// standard input, or for Ctrl-C.
func abandonOnInterrupt(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
