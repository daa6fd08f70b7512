package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/internal/terminal"
	"example.com/battleship/notation"
	"example.com/battleship/player"
)

// A study needs enough fleets in a round to learn anything, and keeps them all in memory.
const leastStudyGames, mostStudyGames = 10 * arena.StudyParts, 1_000_000

// A hideResult is what hide prints.
type hideResult struct {
	Version int               `json:"version"`
	Preset  string            `json:"preset,omitempty"`
	Rules   map[string]string `json:"rules"`
	Placer  string            `json:"placer"`
	seed.Stated
	Fleet   []hiddenShip `json:"fleet"`
	Against string       `json:"against,omitempty"`
	*arena.Findings

	layout game.Layout
}

type hiddenShip struct {
	Name   string `json:"name"`
	Length int    `json:"length"`
	Berth  string `json:"berth"`
}

func hideCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hide",
		Short: "Draw a well-hidden fleet",
		Long: `Draw a well-hidden fleet under any rules, to copy onto paper.

The placer bold lasts longest against an opponent who has not studied it. Take
hidden against one who has, or whom you play again and again.

With --against, first fit the fleets to that player, and report on fresh games
how long they last and where its blind spots are. The player is a built-in one,
or a program as cmd:COMMAND, which has your rights unless --sandbox confines it.`,
		Example: `  # A fleet for a Russian game
  battleship hide --rules russian

  # Where does my bot look last?
  battleship hide --against "cmd:python3 bot.py"`,
		Args: cobra.NoArgs,
	}
	placer := choiceFlag(cmd, "placer", player.DefaultPlacer, "how to hide: "+strings.Join(player.Placers(), ", "), player.Placers()...)
	against := choiceFlag(cmd, "against", "", "fit the fleet to this player first", append(player.Levels(), "engine")...)
	games := intFlag(cmd, "games", 300*arena.StudyParts, leastStudyGames, mostStudyGames, "about how many games to play with --against")
	readRun, asJSON := runFlags(cmd, rulesFlags(cmd)), jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		run, err := readRun(*against)
		if err = cmp.Or(checkHideFlags(cmd), err); err != nil {
			return err
		}
		rules := run.Rules
		r := hideResult{Version: 1, Preset: rules.Name(), Rules: rules.Map(), Placer: *placer, Stated: seed.State(run.seed), Against: *against}
		place, err := player.NamedPlacer(r.Placer, rules)
		if err != nil {
			return asUsage(err)
		}
		if cmd.Flags().Changed("against") {
			if r.Findings, err = study(cmd, run, *against, *games); err != nil {
				return err
			}
			if r.Fitted.Mean >= r.Bold.Mean {
				r.Placer, place = "fitted", r.Place
			}
		}
		r.layout = place(seed.Rand(r.Seed, "fleet", 0))
		for i, ship := range rules.Fleet {
			r.Fleet = append(r.Fleet, hiddenShip{ship.Name, ship.Length, r.layout[i].String()})
		}
		if *asJSON {
			return printJSON(cmd, r)
		}
		out := colorprofile.NewWriter(cmd.OutOrStdout(), os.Environ())
		_, err = io.WriteString(out, r.text(rules, out.Profile >= colorprofile.ANSI256))
		return err
	}
	return cmd
}

// study fits fleets to a player, in about so many games.
func study(cmd *cobra.Command, r run, against string, games int) (*arena.Findings, error) {
	target, err := arena.Named(against, r.Terms)
	if err != nil {
		return nil, asUsage(err)
	}
	s := arena.Study{Rules: r.Rules, Player: target, Fleets: games / arena.StudyParts, Seed: r.seed, Jobs: r.jobs}
	ctx, comments := startCommentary(cmd, "games", s.Fleets*arena.StudyParts, r.jobs, false)
	findings, err := s.Run(ctx, comments.Add)
	return findings, comments.end(err, nil)
}

// checkHideFlags refuses the flags that hide could only ignore.
func checkHideFlags(cmd *cobra.Command) error {
	if cmd.Flags().Changed("against") {
		return atMostOne(cmd, "placer", "against")
	}
	for _, name := range []string{"games", "jobs", "timeout", "start-timeout", "cpu-limit", "memory-limit", "resident-limit", "sandbox"} {
		if cmd.Flags().Changed(name) {
			return usagef("--%s needs --against PLAYER", name)
		}
	}
	return nil
}

func (r *hideResult) text(rules game.Rules, coloured bool) string {
	var text strings.Builder
	if r.Findings != nil {
		fmt.Fprintf(&text, "Shots that %s needs, in %d fresh games each\n", results.Printable(r.Against), r.Games)
		for i, kind := range []stats.Estimate{r.Fitted, r.Bold, r.Uniform} {
			fmt.Fprintf(&text, "  %-15s %6.1f ± %.1f\n", [...]string{"fitted fleets", "bold fleets", "uniform fleets"}[i], kind.Mean, kind.StdErr)
		}
		fmt.Fprintf(&text, "\nIts blind spots: sampled chance of a fitted ship in %%, low %s high\n%s\n", terminal.HeatKey(coloured),
			terminal.HeatGrid(rules, r.BlindSpots, coloured, func(chance float64) string { return terminal.Percent(chance, 0, false) }))
	}
	fmt.Fprintf(&text, "Rules: %s   Fleet: %s   Seed: %d\n\n", describeRules(rules), r.Placer, r.Seed)
	// Ships may touch, so each is drawn with its length.
	var marks [game.MaxCells]string
	for _, b := range r.layout {
		for _, c := range b.Cells().List() {
			marks[c] = strconv.Itoa(int(b.Length))
		}
	}
	text.WriteString(terminal.Grid(rules, notation.Letters{}, 4, func(c game.Cell) string { return terminal.PadCell(cmp.Or(marks[c], "."), 4) }) + "\n")
	for _, ship := range r.Fleet {
		fmt.Fprintf(&text, "%-8s %s\n", ship.Berth, ship.Name)
	}
	return text.String()
}
