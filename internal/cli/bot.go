package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

func botCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot",
		Short: "Play one game in the judge's protocol",
		Long: `Play one game in the judge's protocol, on standard input and output.

The bot prints its fleet and its first shot, then a shot for each round until
WINNER or the end of input. If the answers become impossible it says why on
standard error and plays on.`,
		Example: `  # Be the computer yourself: type an answer and a shot, such as MISSED 3 4
  battleship bot --seed 1

  # Play under a judge, thinking for at most half a second a game
  battleship judge -- battleship bot --time-limit 500ms`,
		Args: cobra.NoArgs,
	}
	readBot, readSeed := botFlags(cmd), seedFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, options, err := readBot()
		if err != nil {
			return err
		}
		return abandonOnInterrupt(cmd.Context(), func() error {
			return protocol.Bot(cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), rules, options, readSeed())
		})
	}
	return cmd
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
