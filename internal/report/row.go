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

// A row is a player's figures as every table and page shows them. One that does
// not apply is empty, and one that is not known is "-".
type row struct {
	Name, Games, Wins, WinRate, WinInterval, Strength, StrengthInterval, Forfeits string
	ShotsNeeded, FleetLasts, Move, CPU, Memory                                    string
}

func headings(name, strength string) row {
	return row{name, "Games", "Wins", "Win rate", "95% interval", strength, "95% interval", "Forfeits", "Shots needed", "Fleet lasts", "A move", "CPU", "Memory"}
}

func rowOf(p results.Standing, rules map[string]string) row {
	r := row{
		Name: results.Printable(p.Name), Games: strconv.Itoa(p.Games), Wins: strconv.Itoa(p.Wins), Forfeits: strconv.Itoa(p.Count()),
		WinRate: "-", WinInterval: fmt.Sprintf("%.1f to %.1f", p.WinRateInterval[0], p.WinRateInterval[1]), Strength: "-", StrengthInterval: "-",
		Move: cmp.Or(formatSeconds(p.SecondsPerMove), "-"), CPU: formatSeconds(p.CPU),
	}
	if p.Games > 0 {
		lead := p.Strength()
		r.WinRate = fmt.Sprintf("%.1f%%", p.WinRate)
		r.Strength, r.StrengthInterval = formatElo(lead.Elo), formatElo(lead.EloInterval[0])+" to "+formatElo(lead.EloInterval[1])
	}
	switch {
	case rules["turn"] == game.TurnSalvo.String():
	case !p.MeanShots.Finite():
		r.ShotsNeeded, r.FleetLasts = "-", "-"
	default:
		r.ShotsNeeded, r.FleetLasts = formatEstimate(p.ShotsNeeded), formatEstimate(p.FleetLasts)
	}
	if p.Memory > 0 {
		r.Memory = p.Memory.String()
	}
	return r
}

// shotsNote says why rows, which start with the headings, lack a number of shots.
func shotsNote(rows []row) string {
	switch {
	case rows[1].ShotsNeeded == "":
		return "Under salvo a player's shots depend on the ships that it loses, so only bench tells how many it needs.\n"
	case slices.ContainsFunc(rows, func(r row) bool { return r.ShotsNeeded == tooFew || r.FleetLasts == tooFew }):
		return `"too few": too few games were finished to tell; bench plays each to its end.` + "\n"
	}
	return ""
}

func formatEstimate(e *stats.Estimate) string {
	if e == nil {
		return tooFew
	}
	return fmt.Sprintf("%.1f ± %.1f", e.Mean, e.StdErr)
}

// formatElo adds 0, which turns -0 into +0.
func formatElo(elo stats.Number) string {
	return strings.ToLower(fmt.Sprintf("%+.0f", math.Round(float64(elo))+0))
}

func formatSeconds(seconds stats.Number) string {
	if seconds == 0 || !seconds.Finite() {
		return ""
	}
	exact, unit := time.Duration(seconds*stats.Number(time.Second)), time.Nanosecond
	for exact/unit >= 100 {
		unit *= 10
	}
	return exact.Round(unit).String()
}

// formatRows lays out some columns, but for those that apply to nobody.
func formatRows(rows []row, columns func(row) []string) string {
	table := make([][]string, len(rows))
	for column := range columns(row{}) {
		if slices.ContainsFunc(rows[1:], func(r row) bool { return columns(r)[column] != "" }) {
			for i, r := range rows {
				table[i] = append(table[i], cmp.Or(columns(r)[column], "-"))
			}
		}
	}
	return formatColumns(table)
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
