package engine

import (
	"math"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
)

// Vary returns the model for one game against an opponent who has studied us.
//
// It has a random liking for each cell, which moves the whole order of the hunt,
// where noise in the scores only swaps near ties. And it favours the berths near
// hits: few berths are left beside a wreck, so a ship there would be found last.
func Vary(model *estimate.Model, random *rand.Rand) *estimate.Model {
	var liking [game.MaxCells]float64
	for _, c := range model.Rules.Cells().List() {
		liking[c] = Variation * (2*random.Float64() - 1)
	}
	varied := *model
	varied.Bias = func(b *berths.Entry, wake game.Cells) float64 {
		length, sum := float64(b.Length), 0.0
		for _, c := range b.List {
			sum += liking[c]
		}
		shared := float64(b.Zones[game.TouchNone].And(wake).Len())
		return math.Exp(sum/math.Sqrt(length) + Packing*shared/(length*length))
	}
	return &varied
}
