package results

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/battleship/internal/stats"
)

// sortWindow is how far out of order games may come and still be written in order.
const sortWindow = 4096

// A CSV writes games as rows for a spreadsheet, by their numbers.
type CSV struct {
	out     *csv.Writer
	names   []string
	waiting []row
}

type row struct {
	number int
	fields []string
}

// NewCSV returns a writer for games between these players. The caller must call Close.
func NewCSV(out io.Writer, names []string) *CSV {
	heading := []string{
		"game", "first", "second", "winner", "first_won", "first_shots", "second_shots",
		"first_seconds", "second_seconds", "first_fleet", "second_fleet", "verdict", "detail",
	}
	return &CSV{csv.NewWriter(out), names, []row{{0, heading}}}
}

// Write takes in a game.
func (c *CSV) Write(g *Game) error {
	first, second := &g.Sides[0], &g.Sides[1]
	var cause, detail string
	if verdict := g.Sides[1-g.Winner].Verdict; verdict != nil {
		cause, detail = string(verdict.Cause), inert(verdict.Detail)
	}
	name := func(side *Side) string { return inert(c.names[side.Player]) }
	winner, firstWon := "", 0
	if g.Won(g.Winner) {
		winner, firstWon = name(&g.Sides[g.Winner]), 1-g.Winner
	}
	seconds := func(side *Side) string { return strconv.FormatFloat(side.Time.Seconds(), 'f', 6, 64) }
	c.waiting = append(c.waiting, row{g.Number, []string{
		strconv.Itoa(g.Number), name(first), name(second), winner, strconv.Itoa(firstWon),
		strconv.Itoa(len(first.Shots)), strconv.Itoa(len(second.Shots)), seconds(first), seconds(second),
		formatFleet(first.Fleet), formatFleet(second.Fleet), cause, detail,
	}})
	if len(c.waiting) < 2*sortWindow {
		return nil
	}
	return c.flush(sortWindow)
}

// Close writes the remaining rows.
func (c *CSV) Close() error { return c.flush(len(c.waiting)) }

// flush writes the n earliest rows.
func (c *CSV) flush(n int) error {
	slices.SortFunc(c.waiting, func(a, b row) int { return cmp.Compare(a.number, b.number) })
	for _, row := range c.waiting[:n] {
		if err := c.out.Write(row.fields); err != nil {
			return err
		}
	}
	c.waiting = slices.Delete(c.waiting, 0, n)
	c.out.Flush()
	return c.out.Error()
}

// WriteStandings writes one row for each player, the best first. A figure that
// is not known is empty.
func (s Summary) WriteStandings(out io.Writer) error {
	rows := [][]string{{
		"rank", "player", "games", "wins", "losses", "forfeits", "win_rate", "win_rate_low", "win_rate_high",
		"rating", "rating_low", "rating_high", "shots_needed", "fleet_lasts", "max_cpu_seconds", "max_memory_bytes",
	}}
	number := func(x stats.Number, decimals int) string {
		if !x.Finite() {
			return ""
		}
		return strconv.FormatFloat(float64(x), 'f', decimals, 64)
	}
	mean := func(e *stats.Estimate) string {
		if e == nil {
			return ""
		}
		return fmt.Sprintf("%.2f", e.Mean)
	}
	order, ranks := s.Ranking()
	for place, player := range order {
		p, strength, unknown := s.Players[player], s.Players[player].Strength(), stats.Number(math.NaN())
		rows = append(rows, []string{
			strconv.Itoa(ranks[place]), inert(p.Name), strconv.Itoa(p.Games), strconv.Itoa(p.Wins), strconv.Itoa(p.Games - p.Wins), strconv.Itoa(p.Count()),
			number(p.WinRate, 2), fmt.Sprintf("%.2f", p.WinRateInterval[0]), fmt.Sprintf("%.2f", p.WinRateInterval[1]),
			number(strength.Elo, 1), number(strength.EloInterval[0], 1), number(strength.EloInterval[1], 1), mean(p.ShotsNeeded), mean(p.FleetLasts),
			number(cmp.Or(p.CPU, unknown), 3), number(cmp.Or(stats.Number(p.Memory), unknown), 0),
		})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	text = Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
