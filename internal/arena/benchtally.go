package arena

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"example.com/battleship/game"
	"example.com/battleship/internal/store/results"
)

// A curve sums the shots of one side of the rounds less those of an earlier
// one. The placer's side has none.
type curve struct {
	entrant, minus int
	shots, volleys results.Mean
	byGame         []results.Mean
}

func (c *curve) add(series []round, volley int) {
	var shots, volleys, games int
	for n, r := range series {
		own, ownSank := r.length(c.entrant)
		other, otherSank := r.length(c.minus)
		if ownSank && otherSank {
			shots, volleys, games = shots+own-other, volleys+(own+volley-1)/volley-(other+volley-1)/volley, games+1
			c.byGame[n].Add(float64(own-other), 1)
		}
	}
	c.shots.Add(float64(shots), games)
	c.volleys.Add(float64(volleys), games)
}

// length returns an entrant's shots, and whether they sank the fleet.
func (r round) length(entrant int) (int, bool) {
	if entrant >= len(r.sides) {
		return 0, false
	}
	return len(r.sides[entrant].Shots), r.sides[entrant].Verdict == nil
}

func (c *curve) figures(rules game.Rules) Figures {
	f := Figures{Figure: figureOf(c.shots)}
	for n := 0; n < len(c.byGame) && len(c.byGame) > 1; n++ {
		f.ByGame = append(f.ByGame, figureOf(c.byGame[n]))
	}
	if rules.Turn == game.TurnSalvo {
		f.Volleys = new(figureOf(c.volleys))
	}
	return f
}

// A benchTally holds any number of rounds in fixed memory.
type benchTally struct {
	Bench
	played     int
	curves     []curve
	histograms [][2*game.MaxCells + 1]int // these two are by side
	faults     []results.Forfeits
	signature  uint64
}

func newBenchTally(b Bench) *benchTally {
	sides := 1 + len(b.Entrants)
	t := &benchTally{Bench: b, histograms: make([][2*game.MaxCells + 1]int, sides), faults: make([]results.Forfeits, sides)}
	for i := range sides {
		for minus := range i {
			t.curves = append(t.curves, curve{entrant: i, minus: minus, byGame: make([]results.Mean, b.Series)})
		}
	}
	return t
}

func (t *benchTally) add(series []round) {
	for _, r := range series {
		t.played++
		t.signature += r.hash()
		for i, side := range r.sides {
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
	for _, berth := range r.sides[0].Fleet {
		message = append(message, byte(berth.Origin), byte(berth.End()))
	}
	for _, side := range r.sides {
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
	if t.faults[0].First != nil {
		result.PlacerFaults = &t.faults[0]
	}
	for _, c := range t.curves {
		if name, figures := t.Entrants[c.entrant-1].Name, c.figures(t.Rules); c.minus == 0 {
			result.Shooters = append(result.Shooters, t.lengths(c.entrant, figures))
		} else {
			result.Differences = append(result.Differences, Difference{name, t.Entrants[c.minus-1].Name, figures})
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
		Name: t.Entrants[entrant-1].Name, Figures: figures, Min: shotsOf(1), Max: shotsOf(figures.Games),
		Percentiles: map[string]int{}, Forfeits: t.faults[entrant].Listed(),
	}
	for _, percent := range percentiles {
		l.Percentiles[strconv.Itoa(percent)] = shotsOf((l.Games*percent + 99) / 100)
	}
	l.Histogram = slices.Clone(histogram[:l.Max+1])
	return l
}
