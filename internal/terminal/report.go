package terminal

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// Review shows the final board, each shot's figures, the worst shots and the luck.
func Review(record *notation.Record, report *board.Report) string {
	return strings.Join([]string{
		Board(record.Rules, record.Letters, report.Board), shotTable(report, record.Letters), worstShots(report, record.Letters), luckSummary(report, "the game is unfinished"),
	}, "\n")
}

// shotChance marks a sampled figure with a tilde.
func shotChance(j board.Judgement, p float64) string {
	if j.Exact || j.Repeat && p == 0 {
		return Percent(p, 1, true) + "%"
	}
	return "~" + Percent(p, 1, false) + "%"
}

func shotTable(report *board.Report, letters notation.Letters) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	if report.Shots[0].Volley > 0 {
		fmt.Fprint(table, "Volley\t")
	}
	fmt.Fprintln(table, "  #\tShot\tAnswer\tChance\tLikeliest\tEngine\tFleets before")
	for _, j := range report.Shots {
		answer, fleets := letters.Answer(j.Answer.Answer), groupDigits(j.Fleets)
		if j.Repeat {
			answer += " (repeat)"
		}
		if !j.Exact {
			fleets = "~" + roughly(j.Fleets) + " ±" + relativeError(j.Fleets, j.FleetsStdErr)
		}
		if j.Volley > 0 {
			fmt.Fprintf(table, "%6d\t", j.Volley)
		}
		fmt.Fprintf(table, "%3d\t%s\t%s\t%6s\t%-3s %6s\t%-3s %6s\t%s\n", j.Number, letters.Cell(j.Cell.Cell), answer, shotChance(j, j.Chance),
			letters.Cell(j.Likeliest.Cell), shotChance(j, j.BestChance), letters.Cell(j.Engine.Cell), shotChance(j, j.EngineChance), fleets)
	}
	_ = table.Flush() // a strings.Builder takes every write
	if !report.Exact {
		text.WriteString("~ sampled, not counted; ± one standard error\n")
	}
	return text.String()
}

func worstShots(report *board.Report, letters notation.Letters) string {
	if len(report.Worst) == 0 {
		return "Worst shots: none. Each was about as likely to hit as the engine's, or more so.\n"
	}
	text := "Worst shots:\n"
	for _, number := range report.Worst {
		j := report.Shots[number-1]
		text += fmt.Sprintf("%3d  %s had %s, when %s had %s\n", number, letters.Cell(j.Cell.Cell), shotChance(j, j.Chance),
			letters.Cell(j.Likeliest.Cell), shotChance(j, j.BestChance))
	}
	return text
}

func luckSummary(report *board.Report, ifAfloat string) string {
	luck, outcome := report.Luck, "the fleet is sunk"
	if !report.Finished {
		outcome = ifAfloat
	}
	deviations := 0.0
	if luck.Deviation > 0 {
		deviations = luck.Extra / luck.Deviation
	}
	verdict := "ordinary luck"
	if math.Abs(deviations) >= 1 {
		verdict = "lucky"
		if deviations < 0 {
			verdict = "unlucky"
		}
	}
	if math.Abs(deviations) >= 2 {
		verdict = "very " + verdict
	}
	return fmt.Sprintf(`Result: %d of %d shots hit; %s.
Luck:   %+.1f hits over the %.1f that these shots were worth (%+.1f standard deviations): %s.
Aim:    the likeliest cell each time was worth %.1f hits more.
`, luck.Hits, len(report.Shots), outcome, luck.Extra, luck.Expected, deviations, verdict, luck.Forgone)
}
