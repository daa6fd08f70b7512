package sweep

import (
	"context"
	"math"
	"math/big"
	"slices"

	"example.com/battleship/game"
)

// Weigh's total is off by less than one part in 2^40, so up to this size it
// tells which multiple of 2^64 a count has lost.
const mostLayouts = 0x1p100

// Count returns the number of layouts to the last digit, and the cells that all
// of them cover. It is for a total past 2^53, which Weigh has rounded: it takes
// that total for weights of 1, and counts again in integers that wrap round.
func (g *Graph) Count(ctx context.Context, total float64) (layouts *big.Int, certain game.Cells, err error) {
	if total >= mostLayouts {
		return nil, certain, ErrTooLarge
	}
	g.values = nil
	ones := slices.Repeat([]uint64{1}, len(g.berths))
	low, shares, err := weigh(ctx, g, make([]block[uint64], len(g.firsts)), ones, portable[uint64]())
	if err != nil {
		return nil, certain, err
	}
	var cover [game.MaxCells]uint64
	for i, b := range g.berths {
		for k := range int(b.Length) {
			cover[b.Cell(k)] += shares[i]
		}
	}
	for c, layouts := range cover {
		if layouts == low && layouts != 0 {
			certain = certain.With(game.Cell(c))
		}
	}
	layouts = big.NewInt(int64(math.Round((total - float64(low)) / 0x1p64)))
	return layouts.Lsh(layouts, 64).Add(layouts, new(big.Int).SetUint64(low)), certain, nil
}
