package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/battleship/game"
	"example.com/battleship/internal/store/results"
)

// textWidth is where sentences wrap.
const textWidth = 100

// Text returns the diagnosis for a terminal.
func (d *Diagnosis) Text() string {
	var text strings.Builder
	paragraph := func(sentence string) { text.WriteString(ansi.Wordwrap(sentence, textWidth, "") + "\n") }
	paragraph(d.Headline())
	text.WriteString(d.Player.Text("by " + d.Player.Name))
	if len(d.Shots) > 0 {
		text.WriteString("\n" + formatColumns(d.ShotsTable()))
		paragraph(d.ShotsNote())
	}
	for _, pair := range d.Maps() {
		text.WriteString("\n" + pair.Title + "\n" + formatMaps(pair))
		paragraph(pair.Note)
	}
	if len(d.Worst) > 0 {
		text.WriteString("\nWorst games\n")
	}
	for _, g := range d.Worst {
		fmt.Fprintf(&text, "  %s\n    %s\n", d.Describe(g), results.Printable(g.Command))
	}
	text.WriteString("\nWhat costs it most\n")
	for i, finding := range d.Findings {
		fmt.Fprintf(&text, "  %d. %s\n", i+1, strings.ReplaceAll(ansi.Wordwrap(finding.Text, textWidth-5, ""), "\n", "\n     "))
	}
	if len(d.Findings) == 0 {
		paragraph("  " + d.NoFindings())
	}
	return text.String()
}

// Headline says how the player fared.
func (d *Diagnosis) Headline() string {
	p := d.Player
	text := fmt.Sprintf("%s won %d of %d games.", results.Printable(p.Name), p.Wins, p.Games)
	if p.ShotsNeeded != nil {
		text += fmt.Sprintf(" It needs %s shots.", formatEstimate(p.ShotsNeeded))
	} else if p.MeanShots.Finite() && d.rules.Turn != game.TurnSalvo {
		text += " It finished too few to tell how many shots it needs."
	}
	if p.FleetLasts != nil {
		text += fmt.Sprintf(" Its fleets last %s shots.", formatEstimate(p.FleetLasts))
	}
	return text
}

// ShotsTable has the player's shots beside the yardstick's.
func (d *Diagnosis) ShotsTable() [][]string {
	rows := [][]string{{"Shots a game", "Its own", d.Beside, "Cost"}}
	for _, s := range d.Shots {
		rows = append(rows, []string{s.On, fmt.Sprintf("%.1f", s.Player), fmt.Sprintf("%.1f", s.Beside), fmt.Sprintf("%+.1f ± %.1f", s.Cost.Mean, s.Cost.StdErr)})
	}
	return rows
}

// ShotsNote says how to read the ShotsTable.
func (d *Diagnosis) ShotsNote() string {
	return fmt.Sprintf("From %d of its games. %[2]s fired at the same fleets, and finished the games that the player lost. "+
		"A part's cost is how much longer it left the whole game, with %[2]s playing on from there.", d.Studied, d.Beside)
}

// A MapPair is a heat map of the player's beside another.
type MapPair struct {
	Title, Note string
	Names       [2]string
	Maps        [2][][]float64
}

// Maps returns where the player fires early and where it hides, unless it never did.
func (d *Diagnosis) Maps() (pairs []MapPair) {
	own, beside := d.Habits, d.BesideHabits
	if d.Studied > 0 {
		pairs = append(pairs, MapPair{
			fmt.Sprintf("Where its first %d shots fall, in percent of games", earlyShots(d.rules)),
			fmt.Sprintf("Openings of %d misses: it has %s; %s has %s.", openingShots(d.rules), own.variety(), d.Beside, beside.variety()),
			[2]string{"its own", d.Beside}, [2][][]float64{own.EarlyShots, beside.EarlyShots},
		})
	}
	if own.Fleets > 0 {
		note := fmt.Sprintf("Fleets: it has %d distinct in %d; the engine has %d in %d.", own.DistinctFleets, own.Fleets, beside.DistinctFleets, beside.Fleets)
		if h := d.Hiding; h != nil {
			note += fmt.Sprintf(` %s needs %s shots for them, %s for fleets laid at random and %s for those of "battleship hide".`,
				d.Beside, formatEstimate(&h.Own), formatEstimate(&h.Random), formatEstimate(&h.Engine))
		}
		pairs = append(pairs, MapPair{"Where it hides, in percent of fleets", note, [2]string{"its own", "engine"}, [2][][]float64{own.Ships, beside.Ships}})
	}
	return pairs
}

func (h Habits) variety() string {
	return fmt.Sprintf("%d distinct in %d, the commonest in %.0f%%", h.DistinctOpenings, h.Openings, 100*float64(h.UsualOpening)/float64(max(h.Openings, 1)))
}

// Describe tells of one game in a line.
func (d *Diagnosis) Describe(g GameStudy) string {
	how := fmt.Sprintf("lost to %s after %d shots, with %d left to hit", results.Printable(g.Against), g.Shots, g.Left)
	if g.Won {
		how = fmt.Sprintf("beat %s in %d shots", results.Printable(g.Against), g.Shots)
	}
	return fmt.Sprintf("Game %d: %s; %s sinks that fleet in %d", g.Number, how, d.Beside, g.Beside)
}

// NoFindings is what to say in their place.
func (d *Diagnosis) NoFindings() string {
	switch {
	case d.Studied < leastGames:
		return fmt.Sprintf("It takes %d games that nobody forfeits to tell, and some hundreds to tell well.", leastGames)
	case len(d.Shots) == 0:
		return "No flaw shows in its hiding. Under salvo its shots are not judged one by one; review judges the volleys of a game."
	}
	return fmt.Sprintf("No flaw shows: in no part of its play is it clearly worse than %s.", d.Beside)
}

func formatMaps(pair MapPair) string {
	line := func(label string, values []float64) string {
		for _, value := range values {
			label += fmt.Sprintf("%4s", cmp.Or(strings.TrimLeft(fmt.Sprintf("%.0f", value), "0"), "."))
		}
		return label
	}
	const gap = "      "
	columns := " "
	for column := range pair.Maps[0][0] {
		columns += fmt.Sprintf("%4d", column+1)
	}
	text := fmt.Sprintf("    %-*s%s\n%s\n", len(columns+gap), pair.Names[0], pair.Names[1], columns+gap+columns)
	for row := range pair.Maps[0] {
		letter := string(rune('A' + row))
		text += line(letter, pair.Maps[0][row]) + gap + line(letter, pair.Maps[1][row]) + "\n"
	}
	return text
}
