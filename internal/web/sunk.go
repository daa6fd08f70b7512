package web

import (
	"slices"

	"example.com/battleship/game"
)

// sunkShips says of each ship whether it is plainly sunk: a sinking can only
// have been one of its name. It needs no odds, so a shot shows at once.
func sunkShips(position *game.Position) []bool {
	fleet := position.Rules().Fleet
	sunk := slices.Repeat([]bool{position.Finished()}, len(fleet))
	for _, shot := range position.Shots() {
		if shot.Result != game.Sunk {
			continue
		}
		names := namesOn(position, shot.Cell)
		for i, ship := range fleet {
			if !sunk[i] && len(names) == 1 && names[ship.Name] {
				sunk[i] = true
				break
			}
		}
	}
	return sunk
}

// namesOn returns the ships that may lie on c without touching another's hit.
func namesOn(position *game.Position, c game.Cell) map[string]bool {
	rules, names := position.Rules(), map[string]bool{}
	for i, ship := range rules.Fleet {
		for _, berth := range position.AppendBerths(nil, i) {
			if cells := berth.Cells(); cells.Has(c) && !berth.Zone(rules.Touch).Minus(cells).Meets(position.Hits()) {
				names[ship.Name] = true
			}
		}
	}
	return names
}
