// Package report tells people what a match shows: its tables, the diagnosis of
// a player, and pages to publish.
package report

import (
	"cmp"
	"fmt"
	"strconv"

	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
)

// widestCrossTable is the most players whose every meeting is printed.
const widestCrossTable = 100

// Scorecard returns the judge's result.
func Scorecard(card results.Scorecard) string {
	var all results.Record
	untold := map[results.Cause]int{}
	rows := []row{headings("Level", "")}
	for _, level := range card.Levels {
		rows = append(rows, rowOf(results.Standing{Record: level}, card.Rules))
		all.Games, all.RepeatedShots = all.Games+level.Games, all.RepeatedShots+level.RepeatedShots
		for cause, count := range level.Verdicts {
			untold[cause] += count
		}
	}
	if all.Games == 0 {
		return "No game has finished, so there is no score.\n"
	}
	text := formatRows(rows, func(r row) []string {
		return []string{r.Name, r.Games, r.Wins, r.WinRate, r.WinInterval, r.ShotsNeeded, r.FleetLasts, r.Forfeits, r.CPU, r.Memory}
	}) + shotsNote(rows)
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
	rows, forfeits := []row{headings("Player", strengthHeading(summary))}, ""
	for _, i := range ranking {
		p := summary.Players[i]
		rows, forfeits = append(rows, rowOf(p, summary.Rules)), forfeits+p.Text("by "+p.Name)
	}
	text := formatRows(rows, func(r row) []string {
		return []string{r.Name, r.Games, r.Wins, r.WinRate, r.WinInterval, r.Strength, r.StrengthInterval, r.Forfeits}
	}) + "\n"
	if len(ranking) <= widestCrossTable {
		text += formatColumns(crossTable(summary, ranking)) + "\n"
	}
	text += formatRows(rows, func(r row) []string { return []string{r.Name, r.ShotsNeeded, r.FleetLasts, r.Move, r.CPU, r.Memory} }) + shotsNote(rows) + forfeits
	text += fmt.Sprintf("\n%d of %d games%s, seed %d. The first mover won %d.\n", summary.Games, summary.Planned, inSeries(summary.Series), summary.Seed, summary.FirstMoverWins)
	if summary.SPRT != nil {
		text += formatTest(*summary.SPRT, results.Printable(summary.Players[0].Name))
	}
	return text
}

func inSeries(length int) string {
	if length <= 1 {
		return ""
	}
	return fmt.Sprint(" in series of ", length)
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

func strengthHeading(summary results.Summary) string {
	if len(summary.Players) > 2 {
		return "Rating"
	}
	return "Elo"
}
