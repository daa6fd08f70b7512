package arena

import (
	"encoding/json"
	"math"

	"example.com/battleship/internal/store/results"
)

// BenchVersion numbers the JSON form of a BenchResult.
const BenchVersion = 1

// percentiles are the ones that Lengths has.
var percentiles = []int{5, 25, 50, 75, 95}

// A BenchResult is what a bench found, as bench --json prints it.
type BenchResult struct {
	Version      int               `json:"version"`
	Preset       string            `json:"preset,omitempty"`
	Rules        map[string]string `json:"rules"`
	Placer       string            `json:"placer"`
	Games        int               `json:"games"`
	Series       int               `json:"series,omitempty"` // the games in each, if more than one
	Seed         uint64            `json:"seed"`
	SeedText     string            `json:"seed_text"` // many readers of JSON round large numbers
	PlacerFaults *results.Forfeits `json:"placer_faults,omitempty"`
	Shooters     []Lengths         `json:"shooters"`
	Differences  []Difference      `json:"differences"`
	Signature    string            `json:"signature"` // a hash of every fleet and every shot
}

// A Figure is a mean over the games that were played to the end, with its
// standard error, which is 0 when there are too few games to tell. The games of
// a series depend on each other, so the error counts whole series.
type Figure struct {
	Mean   Mean    `json:"mean"`
	StdErr float64 `json:"stderr"`
	Games  int     `json:"games"`
}

func figureOf(m results.Mean) Figure {
	e := m.Estimate()
	return Figure{Mean(e.Mean), e.StdErr, m.Count()}
}

// A Mean is NaN if it is of no games, and then null in JSON.
type Mean float64

// MarshalJSON implements json.Marshaler.
func (m Mean) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(m)) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(m))
}

// Figures are a number of shots, or a difference in it.
type Figures struct {
	Figure
	ByGame  []Figure `json:"by_game,omitempty"` // for each game of a series, from the first
	Volleys *Figure  `json:"volleys,omitempty"` // the same in volleys, under salvo
}

// Lengths describes one shooter's games.
type Lengths struct {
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
