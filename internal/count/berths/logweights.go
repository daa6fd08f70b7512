package berths

import (
	"math"

	"example.com/battleship/game"
)

// LogWeights holds the logarithm of a weight for each berth, up to the symmetries
// of the board. It is indexed by the ship's length less 1, then the cells between
// its side and the nearer edge, then those between its end and the nearer edge.
// The last index also stands for all beyond it, so it serves any rules.
type LogWeights [indexes][indexes][indexes]float64

const indexes = 5

// Entry returns the place of a berth.
func (w *LogWeights) Entry(rules game.Rules, b game.Berth) *float64 {
	side, end := min(b.Origin.Row(), rules.Rows-1-b.End().Row()), min(b.Origin.Column(), rules.Columns-1-b.End().Column())
	if b.Vertical || b.Length == 1 && end < side {
		side, end = end, side
	}
	return &w[min(int(b.Length), indexes)-1][min(side, indexes-1)][min(end, indexes-1)]
}

// Part returns the way of hiding by these weights.
func (w *LogWeights) Part(rules game.Rules) Part {
	return Part{Scale: 1, Weight: func(_ game.Ship, b game.Berth) float64 { return math.Exp(*w.Entry(rules, b)) }}
}
