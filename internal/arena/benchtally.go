package arena

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"

	"example.com/battleship/game"
	"example.com/battleship/internal/store/results"
)

// moments sums a figure over series, each with a total and a number of games.
// They are whole numbers, so the order in which games finish cannot show.
type moments struct{ series, total, games, totalSquares, products, gameSquares int64 }

func (m *moments) add(total, games int) {
	t, g := int64(total), int64(games)
	*m = moments{m.series + min(g, 1), m.total + t, m.games + g, m.totalSquares + t*t, m.products + t*g, m.gameSquares + g*g}
}

// figure gives the error of a ratio, as forfeits may leave series of different length.
func (m moments) figure() Figure {
	n, games := float64(m.series), float64(m.games)
	mean := float64(m.total) / games
	f := Figure{Mean: Mean(mean), Games: int(m.games)}
	if n > 1 {
		squares := float64(m.totalSquares) - 2*mean*float64(m.products) + mean*mean*float64(m.gameSquares)
		f.StdErr = math.Sqrt(max(squares, 0)/(n-1)/n) * (n / games)
	}
	return f
}

// A curve sums one entrant's shots, less those of another unless that is nobody.
type curve struct {
	entrant, minus int
	shots, volleys moments
	byGame         []moments
}

const nobody = -1

func (c *curve) add(series []round, volley int) {
	var shots, volleys, games int
	for n, r := range series {
		own, ownSank := r.length(c.entrant)
		other, otherSank := r.length(c.minus)
		if ownSank && otherSank {
			shots, volleys, games = shots+own-other, volleys+(own+volley-1)/volley-(other+volley-1)/volley, games+1
			c.byGame[n].add(own-other, 1)
		}
	}
	c.shots.add(shots, games)
	c.volleys.add(volleys, games)
}

// length returns an entrant's shots, and whether they sank the fleet.
func (r round) length(entrant int) (int, bool) {
	if entrant == nobody || r.entrants == nil {
		return 0, entrant == nobody
	}
	return len(r.entrants[entrant].Shots), r.entrants[entrant].Verdict == nil
}

func (c *curve) figures(rules game.Rules) Figures {
	f := Figures{Figure: c.shots.figure()}
	for n := 0; n < len(c.byGame) && len(c.byGame) > 1; n++ {
		f.ByGame = append(f.ByGame, c.byGame[n].figure())
	}
	if rules.Turn == game.TurnSalvo {
		f.Volleys = new(c.volleys.figure())
	}
	return f
}

// A benchTally holds any number of rounds in fixed memory.
type benchTally struct {
	Bench
	played       int
	curves       []curve
	histograms   [][2*game.MaxCells + 1]int
	faults       []results.Forfeits
	placerFaults results.Forfeits
	signature    uint64
}

func newBenchTally(b Bench) *benchTally {
	t := &benchTally{Bench: b, histograms: make([][2*game.MaxCells + 1]int, len(b.Entrants)), faults: make([]results.Forfeits, len(b.Entrants))}
	for i := range b.Entrants {
		for minus := nobody; minus < i; minus++ {
			t.curves = append(t.curves, curve{entrant: i, minus: minus, byGame: make([]moments, b.Series)})
		}
	}
	return t
}

func (t *benchTally) add(series []round) {
	for _, r := range series {
		t.played++
		t.signature += r.hash()
		t.placerFaults.Note(r.index+1, &r.placer)
		for i, side := range r.entrants {
			if t.faults[i].Note(r.index+1, side); side.Verdict == nil {
				t.histograms[i][len(side.Shots)]++
			}
		}
	}
	for i := range t.curves {
		t.curves[i].add(series, len(t.Rules.Fleet))
	}
}

func (r round) hash() uint64 {
	message := binary.LittleEndian.AppendUint64(make([]byte, 0, game.MaxCells), uint64(r.index))
	for _, berth := range r.placer.Fleet {
		message = append(message, byte(berth.Origin), byte(berth.End()))
	}
	for _, side := range r.entrants {
		for _, shot := range side.Shots {
			message = append(message, byte(shot.Cell))
		}
	}
	hash := fnv.New64a()
	hash.Write(message)
	return hash.Sum64()
}

func (t *benchTally) result() BenchResult {
	result := BenchResult{
		Version: BenchVersion, Preset: t.Rules.Name(), Rules: t.Rules.Map(), Placer: t.PlacerName, Games: t.played,
		Seed: t.Seed, SeedText: fmt.Sprint(t.Seed), Differences: []Difference{}, Signature: fmt.Sprintf("%016x", t.signature),
	}
	if t.Series > 1 {
		result.Series = t.Series
	}
	if t.placerFaults.First != nil {
		result.PlacerFaults = &t.placerFaults
	}
	for _, c := range t.curves {
		if name, figures := t.Entrants[c.entrant].Name, c.figures(t.Rules); c.minus == nobody {
			result.Shooters = append(result.Shooters, t.lengths(c.entrant, figures))
		} else {
			result.Differences = append(result.Differences, Difference{name, t.Entrants[c.minus].Name, figures})
		}
	}
	return result
}

func (t *benchTally) lengths(entrant int, figures Figures) Lengths {
	histogram := t.histograms[entrant][:]
	// shotsOf returns the length of the n-th shortest game, from 1.
	shotsOf := func(n int) int {
		return max(0, slices.IndexFunc(histogram, func(games int) bool {
			n -= games
			return n <= 0
		}))
	}
	l := Lengths{
		Name: t.Entrants[entrant].Name, Figures: figures, Min: shotsOf(1), Max: shotsOf(figures.Games),
		Percentiles: map[string]int{}, Forfeits: t.faults[entrant].Listed(),
	}
	for _, percent := range percentiles {
		l.Percentiles[strconv.Itoa(percent)] = shotsOf((l.Games*percent + 99) / 100)
	}
	l.Histogram = slices.Clone(histogram[:l.Max+1])
	return l
}
