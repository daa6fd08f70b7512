package analysis

import (
	"slices"

	"example.com/battleship/game"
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
	berths := viableBerths(position)
	for {
		known := sunk
		for _, c := range position.Hits().List() {
			shared := position.Hits()
			for _, berth := range berths {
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

// viableBerths returns the possible berths of the given ships, or of all, that
// touch no other ship's hit in a forbidden way.
func viableBerths(position *game.Position, ships ...int) []game.Berth {
	rules := position.Rules()
	var berths []game.Berth
	for ship := range rules.Fleet {
		if len(ships) == 0 || slices.Contains(ships, ship) {
			berths = position.AppendBerths(berths, ship)
		}
	}
	return slices.DeleteFunc(berths, func(b game.Berth) bool {
		return b.Zone(rules.Touch).Minus(b.Cells()).Meets(position.Hits())
	})
}
