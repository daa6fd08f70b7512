// Package report tells people what a match shows: its tables, the diagnosis of
// a player, and pages to publish.
package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
)

// tooFew stands for a number of shots that the games do not tell.
const tooFew = "too few"

// widestCrossTable is the most players whose every meeting is printed.
const widestCrossTable = 100

// Scorecard returns the judge's result.
func Scorecard(card results.Scorecard) string {
	var all results.Record
	untold := map[results.Cause]int{}
	rows := [][]string{slices.Concat([]string{"Level"}, winHeadings, shotHeadings, []string{"Forfeits"}, usageHeadings)}
	for _, level := range card.Levels {
		rows = append(rows, slices.Concat(winCells(level), shotCells(level), []string{strconv.Itoa(level.Count())}, usageCells(level)))
		all.Games, all.RepeatedShots = all.Games+level.Games, all.RepeatedShots+level.RepeatedShots
		for cause, count := range level.Verdicts {
			untold[cause] += count
		}
	}
	if all.Games == 0 {
		return "No game has finished, so there is no score.\n"
	}
	text := formatShots(rows, card.Rules)
	for _, level := range card.Levels {
		for _, forfeit := range level.First {
			if count := untold[forfeit.Cause]; count > 0 {
				text += forfeit.Text(count, "against "+level.Name)
				delete(untold, forfeit.Cause)
			}
		}
	}
	if all.RepeatedShots > 0 {
		text += fmt.Sprintf("\nThe player repeated %d shots, %.2f a game. A repeated shot is legal, and wasted.\n", all.RepeatedShots, float64(all.RepeatedShots)/float64(all.Games))
	}
	return text + fmt.Sprintf("\nScore %.1f (95%% interval %.1f to %.1f), seed %d\n", card.Score, card.ScoreInterval[0], card.ScoreInterval[1], card.Seed)
}

// Standings returns the result of a match.
func Standings(summary results.Summary) string {
	// Two players stay in their order, since the test speaks of the first.
	ranking := []int{0, 1}
	if len(summary.Players) > 2 {
		ranking, _ = summary.Ranking()
	}
	wins := [][]string{slices.Concat([]string{"Player"}, winHeadings, []string{strengthHeading(summary), "95% interval", "Forfeits"})}
	shots := [][]string{slices.Concat([]string{"Player"}, shotHeadings, []string{"A move"}, usageHeadings)}
	forfeits := ""
	for _, i := range ranking {
		p := summary.Players[i]
		wins = append(wins, slices.Concat(winCells(p.Record), strengthCells(p), []string{strconv.Itoa(p.Count())}))
		shots = append(shots, slices.Concat([]string{results.Printable(p.Name)}, shotCells(p.Record), []string{formatSeconds(p.SecondsPerMove)}, usageCells(p.Record)))
		forfeits += p.Text("by " + p.Name)
	}
	text := formatColumns(wins) + "\n"
	if len(ranking) <= widestCrossTable {
		text += formatColumns(crossTable(summary, ranking)) + "\n"
	}
	text += formatShots(shots, summary.Rules) + forfeits + "\n" + formatPlayed(summary) + "\n"
	if summary.SPRT != nil {
		text += formatTest(*summary.SPRT, results.Printable(summary.Players[0].Name))
	}
	return text
}

func formatPlayed(summary results.Summary) string {
	return fmt.Sprintf("%d of %d games%s, seed %d. The first mover won %d.", summary.Games, summary.Planned, inSeries(summary.Series), summary.Seed, summary.FirstMoverWins)
}

func inSeries(length int) string {
	if length <= 1 {
		return ""
	}
	return fmt.Sprint(" in series of ", length)
}

// formatShots lays out a table that ends in the usage, which only programs have.
func formatShots(rows [][]string, rules map[string]string) string {
	if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[len(row)-len(usageHeadings)] != "-" }) {
		for i, row := range rows {
			rows[i] = row[:len(row)-len(usageHeadings)]
		}
	}
	text := formatColumns(rows)
	if slices.ContainsFunc(rows, func(row []string) bool { return slices.Contains(row[1:], tooFew) }) {
		text += `"too few": too few games were finished to tell; bench plays each to its end.` + "\n"
	}
	if rules["turn"] == game.TurnSalvo.String() {
		text += "Volleys shrink as ships sink, and then waste fewer shots. Those of bench stay full, so it finds more.\n"
	}
	return text
}

