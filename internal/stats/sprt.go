package stats

import (
	"fmt"
	"math"
)

// ErrorRate is the chance that a Test accepts one hypothesis when the other is true.
const ErrorRate = 0.05

// maxElo keeps the win rates of a Test clear of 0 and 1.
const maxElo = 1000

// A Test is a generalised sequential probability ratio test between H0, that a
// player is Elo0 stronger than its opponent, and H1, that it is Elo1 stronger.
type Test struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
}

// A Decision is what a Test has found.
type Decision string

// The decisions.
const (
	Undecided Decision = "undecided"
	AcceptH0  Decision = "H0"
	AcceptH1  Decision = "H1"
)

// bound is how far from 0 the log-likelihood ratio must get to decide.
var bound = math.Log((1 - ErrorRate) / ErrorRate)

// A TestResult is where a Test stands.
type TestResult struct {
	Test
	ErrorRate float64  `json:"error_rate"`
	LLR       float64  `json:"llr"`
	Bound     float64  `json:"bound"`
	Decision  Decision `json:"decision"`
}

// Start returns where the test stands before any game.
func (t Test) Start() *TestResult { return &TestResult{t, ErrorRate, 0, bound, Undecided} }

// Validate reports hypotheses that cannot be tested.
func (t Test) Validate() error {
	if -maxElo <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= maxElo {
		return nil
	}
	return fmt.Errorf("ELO0 must be below ELO1, both from %d to %d", -maxElo, maxElo)
}

// Decide returns the decision so far, and the log-likelihood ratio of H1 to H0.
// The error rates hold if the first decision is taken as final.
func (t Test) Decide(b Blocks) (Decision, float64) {
	ratio := b.surprise(Rate(t.Elo0)) - b.surprise(Rate(t.Elo1))
	switch {
	case ratio >= bound:
		return AcceptH1, ratio
	case ratio <= -bound:
		return AcceptH0, ratio
	}
	return Undecided, ratio
}

// surprise returns how much log-likelihood the best distribution of blocks
// loses by having to have this win rate. Nothing else is assumed of it, so
// the games of a block may depend on each other in any way.
//
// By Lagrange that is the largest sum of count * ln(1 + tilt*(score - rate))
// over the tilts that keep every factor positive. The sum is concave.
func (b Blocks) surprise(rate float64) float64 {
	low, high := -1/(1-rate), 1/rate
	tilt := 0.0
	for range 40 {
		slope := 0.0
		for wins, count := range b {
			gap := b.score(wins) - rate
			slope += float64(count) * gap / (1 + tilt*gap)
		}
		if slope > 0 {
			low = tilt
		} else {
			high = tilt
		}
		tilt = (low + high) / 2
	}
	sum := 0.0
	for wins, count := range b {
		sum += float64(count) * math.Log1p(tilt*(b.score(wins)-rate))
	}
	return sum
}
