package cli

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/terminal"
	"example.com/battleship/notation"
)

func adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise [FILE]",
		Short: "Follow a game in the terminal, with the odds and the best shot after each answer",
		Long: `Follow a game as you play it: enter each shot and its answer, and see the odds
and the best shots. Type "E5 miss", or use the arrows or the mouse; ? lists the
keys. FILE is opened if it exists, as analyze reads it, and every change is saved
to it at once.

When input or output is not a terminal, or with --lines or --json, it works line
by line, for scripts and screen readers. It advises at the start, and again
after each line: a shot, "undo", "redo", "correct E5 hit" or "help". A bad line
gets a message and changes nothing.`,
		Example: `  # A game that you can leave and come back to
  battleship advise game.txt

  # Salvo, against an opponent whose earlier games are remembered
  battleship advise --rules salvo --memory rival.json

  # From a script: one line of JSON for the start, and one for each line
  printf 'E5 miss\nF6 hit\nundo\n' | battleship advise --json`,
		Args: cobra.MaximumNArgs(1),
	}
	readSettings, readOptions, asJSON := notationFlags(cmd), adviceFlags(cmd), jsonFlag(cmd)
	byLines := cmd.Flags().Bool("lines", false, "work line by line even in a terminal")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := readSettings()
		if err != nil {
			return err
		}
		path, text, err := openGame(cmd, inputName(args))
		if err != nil {
			return err
		}
		record, err := notation.Read(bytes.NewReader(text), settings)
		if err != nil {
			return err
		}
		notes := board.Notes(record)
		options, heading, err := readOptions(record.Rules)
		if err != nil {
			return err
		}
		// The full screen shows answers that conflict, so that they can be mended.
		fullScreen, checked := !*byLines && !*asJSON && terminal.FullScreen(cmd.InOrStdin(), cmd.OutOrStdout()), record
		if fullScreen {
			checked = &notation.Record{Rules: record.Rules}
		}
		if _, err := board.Check(cmd.Context(), checked); err != nil {
			return withAdvice(cmd, checked, err)
		}
		advisor, err := terminal.NewAdvisor(record, string(text), path, heading, options)
		if err != nil {
			return err
		}
		header, _ := settings.ReadHeader(bytes.NewReader(text))
		if advisor.Legend = cmp.Or(settings["legend"], header["legend"]); fullScreen {
			return advisor.Screen(cmd.Context(), cmd.OutOrStdout(), strings.Join(notes, "; "))
		}
		printNotes(cmd, notes)
		return withAdvice(cmd, record, advisor.Lines(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr(), *asJSON))
	}
	return cmd
}

// openGame returns the text of a game's file, which may be yet to come, and the
// path to save it to, which a pipe has not.
func openGame(cmd *cobra.Command, name string) (path string, text []byte, err error) {
	if name == "-" {
		return "", nil, nil
	}
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) && name != "" {
		return name, nil, nil
	}
	if err == nil && info.Mode().IsRegular() {
		path = name
	}
	text, err = readInput(cmd, name, nil, readText)
	return path, text, err
}