// crossTable has each row's wins and losses against each column.
func crossTable(summary results.Summary, ranking []int) [][]string {
	scores := map[[2]int]string{}
	for _, p := range summary.Pairings {
		scores[p.Players] = fmt.Sprintf("%d-%d", p.Wins[0], p.Wins[1])
		scores[[2]int{p.Players[1], p.Players[0]}] = fmt.Sprintf("%d-%d", p.Wins[1], p.Wins[0])
	}
	rows := [][]string{{"Wins-losses against"}}
	for place, i := range ranking {
		rows[0] = append(rows[0], strconv.Itoa(place+1))
		row := []string{fmt.Sprintf("%d %s", place+1, results.Printable(summary.Players[i].Name))}
		for _, j := range ranking {
			row = append(row, cmp.Or(scores[[2]int{i, j}], "."))
		}
		rows = append(rows, row)
	}
	return rows
}

func formatTest(test stats.TestResult, name string) string {
	outcome := "undecided"
	switch test.Decision {
	case stats.AcceptH0:
		outcome = fmt.Sprintf("H0 accepted: %s leads by less than %g Elo", name, test.Elo1)
	case stats.AcceptH1:
		outcome = fmt.Sprintf("H1 accepted: %s leads by more than %g Elo", name, test.Elo0)
	}
	return fmt.Sprintf("SPRT %g,%g: %s (log-likelihood ratio %.2f, bounds ±%.2f, error rates %g%%).\n",
		test.Elo0, test.Elo1, outcome, test.LLR, test.Bound, 100*test.ErrorRate)
}

var (
	winHeadings   = []string{"Games", "Wins", "Win rate", "95% interval"}
	shotHeadings  = []string{"Shots needed", "Fleet lasts"}
	usageHeadings = []string{"CPU", "Memory"}
)

func winCells(r results.Record) []string {
	interval := fmt.Sprintf("%.1f to %.1f", r.WinRateInterval[0], r.WinRateInterval[1])
	return []string{results.Printable(r.Name), strconv.Itoa(r.Games), strconv.Itoa(r.Wins), formatKnown("%.1f%%", r.WinRate), interval}
}

func strengthHeading(summary results.Summary) string {
	if len(summary.Players) > 2 {
		return "Rating"
	}
	return "Elo"
}

func strengthCells(p results.Standing) []string {
	if p.Games == 0 {
		return []string{"-", "-"}
	}
	elo, interval := p.Strength()
	return []string{formatElo(elo, p.Wins > 0), formatElo(interval[0], false) + " to " + formatElo(interval[1], true)}
}

func shotCells(r results.Record) []string {
	if r.MeanShots == nil {
		return []string{"-", "-"}
	}
	return []string{formatEstimate(r.ShotsNeeded), formatEstimate(r.FleetLasts)}
}

func formatEstimate(e *stats.Estimate) string {
	if e == nil {
		return tooFew
	}
	return fmt.Sprintf("%.1f ± %.1f", e.Mean, e.StdErr)
}

func usageCells(r results.Record) []string {
	if r.Memory == 0 {
		return []string{formatSeconds(r.CPU), "-"}
	}
	return []string{formatSeconds(r.CPU), r.Memory.String()}
}

func formatKnown(format string, value *float64) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf(format, *value)
}

// formatElo takes nil for the infinity on the given side.
func formatElo(elo *float64, above bool) string {
	switch {
	case elo != nil:
		return fmt.Sprintf("%+d", int(math.Round(*elo)))
	case above:
		return "+inf"
	}
	return "-inf"
}

func formatSeconds(seconds *float64) string {
	if seconds == nil {
		return "-"
	}
	exact, unit := time.Duration(*seconds*float64(time.Second)), time.Nanosecond
	for exact/unit >= 100 {
		unit *= 10
	}
	return exact.Round(unit).String()
}

// formatColumns aligns the first column left and the others right.
func formatColumns(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		padding := func(i int) string { return strings.Repeat(" ", widths[i]-ansi.StringWidth(row[i])) }
		text.WriteString(row[0] + padding(0))
		for i := 1; i < len(row); i++ {
			text.WriteString("  " + padding(i) + row[i])
		}
		text.WriteString("\n")
	}
	return text.String()
}
