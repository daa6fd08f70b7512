package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/internal/terminal"
)

func memoryShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Show what a memory file has taught",
		Long: `Show what the games in a memory FILE have taught: the opponent's habits, a heat
map of where they hide, and one of where they search last.`,
		Example: `  battleship memory show rival.json

  # Every figure, for a script
  battleship memory show --json rival.json`,
		Args: cobra.ExactArgs(1),
	}
	readPrior, readSeed, asJSON := priorFlag(cmd), seedFlag(cmd), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := memoryArgument(args[0])
		if err != nil {
			return err
		}
		contents, err := memoryfile.Read(path)
		if err != nil {
			return err
		}
		base, err := readPrior("normal", contents.Rules)
		if err != nil {
			return err
		}
		known, err := contents.Learn(base.Prior)
		if err != nil {
			return err
		}
		profile, err := board.Describe(cmd.Context(), contents.Rules, known, readSeed())
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, profile)
		}
		out := colorprofile.NewWriter(cmd.OutOrStdout(), os.Environ())
		_, err = io.WriteString(out, gameHeading(cmd, contents.Rules)+profileText(profile, contents.Rules, out.Profile >= colorprofile.ANSI256))
		return err
	}
	return cmd
}

func profileText(p *board.Profile, rules game.Rules, coloured bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Memory: %s\n\nHow they will hide next\n", countGames(p.Games))
	for _, habit := range p.Habits {
		if habit.Chance >= 0.01 {
			fmt.Fprintf(&text, "%5s%%  %s\n", terminal.Percent(habit.Chance, 0, false), habit.Name)
		}
	}
	key := "low " + terminal.HeatKey(coloured) + " high"
	fmt.Fprintf(&text, "\nWhere they hide: chance of a ship in %%, %s\n", key)
	text.WriteString(terminal.HeatGrid(rules, p.Probability, coloured, func(chance float64) string { return terminal.Percent(chance, 0, p.Exact) }))
	if !p.Exact {
		fmt.Fprintf(&text, "Sampled; standard error at most %.2f points a cell.\n", math.Ceil(1e4*p.StdErr)/100)
	}

	if p.Lateness == nil {
		return text.String() + "\nWhere they search is unknown: no game has their shots.\n"
	}
	fmt.Fprintf(&text, "\nWhere they search last: expected wait in hunting shots, %s\n", key)
	text.WriteString(terminal.HeatGrid(rules, p.Lateness, coloured, func(shots float64) string {
		if shots >= 999 {
			return fmt.Sprintf("%.0fk", shots/1000)
		}
		return fmt.Sprintf("%.0f", shots)
	}))
	if p.Evasion == 0 {
		return text.String() + "Hiding where they search last has not paid so far.\n"
	}
	return text.String() + fmt.Sprintf("Hiding where they search last has paid: the engine trusts it %.0f%%.\n", 100*p.Evasion)
}
