package analysis

import (
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/notation"
)

// Draw returns the board as it was read, given the position at the record's end.
func Draw(record *notation.Record, position *game.Position) *notation.Board {
	var sunk game.Cells
	if record.Board != nil {
		sunk = record.Board.Sunk
	}
	if position.Finished() {
		sunk = position.Hits()
	} else if record.Rules.Announce != game.AnnounceHit {
		sunk = surelySunk(position, sunk)
	}
	return &notation.Board{Misses: position.Misses(), Hits: position.Hits().Minus(sunk), Sunk: sunk}
}

// surelySunk adds to the cells known to be sunk those that follow without a
// guess. If no ship afloat can lie on a hit, then it is sunk, and so is every
// cell that all the berths over it share.
func surelySunk(position *game.Position, sunk game.Cells) game.Cells {
	viable := slices.Concat(berths.Viable(position)...)
	for {
		known := sunk
		for _, c := range position.Hits().List() {
			shared := position.Hits()
			for _, berth := range viable {
				switch cells := berth.Cells(); {
				case !cells.Has(c):
				case !cells.Meets(position.Untried()):
					shared = shared.And(cells)
				case !cells.Meets(known):
					shared = game.Cells{}
				}
			}
			sunk = sunk.Or(shared)
		}
		if sunk == known {
			return sunk
		}
	}
}
