package cli

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/protocol"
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
	readRules, readEngine, readSeed := rulesFlags(cmd), engineFlags(cmd), seedFlag(cmd)
	timeLimit := cmd.Flags().Duration("time-limit", 0, "drop to cheaper play before the whole game's thinking passes this")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *timeLimit < 0 {
			return usagef("--time-limit must not be negative")
		}
		rules, err := readRules()
		if err != nil {
			return err
		}
		if err := protocol.Check(rules); err != nil {
			return err
		}
		options, err := readEngine(rules)
		if err != nil {
			return err
		}
		options.TimeLimit = *timeLimit
		return abandonOnInterrupt(cmd.Context(), func() error {
			return protocol.Bot(cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), rules, options, readSeed())
		})
	}
	return cmd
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
