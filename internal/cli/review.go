package cli

import (
	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/terminal"
	"example.com/battleship/notation"
)

func reviewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review [FILE]",
		Short: "Judge each shot of a record",
		Long: `Judge each shot of a record by what was known before it: its chance, the best
chance there was, and the engine's choice. Then list the worst shots, and say
how many of the hits were luck. Under salvo rules, each shot is judged by what
was known when its volley was called.

FILE, or standard input, is a record as the analyze command reads it.`,
		Example: `  # Where did I go wrong?
  battleship review game.txt

  # Every figure, with the engine at its quickest
  battleship review --effort fast --json game.txt`,
		Args: cobra.MaximumNArgs(1),
	}
	readSettings, readOptions, jobs, asJSON := notationFlags(cmd), analysisFlags(cmd), jobsFlag(cmd), jsonFlag(cmd)
	cmd.Flag("jobs").Usage = "shots judged at once"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := readSettings()
		if err != nil {
			return err
		}
		record, err := readRecord(cmd, inputName(args), settings)
		if err != nil {
			return err
		}
		options, err := readOptions(record.Rules)
		if err != nil {
			return err
		}
		options.Jobs = *jobs
		report, err := reviewWithProgress(cmd, record, options)
		if err != nil {
			return withAdvice(cmd, record, err)
		}
		if *asJSON {
			return printJSON(cmd, report)
		}
		return printText(cmd, gameHeading(cmd, record.Rules)+"\n"+terminal.Review(record, report))
	}
	return cmd
}

func reviewWithProgress(cmd *cobra.Command, record *notation.Record, options board.Options) (*board.Report, error) {
	// A refusal needs no progress bar above it.
	if _, err := board.Check(cmd.Context(), record); err != nil {
		return nil, err
	}
	if len(record.Moves) == 0 {
		return nil, board.ErrNoShots
	}
	if size := len(record.Rules.Fleet); record.Rules.Turn == game.TurnSalvo && record.Moves[0].Volley == 0 && min(size, len(record.Moves)) > 1 {
		cmd.PrintErrf("battleship: note: every volley is taken to be of %d shots; to say otherwise, put each volley on one line\n", size)
	}
	display := startProgress(cmd.ErrOrStderr(), "shots", len(record.Moves))
	defer display.Close()
	options.Progress = display.Add
	return board.Review(cmd.Context(), record, options)
}
