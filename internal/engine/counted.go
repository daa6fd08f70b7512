package engine

import (
	"context"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/odds"
)

// Counted returns each cell's chance by package odds, or nil if that fails or the
// context ends. The exported Go file has no room for it, and does without.
func Counted(ctx context.Context, position *game.Position, prior []berths.Part) func(game.Cell) float64 {
	o, err := odds.Compute(ctx, position, odds.Options{Prior: berths.Convert[odds.Part](prior)})
	if err != nil {
		return nil
	}
	return o.Cell
}
