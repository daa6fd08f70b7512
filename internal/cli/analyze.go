package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/internal/terminal"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze [FILE]",
		Short: "Show the odds and the best shot for a record or a drawn position",
		Long: `Show each cell's chance of holding a ship, and the best shot.

FILE, or standard input, holds your shots with their answers, one a line:
"E5 miss", "F6 hit", "F7 sunk destroyer". Or it draws the board, one line a
row: . untried, o miss, x hit, # sunk. A first line such as "rules: russian"
sets the rules, and flags take the place of such lines.

Answers that no fleet could have given exit with status 1, the first line at
fault and the reason.`,
		Example: `  # A game so far
  printf 'E5 miss\nF6 hit\n' | battleship analyze

  # A Russian game, against someone who likes the border
  battleship analyze --rules russian --prior human game.txt

  # Against an opponent whose earlier games are remembered
  battleship analyze --memory rival.json game.txt

  # Salvo, with three of your ships afloat
  battleship analyze --rules salvo --volley 3 game.txt

  # A board drawn with other symbols, for a script
  battleship analyze --legend "x=miss,*=hit" --json board.txt`,
		Args: cobra.MaximumNArgs(1),
	}
	readSettings, readOptions, asJSON := notationFlags(cmd), adviceFlags(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := readSettings()
		if err != nil {
			return err
		}
		record, err := readRecord(cmd, inputName(args), settings)
		if err != nil {
			return err
		}
		options, heading, err := readOptions(record.Rules)
		if err != nil {
			return err
		}
		a, err := board.Analyze(cmd.Context(), record, options)
		if err != nil {
			return withAdvice(cmd, record, err)
		}
		if *asJSON {
			return printJSON(cmd, a)
		}
		out := colorprofile.NewWriter(cmd.OutOrStdout(), os.Environ())
		_, err = io.WriteString(out, heading+"\n"+terminal.HeatMap(a, out.Profile >= colorprofile.ANSI256)+"\n"+terminal.Advice(a))
		return err
	}
	return cmd
}

// adviceFlags adds --memory and --volley to analysisFlags. Its function also
// returns the heading that says what the advice rests on.
func adviceFlags(cmd *cobra.Command) func(game.Rules) (board.Options, string, error) {
	readOptions := analysisFlags(cmd)
	memoryPath := memoryFlag(cmd, "expect the habits that the games in this memory file show")
	volley := cmd.Flags().Int("volley", 0, "also choose this many cells to call together; under salvo, as many as the last volley had")
	checkOthers := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("volley") && (*volley < 1 || *volley > game.MaxShips) {
			return usagef("--volley must be 1 to %d, not %d", game.MaxShips, *volley)
		}
		return checkOthers(cmd, args)
	}
	return func(rules game.Rules) (board.Options, string, error) {
		options, err := readOptions(rules)
		options.Volley = *volley
		heading := gameHeading(cmd, rules)
		if err != nil || *memoryPath == "" {
			return options, heading, err
		}
		known, err := memoryfile.Load(string(*memoryPath), rules, options.Prior)
		if err != nil {
			return options, heading, err
		}
		if known.Games() == 0 {
			cmd.PrintErrf("battleship: note: %s has no games yet\n", memoryPath)
		}
		options.Prior, options.Remembered = known.Prior(), known.Games()
		return options, heading + "Memory: " + countGames(known.Games()) + "\n", nil
	}
}

// gameHeading states the rules and the prior that the figures rest on.
func gameHeading(cmd *cobra.Command, rules game.Rules) string {
	return fmt.Sprintf("Rules: %s   Prior: %s\n", describeRules(rules), cmd.Flag("prior").Value)
}

func describeRules(rules game.Rules) string {
	if name := rules.Name(); name != "" {
		return name
	}
	text := fmt.Sprintf("%s; fleet %s; touch %s; announce %s", rules.Get("size"), rules.Get("fleet"), rules.Touch, rules.Announce)
	if rules.Turn == game.TurnSalvo {
		text += "; turn salvo"
	}
	return text
}
