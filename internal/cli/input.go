package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/internal/terminal"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
)

// notationFlags adds the rules' flags and those that say how to read a text. Only
// those that are given count, so that a file's header decides the rest.
func notationFlags(cmd *cobra.Command) func() (notation.Settings, error) {
	rulesFlags(cmd)
	choiceFlag(cmd, "letters", "", "what the letter of a cell names: rows or columns, or none for numbers", "rows", "columns", "none")
	choiceFlag(cmd, "origin", "", "what the numbers of rows and columns count from: 1 or 0", "0", "1")
	choiceFlag(cmd, "alphabet", "", "the letters that label cells, as ABCDEFGHJK, or latin, cyrillic or greek", "latin", "cyrillic", "greek")
	choiceFlag(cmd, "legend", "", `what a drawn board's symbols mean, as "x=miss,*=hit"`)
	choiceFlag(cmd, "encoding", "", "the file's encoding, if it is not UTF-8, as windows-1252", "utf-8", "utf-16le", "windows-1251", "windows-1252")
	where := cmd.Flags().StringArray("where", nil, "read only the rows of a table with `COLUMN=VALUE`; may be repeated")
	return func() (notation.Settings, error) {
		settings := givenSettings(cmd, append(game.Keys(), "rules", "letters", "origin", "alphabet", "legend", "encoding"))
		if len(*where) > 0 {
			settings["where"] = strings.Join(*where, "\n")
		}
		return settings, checkSettings(settings)
	}
}

// suggestFlags returns the end of a message: the flags of a command that may mend an error.
func suggestFlags(cmd *cobra.Command, err error) string {
	const most = 5
	var flags []string
	for _, choice := range notation.Choices(err) {
		if cmd.Flag(choice.Key) == nil {
			continue
		}
		if strings.Trim(choice.Value, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
			choice.Value = fmt.Sprintf("%.200q", choice.Value)
		}
		if choice.Example {
			choice.Value = "as in " + choice.Value
		}
		flags = append(flags, "--"+choice.Key+" "+choice.Value)
	}
	if len(flags) == 0 {
		return ""
	}
	// The last choice may be the one for all the others, as "player=*" is.
	return "; try " + strings.Join(slices.Delete(flags, min(len(flags), most)-1, len(flags)-1), " or ")
}

// analysisFlags adds --prior, --effort, --exact and --seed.
func analysisFlags(cmd *cobra.Command) func(game.Rules) (board.Options, error) {
	readEngine, readSeed := engineFlags(cmd), seedFlag(cmd)
	exact := cmd.Flags().Bool("exact", false, "insist on counting: fail rather than sample")
	// A wrong value is reported before the command waits for its input.
	cmd.PreRunE = func(*cobra.Command, []string) error {
		_, err := readEngine(game.Rules{Rows: 1, Columns: 1, Fleet: []game.Ship{{Name: "dinghy", Length: 1}}})
		return err
	}
	return func(rules game.Rules) (board.Options, error) {
		engine, err := readEngine(rules)
		return board.Options{Prior: engine.Prior, Effort: engine.Effort, Exact: *exact, Seed: readSeed()}, err
	}
}

// inputName returns the FILE argument, or "-" for standard input.
func inputName(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

// readInput applies one of package notation's readers to a file or standard input.
func readInput[T any](cmd *cobra.Command, name string, settings notation.Settings, read func(io.Reader, notation.Settings) (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	// Opening or reading a terminal or a pipe can block, and Ctrl-C must still work.
	go func() {
		in := cmd.InOrStdin()
		if name != "-" {
			file, err := os.Open(name)
			if err != nil {
				done <- outcome{err: err}
				return
			}
			defer func() { _ = file.Close() }()
			in = file
		} else if file, ok := in.(*os.File); ok && term.IsTerminal(file.Fd()) {
			fmt.Fprintln(cmd.ErrOrStderr(), "Reading from the terminal. End with Ctrl-D, or on Windows with Ctrl-Z and Enter.")
		}
		value, err := read(in, settings)
		done <- outcome{value, err}
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-cmd.Context().Done():
		var none T
		return none, cmd.Context().Err()
	}
}

func readRecord(cmd *cobra.Command, name string, settings notation.Settings) (*notation.Record, error) {
	if results.IsFile(name) {
		return nil, fmt.Errorf("%s is a results file: take one game from it, as in \"battleship report %[1]s --game 1 | %s\"", shellWord(name), cmd.CommandPath())
	}
	record, err := readInput(cmd, name, settings, notation.Read)
	if err != nil {
		return nil, err
	}
	printNotes(cmd, board.Notes(record))
	return record, nil
}

func printNotes[Note string | notation.Note](cmd *cobra.Command, notes []Note) {
	for _, note := range notes {
		fmt.Fprintf(cmd.ErrOrStderr(), "battleship: note: %s\n", note)
	}
}

// withAdvice adds what the user can do about an analysis that failed. An
// impossible drawing is shown, since a symbol may have been taken amiss.
func withAdvice(cmd *cobra.Command, record *notation.Record, err error) error {
	switch {
	case errors.Is(err, odds.ErrTooLarge):
		return fmt.Errorf("%w; leave out --exact to sample it", err)
	case errors.Is(err, odds.ErrNotFound):
		return fmt.Errorf("%w; try --exact, or another --seed", err)
	case errors.Is(err, game.ErrImpossible) && record.Board != nil:
		fmt.Fprintln(cmd.ErrOrStderr(), terminal.Board(record.Rules, record.Letters, record.Board.Rows(record.Rules))+terminal.PositionKey)
	}
	return err
}
