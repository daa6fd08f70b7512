package cli

import (
	"github.com/spf13/cobra"

	"example.com/battleship/internal/export"
	"example.com/battleship/internal/protocol"
	"example.com/battleship/player"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Print the bot as one Go source file",
		Long: `Print the bot as one Go source file for an online judge.

The file is at most 64 KB and needs only Go 1.22 and its standard library. It
plays as the bot command does with the same flags. With --seed it plays every
game alike, which suits a test and not a contest.`,
		Example: `  # Write the file to submit
  battleship export > main.go

  # For a judge that allows one second a game, and try it first
  battleship export --time-limit 700ms > main.go
  go build -o bot main.go && battleship judge -- ./bot`,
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
		// A fleet with no room should fail here, and not before the judge.
		if _, err := player.Hidden(rules); err != nil {
			return err
		}
		settings := export.Settings{Rules: rules, Prior: cmd.Flag("prior").Value.String(), Effort: options.Effort.String(), TimeLimit: *timeLimit}
		if cmd.Flags().Changed("seed") {
			settings.Seed = new(readSeed())
		}
		source, err := export.Source(settings)
		if err != nil {
			return err
		}
		_, err = cmd.OutOrStdout().Write(source)
		return err
	}
	return cmd
}
