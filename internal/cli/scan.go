package cli

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/terminal"
	"example.com/battleship/notation"
)

func scanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan [FILE]",
		Short: "Frame the ships of a layout: smash, verge or fault",
		Long: `Sweep a drawn layout in reading order, frame each ship and strike it from the
fleet. FILE, or standard input, has one line a row: . water, # ship. It may
also list the ships, as "A1-A2 C3-E3", "A1 H 2" or the protocol's "x y t" lines.

The first word printed is the result:

  smash   the whole fleet is accounted for (status 0)
  verge   the edge was reached with ships unfound (status 1)
  fault   a ship that is not in the fleet, one too many, or forbidden contact (status 1)

With --record, the first false answer of a game against this layout is a fault too.`,
		Example: `  # Is this the whole fleet?
  echo '.###.##...' | battleship scan --rules line

  # Did my opponent answer truthfully?
  battleship scan revealed.txt --record game.txt`,
		Args: cobra.MaximumNArgs(1),
	}
	readSettings, asJSON := notationFlags(cmd), jsonFlag(cmd)
	recordName := cmd.Flags().String("record", "", "check the answers in this record FILE against the layout")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := readSettings()
		if err != nil {
			return err
		}
		var layout *notation.Layout
		var record *notation.Record
		if cmd.Flags().Changed("record") {
			layout, record, err = readRevealed(cmd, inputName(args), *recordName, settings)
		} else {
			layout, err = readInput(cmd, inputName(args), settings, notation.ReadLayout)
		}
		if err != nil {
			return err
		}
		printNotes(cmd, layout.Notes)
		result, err := board.Scan(layout, record)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, result)
		} else {
			err = printText(cmd, scanText(result, layout))
		}
		if err == nil && result.Result != board.Smash {
			return errReported
		}
		return err
	}
	return cmd
}

// readRevealed reads a layout and the record of a game against it. Either
// file's header may give the rules for both.
func readRevealed(cmd *cobra.Command, layoutName, recordName string, settings notation.Settings) (*notation.Layout, *notation.Record, error) {
	if layoutName == "-" && recordName == "-" {
		return nil, nil, usagef("the layout and --record cannot both be standard input")
	}
	layoutText, err := readInput(cmd, layoutName, nil, readText)
	if err != nil {
		return nil, nil, fmt.Errorf("layout: %w", err)
	}
	recordText, err := readInput(cmd, recordName, nil, readText)
	if err != nil {
		return nil, nil, fmt.Errorf("record: %w", err)
	}
	layoutSettings, recordSettings := maps.Clone(settings), maps.Clone(settings)
	delete(recordSettings, "legend")
	delete(layoutSettings, "where")
	lendRules(recordText, layoutText, layoutSettings)
	lendRules(layoutText, recordText, recordSettings)
	layout, err := notation.ReadLayout(bytes.NewReader(layoutText), layoutSettings)
	if err != nil {
		return nil, nil, fmt.Errorf("layout: %w", err)
	}
	record, err := notation.Read(bytes.NewReader(recordText), recordSettings)
	if err != nil {
		return nil, nil, fmt.Errorf("record: %w", err)
	}
	printNotes(cmd, record.Notes)
	// A drawing needs no names for its cells, but a list must use the record's.
	if layout.Listed != nil {
		lend(recordText, layoutText, layoutSettings, "letters", "origin", "alphabet")
		if layout, err = notation.ReadLayout(bytes.NewReader(layoutText), layoutSettings); err != nil {
			return nil, nil, fmt.Errorf("layout: %w", err)
		}
	}
	if record.Letters != (notation.Letters{}) {
		layout.Letters = record.Letters
	}
	return layout, record, nil
}

// readText reads one byte past the readers' limit at most, which they refuse.
func readText(in io.Reader, _ notation.Settings) ([]byte, error) {
	return io.ReadAll(io.LimitReader(in, notation.MaxSize+1))
}

func lendRules(lender, borrower []byte, settings notation.Settings) {
	lend(lender, borrower, settings, append(game.Keys(), "rules")...)
}

// lend adds to the borrower's settings those of some keys that only the lender's
// header gives. What is wrong with either text shows when it is read in full.
func lend(lender, borrower []byte, settings notation.Settings, keys ...string) {
	lent, _ := settings.ReadHeader(bytes.NewReader(lender))
	own, _ := settings.ReadHeader(bytes.NewReader(borrower))
	for _, key := range keys {
		if value := lent[key]; settings[key] == "" && own[key] == "" && value != "" && (notation.Settings{key: value}).Validate() == nil {
			settings[key] = value
		}
	}
}

func scanText(result *board.Scanned, layout *notation.Layout) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", result.Result, result.Reason)
	width := 0
	for _, ship := range result.Ships {
		width = max(width, utf8.RuneCountInString(ship.Name))
	}
	for _, ship := range result.Ships {
		fmt.Fprintf(&text, "  %-*s %2d  %s\n", width, ship.Name, ship.Length, layout.Letters.Berth(ship.Berth))
	}
	return text.String() + "\n" + terminal.Board(layout.Rules, layout.Letters, result.Board)
}
