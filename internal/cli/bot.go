package cli

import (
	"context"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/internal/store/memoryfile"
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
		bot, err := readBot()
		if err != nil {
			return err
		}
		if *memoryPath != "" {
			strategy, err := bot.hiding(memoryfile.Recall(string(*memoryPath), bot.rules, bot.options, bot.placer))
			if err == nil {
				return playAndRemember(cmd, string(*memoryPath), bot.rules, strategy, readSeed())
			}
			cmd.PrintErrf("battleship: %v; playing without it\n", err)
		}
		strategy, err := bot.strategy()
		if err != nil {
			return err
		}
		layout, shooter := protocol.Deal(strategy, readSeed())
		return abandonOnInterrupt(cmd.Context(), func() error {
			return protocol.Play(cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), bot.rules, layout, shooter)
		})
	}
	return cmd
}

func playAndRemember(cmd *cobra.Command, path string, rules game.Rules, strategy player.Strategy, runSeed uint64) error {
	layout, shooter := protocol.Deal(strategy, runSeed)
	recorder, err := memoryfile.NewRecorder(path, rules, layout, shooter)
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
