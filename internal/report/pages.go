package report

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"math"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
)

//go:embed page/pages.html page/style.css page/step.js
var pageFiles embed.FS

// heatLevels is how many shades the style sheet has.
const heatLevels = 8

// An entry is a player as the pages show it.
type entry struct {
	*Diagnosis
	Rank    int
	Page    string
	Row     row
	Bar     bar
	Against []meeting // in the order of the standings
	Games   []replay
}

// A bar places a win rate or a rating with its interval, in percent of a width.
type bar struct{ Low, Width, At float64 }

type meeting struct {
	Opponent     *entry
	Wins, Losses int
	Met          bool
}

// Shade returns how one-sided the meeting was, from 0 for all lost to 4 for all won.
func (m meeting) Shade() int { return min(5*m.Wins/max(m.Wins+m.Losses, 1), 4) }

// A replay is a game to step through.
type replay struct {
	Title    string
	Moves    []string
	Forfeits []string // when and why, for each side that did
	Boards   [2]replayBoard
}

type replayBoard struct {
	Title string
	Rows  [][]replayCell
}

type replayCell struct {
	Ship bool
	Move int // the first shot at it, from 1, or 0
}

// Pages returns the standings as index.html, with a page for each player. The
// diagnoses are in the order of the summary's players.
func Pages(summary results.Summary, diagnoses []*Diagnosis) (Site, error) {
	pages, err := template.New("").Funcs(template.FuncMap{
		"printable": results.Printable,
		"quoted":    results.Quoted,
		"next":      func(i int) int { return i + 1 },
		"letter":    func(row int) string { return string(rune('A' + row)) },
		"heat":      heat,
	}).ParseFS(pageFiles, "page/pages.html")
	if err != nil {
		return nil, err
	}
	// The seed would give the built-in players' fleets away to an entry that is handed in again.
	played := fmt.Sprintf("%d of %d games.", summary.Games, summary.Planned)
	entries, files := entriesOf(summary, diagnoses), Site{}
	render := func(file, name string, own *entry) {
		var page bytes.Buffer
		err = errors.Join(err, pages.ExecuteTemplate(&page, name, map[string]any{
			"Entries": entries, "Entry": own, "Played": played, "Rules": diagnoses[0].rules.String(), "Strength": strengthHeading(summary),
		}))
		files[file] = page.Bytes()
	}
	render("index.html", "standings", nil)
	for _, e := range entries {
		render(e.Page, "player", e)
	}
	for _, name := range assets {
		files[name], _ = pageFiles.ReadFile("page/" + name) // it is embedded
	}
	if err != nil {
		return nil, err
	}
	return files, nil
}

func entriesOf(summary results.Summary, diagnoses []*Diagnosis) []*entry {
	order, ranks := summary.Ranking()
	entries, bars := make([]*entry, len(order)), barsOf(summary)
	for place, player := range order {
		p, d := summary.Players[player], diagnoses[player]
		// A name may be anything, so it has no part in a file's.
		e := &entry{
			Diagnosis: d, Rank: ranks[place], Page: fmt.Sprintf("player-%d.html", player+1), Bar: bars[player],
			Row: rowOf(p, summary.Rules),
		}
		shown := slices.Clone(d.Worst)
		if d.best != nil && !slices.ContainsFunc(shown, func(g GameStudy) bool { return g.Number == d.best.Number }) {
			shown = append(shown, *d.best)
		}
		for _, g := range shown {
			e.Games = append(e.Games, replayOf(d, g))
		}
		entries[place] = e
	}
	for _, e := range entries {
		for _, opponent := range entries {
			e.Against = append(e.Against, meeting{Opponent: opponent})
		}
	}
	for _, p := range summary.Pairings {
		for side, player := range p.Players {
			m := &entries[slices.Index(order, player)].Against[slices.Index(order, p.Players[1-side])]
			m.Wins, m.Losses, m.Met = p.Wins[side], p.Wins[1-side], p.WinRate.Finite()
		}
	}
	return entries
}

// barsOf scales ratings to the range of those that are known well, and to the
// edges for the rest. Two players get their win rates.
func barsOf(summary results.Summary) (bars []bar) {
	const vague = 3 // times as wide as the narrowest interval
	var intervals []stats.Interval
	narrowest, low, high := math.Inf(1), -100.0, 100.0
	for _, p := range summary.Players {
		if p.Rating != nil {
			intervals, narrowest = append(intervals, p.RatingInterval), min(narrowest, p.RatingInterval[1]-p.RatingInterval[0])
		}
	}
	for _, i := range intervals {
		if i[1]-i[0] < vague*narrowest {
			low, high = min(low, i[0]), max(high, i[1])
		}
	}
	place := func(elo float64) float64 { return min(max(100*(elo-low)/(high-low), 0), 100) }
	for _, p := range summary.Players {
		var from, to, at float64
		if p.Rating != nil {
			from, to, at = place(p.RatingInterval[0]), place(p.RatingInterval[1]), place(p.Rating.Rating)
		} else if p.Games > 0 {
			from, to, at = p.WinRateInterval[0], p.WinRateInterval[1], float64(p.WinRate)
		}
		bars = append(bars, bar{math.Round(from), math.Round(to - from), math.Round(at)})
	}
	return bars
}

// heat returns the shade of a value, on one scale for a pair of maps.
func heat(pair MapPair, value float64) int {
	hottest := slices.Max(slices.Concat(slices.Concat(pair.Maps[:]...)...))
	return min(int(heatLevels*value/max(hottest, 1)), heatLevels-1)
}

func replayOf(d *Diagnosis, study GameStudy) replay {
	g, r := study.game, replay{Title: d.Describe(study)}
	var names [2]string
	names[study.Seat], names[1-study.Seat] = results.Printable(d.Player.Name), results.Printable(study.Against)
	var firstShot [2][game.MaxCells]int
	var fired [2]int
	for turn := range g.Turns(d.rules) {
		for _, shot := range turn.Shots {
			side := turn.Side
			fired[side]++
			r.Moves = append(r.Moves, fmt.Sprintf("%s, shot %d: %s", names[side], fired[side], shot))
			if first := &firstShot[side][shot.Cell]; *first == 0 {
				*first = len(r.Moves)
			} else {
				r.Moves[len(r.Moves)-1] += " (a repeat)"
			}
		}
	}
	for i, side := range [2]int{study.Seat, 1 - study.Seat} {
		board, ships := replayBoard{"shots of " + names[side], make([][]replayCell, d.rules.Rows)}, g.Sides[1-side].Fleet.Cells()
		for _, c := range d.rules.Cells().List() {
			board.Rows[c.Row()] = append(board.Rows[c.Row()], replayCell{ships.Has(c), firstShot[side][c]})
		}
		r.Boards[i] = board
		if verdict := g.Sides[side].Verdict; verdict != nil {
			r.Forfeits = append(r.Forfeits, fmt.Sprintf("%s forfeited before its shot %d, by %s", names[side], fired[side]+1, results.Printable(verdict.Error())))
		}
	}
	return r
}
