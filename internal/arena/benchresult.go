package arena

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
)

// BenchVersion numbers the JSON form of a BenchResult.
const BenchVersion = 1

// A BenchResult is what a bench found, as bench --json prints it.
type BenchResult struct {
	Version int               `json:"version"`
	Preset  string            `json:"preset,omitempty"`
	Rules   map[string]string `json:"rules"`
	Placer  string            `json:"placer"`
	Games   int               `json:"games"`
	Series  int               `json:"series,omitempty"` // the games in each, if more than one
	seed.Stated
	PlacerFaults results.Forfeits `json:"placer_faults,omitzero"`
	Shooters     []Shooting       `json:"shooters"`
	Differences  []Difference     `json:"differences"`
	Signature    string           `json:"signature"` // a hash of every fleet and every shot

	hash uint64
}

// A Shooting describes one shooter's games.
type Shooting struct {
	Name string `json:"name"`
	Figures
	Min         int            `json:"min"`
	Max         int            `json:"max"`
	Percentiles map[string]int `json:"percentiles"` // "50" is the median
	Histogram   []int          `json:"histogram"`   // Histogram[n] games took n shots
	results.Forfeits
}

// A Difference is one shooter's shots less another's, on the fleets that both sank.
type Difference struct {
	Shooter string `json:"shooter"`
	Minus   string `json:"minus"`
	Figures
}

// Figures are a number of shots, or a difference in it.
type Figures struct {
	Figure
	ByGame  []Figure `json:"by_game,omitempty"` // for each game of a series, from the first
	Volleys *Figure  `json:"volleys,omitempty"` // the same in volleys, under salvo

	// They are the shots of one side of the rounds less those of an earlier one.
	// The placer's side has none.
	side, minus int
}

// A Figure is a mean over the games that were played to the end, with its
// standard error, which is 0 when there are too few series to tell.
type Figure struct {
	Mean   stats.Number `json:"mean"`
	StdErr float64      `json:"stderr"`
	Games  int          `json:"games"`

	sums stats.Mean
}

// add takes in the games of one series.
func (f *Figure) add(total, games int) {
	f.sums.Add(float64(total), games)
	e := f.sums.Estimate()
	f.Mean, f.StdErr, f.Games = stats.Number(e.Mean), e.StdErr, f.Games+games
}

// newResult returns the result of no games, to which any number can be added in fixed memory.
func (b Bench) newResult() *BenchResult {
	r := &BenchResult{Version: BenchVersion, Preset: b.Rules.Name(), Rules: b.Rules.Map(), Placer: b.PlacerName, Stated: seed.State(b.Seed), Differences: []Difference{}}
	if b.Series > 1 {
		r.Series = b.Series
	}
	figures := func(side, minus int) Figures {
		f := Figures{ByGame: make([]Figure, r.Series), side: side, minus: minus}
		if b.Rules.Turn == game.TurnSalvo {
			f.Volleys = new(Figure)
		}
		return f
	}
	for i, entrant := range b.Entrants {
		r.Shooters = append(r.Shooters, Shooting{
			Name: entrant.Name, Figures: figures(i+1, 0), Histogram: make([]int, results.MaxShots(b.Rules)+1), Forfeits: results.Forfeits{}.Listed(),
		})
		for j, earlier := range b.Entrants[:i] {
			r.Differences = append(r.Differences, Difference{entrant.Name, earlier.Name, figures(i+1, j+1)})
		}
	}
	return r
}

func (r *BenchResult) add(series []round, volley int) {
	for _, round := range series {
		r.Games, r.hash = r.Games+1, r.hash+round.hash()
		r.PlacerFaults.Note(round.index+1, round.sides[0])
		for i, side := range round.sides[1:] {
			if r.Shooters[i].Note(round.index+1, side); side.Verdict == nil {
				r.Shooters[i].Histogram[len(side.Shots)]++
			}
		}
	}
	for i := range r.Shooters {
		r.Shooters[i].addSeries(series, volley)
	}
	for i := range r.Differences {
		r.Differences[i].addSeries(series, volley)
	}
}

func (f *Figures) addSeries(series []round, volley int) {
	volleysOf := func(shots int) int { return (shots + volley - 1) / volley }
	var shots, volleys, games int
	for n, r := range series {
		var own, other, counts int
		if r.sides[0].Verdict == nil && r.sides[f.side].Verdict == nil && r.sides[f.minus].Verdict == nil {
			own, other, counts = len(r.sides[f.side].Shots), len(r.sides[f.minus].Shots), 1
		}
		shots, volleys, games = shots+own-other, volleys+volleysOf(own)-volleysOf(other), games+counts
		if n < len(f.ByGame) {
			f.ByGame[n].add(own-other, counts)
		}
	}
	if f.add(shots, games); f.Volleys != nil {
		f.Volleys.add(volleys, games)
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

// finished returns the result with the figures that follow from the others.
func (r *BenchResult) finished() BenchResult {
	r.Signature = fmt.Sprintf("%016x", r.hash)
	for i := range r.Shooters {
		l := &r.Shooters[i]
		// shotsOf returns the length of the n-th shortest game, from 1.
		shotsOf := func(n int) int {
			return max(0, slices.IndexFunc(l.Histogram, func(games int) bool {
				n -= games
				return n <= 0
			}))
		}
		l.Min, l.Max, l.Percentiles = shotsOf(1), shotsOf(l.Games), map[string]int{}
		for _, percent := range []int{5, 25, 50, 75, 95} {
			l.Percentiles[strconv.Itoa(percent)] = shotsOf((l.Games*percent + 99) / 100)
		}
		l.Histogram = l.Histogram[:l.Max+1]
	}
	return *r
}
