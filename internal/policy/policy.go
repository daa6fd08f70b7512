// Package policy ranks shots without search.
//
// The likeliest cell is not the best: the last ship found sets the length of a
// game, so a shot should also leave few others needed to find it. A cell scores
// a weighted sum of its traits, such as its chance and its part in a plan for
// the hunt, and a small network sets the weights from the stage of the game.
package policy

import (
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/estimate"
)

const (
	// StageSize is how many numbers describe the stage of a game.
	StageSize = 4*classes + 5
	// Hidden is the width of the network between the two.
	Hidden = 12
	// leastShare is the lowest chance worth a thought, as a share of the best.
	leastShare = 0.3
	// certain is a chance that only rounding keeps from 1.
	certain = 1 - 1e-9
)

// A Candidate is a cell worth a thought.
type Candidate struct {
	Cell   game.Cell
	Score  float64
	Traits [TraitCount]float64
}

// A Ranker holds what it has read of one position. It is not safe for
// concurrent use.
type Ranker struct {
	*estimate.Estimator
	Stage [StageSize]float64

	net        Net
	rules      game.Rules
	untried    game.Cells
	cells      []game.Cell // untried, and perhaps a ship's
	likeliest  float64
	classes    [classes]class
	plans      [2]plan // for lengths 2 and 3
	candidates []Candidate
}

// NewRanker returns a ranker that scores with the network, or by chance alone
// if that is nil.
func NewRanker(model *estimate.Model, net Net) *Ranker {
	return &Ranker{Estimator: model.NewEstimator(), net: net}
}

// Read estimates the odds and the stage. It reports whether it found an untried
// cell that may hold a ship.
func (r *Ranker) Read(position *game.Position) bool {
	if !r.Estimate(position) {
		return false
	}
	r.rules, r.untried, r.likeliest = position.Rules(), position.Untried(), 0
	all, left := r.untried.AppendTo(r.cells[:0]), 0.0
	r.cells = all[:0]
	for _, c := range all {
		if chance := r.Cell[c]; chance > 0 {
			r.cells, r.likeliest, left = append(r.cells, c), max(r.likeliest, chance), left+chance
		}
	}
	r.classes = [classes]class{}
	doubt, wounds := 0.0, 0.0
	for i := range r.Berths {
		b := &r.Berths[i]
		k := &r.classes[min(len(b.List), classes)-1]
		if b.Hits == 0 {
			k.unfound += b.Chance
			for _, c := range b.List {
				k.chance[c] += b.Chance
			}
		} else if b.Hits < len(b.List) && b.Chance > 0 {
			k.wounded += b.Chance
			wounds += b.Chance * float64(b.Hits)
			doubt -= b.Chance * math.Log(b.Chance)
		}
	}
	stage := append(r.Stage[:0], r.likeliest, left/16, float64(len(r.cells))/100, doubt/3, min(wounds/2, 3))
	for i := range r.classes {
		k := &r.classes[i]
		k.weighLattices(i+1, r.cells)
		stage = append(stage, min(k.unfound, 4), min(k.wounded, 2), k.need*min(k.horizon/20, 3), k.need*k.settled)
	}
	return len(r.cells) > 0
}

// Rank scores the candidates of the position last read, in reading order. A
// certain hit stands alone: it must be fired anyway, and may tell something.
func (r *Ranker) Rank() []Candidate {
	r.candidates = r.candidates[:0]
	for _, c := range r.cells {
		if r.Cell[c] > certain {
			return append(r.candidates[:0], Candidate{Cell: c})
		}
		if r.Cell[c] >= leastShare*r.likeliest {
			// At this scale a unit of score is a hundredth of the best chance.
			r.candidates = append(r.candidates, Candidate{Cell: c, Score: 100 * r.Cell[c] / r.likeliest})
		}
	}
	if r.net == nil {
		return r.candidates
	}
	r.describe()
	var hidden [Hidden]float64
	var weights [TraitCount]float64
	r.net.Apply(r.Stage[:], hidden[:], weights[:])
	for i := range r.candidates {
		r.candidates[i].Score = dot(weights[:], r.candidates[i].Traits[:])
	}
	return r.candidates
}

// Favour returns the factor by which a cell of the position last ranked is
// worth more than its chance, while the shortest ship afloat has the length.
func (r *Ranker) Favour(length int, c game.Cell) float64 {
	if length != 2 && length != 3 {
		return 1
	}
	odds := r.plans[length-2].odds[c]
	return 1 + [2]float64{0.5, 0.3}[length-2]*odds/(1+odds)
}
