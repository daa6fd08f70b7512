package cli

import (
	"bytes"
	"errors"
	"fmt"
	"maps"

	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/notation"
)

func memoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "memory",
		Short: "Remember an opponent's games, and show their habits",
		Long: `Remember an opponent's games, and show their habits.

A memory file holds the latest ` + countGames(memoryfile.MaxGames) + ` against one opponent under one set
of rules. The commands advise, analyze, bot, play and serve take it as
--memory FILE.`,
		Example: `  # After each game
  battleship memory add rival.json game.txt

  # Where do they hide, and where do they look last?
  battleship memory show rival.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(memoryAddCommand(), memoryShowCommand())
	return cmd
}

func memoryAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add FILE [RECORD]",
		Short: "Add a game to a memory file",
		Long: `Add a game to the memory FILE, which is made if need be.

RECORD, or standard input, holds your shots with their answers, as analyze reads
them. They teach where the opponent hides, also if you lost before sinking every
ship. The opponent's shots, given with --received, teach where they search.
Either record's header may give the rules for both.`,
		Example: `  # Your shots alone
  battleship memory add rival.json game.txt

  # Both sides of a Russian game
  battleship memory add --rules russian rival.json mine.txt --received theirs.txt`,
		Args: cobra.RangeArgs(1, 2),
	}
	readSettings, receivedName := notationFlags(cmd), cmd.Flags().String("received", "", "the opponent's shots, as a second record with your answers")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := memoryArgument(args[0])
		if err != nil {
			return err
		}
		settings, err := readSettings()
		if err != nil {
			return err
		}
		// With the arguments swapped or one left out, say so before waiting for input.
		if _, err := memoryfile.Read(path); err != nil && !errors.Is(err, memoryfile.ErrBlank) {
			return err
		}
		names := []string{inputName(args[1:])}
		if cmd.Flags().Changed("received") {
			names = append(names, *receivedName)
		}
		rules, g, err := readSides(cmd, names, settings)
		if err != nil {
			return err
		}
		if err := memoryfile.Append(path, rules, g); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Added to %s: shots fired %d, received %d.\n", path, len(g.Fired), len(g.Received))
		return err
	}
	return cmd
}

func memoryArgument(arg string) (string, error) {
	if err := new(pathValue).Set(arg); err != nil {
		return "", usagef("FILE is %q: %w", arg, err)
	}
	return arg, nil
}

// readSides reads a game from the record of our shots and, if there is a second
// name, that of the opponent's.
func readSides(cmd *cobra.Command, names []string, settings notation.Settings) (rules game.Rules, g memory.Game, err error) {
	if len(names) == 2 && names[0] == "-" && names[1] == "-" {
		return rules, g, usagef("RECORD and --received cannot both be standard input")
	}
	var texts [2][]byte
	for i, name := range names {
		if texts[i], err = readInput(cmd, name, nil, readText); err != nil {
			return rules, g, err
		}
	}
	var shots [2][]game.Shot
	for i, name := range names {
		own := maps.Clone(settings)
		lendRules(texts[1-i], texts[i], own)
		position, err := readSide(cmd, texts[i], own)
		if err == nil && i > 0 && !position.Rules().Equal(rules) {
			err = errors.New("its rules are not those of the first record")
		}
		if err != nil && name == "-" {
			name = "standard input"
		}
		if err != nil {
			return rules, g, fmt.Errorf("%s: %w", name, err)
		}
		rules, shots[i] = position.Rules(), position.Shots()
	}
	if len(shots[0])+len(shots[1]) == 0 {
		return rules, g, errors.New("there are no shots to add")
	}
	return rules, memory.Game{Fired: shots[0], Received: shots[1]}, nil
}

// readSide refuses impossible answers, while the user can still correct them.
func readSide(cmd *cobra.Command, text []byte, settings notation.Settings) (*game.Position, error) {
	record, err := notation.Read(bytes.NewReader(text), settings)
	if err != nil {
		return nil, err
	}
	printNotes(cmd, record.Notes)
	if record.Board != nil {
		return nil, errors.New("a drawn board has no order of shots: list them, one a line")
	}
	return board.Check(cmd.Context(), record)
}

func countGames(n int) string {
	if n == 1 {
		return "1 game"
	}
	return fmt.Sprint(n, " games")
}
