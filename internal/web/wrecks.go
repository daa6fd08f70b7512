package web

import (
	"slices"

	"example.com/battleship/game"
)

// A wreck is one way to explain a sinking.
type wreck struct {
	name  string
	cells game.Cells
}

// wrecks returns the cells and the ships that are plainly sunk. It needs no
// odds, so a tap shows at once. Where touching ships leave it open which hits a
// sunk ship had, those hits stay hits.
func wrecks(position *game.Position) (cells game.Cells, ships []bool) {
	fleet := position.Rules().Fleet
	ships = make([]bool, len(fleet))
	if position.Finished() {
		return position.Hits(), slices.Repeat([]bool{true}, len(fleet))
	}
	var sinkings [][]wreck
	for _, shot := range position.Shots() {
		if shot.Result == game.Sunk {
			sinkings = append(sinkings, wrecksAt(position, shot.Cell))
		}
	}
	// What one sinking surely took, no other did. Each pass settles one at least, or none ever.
	for range sinkings {
		for i := range sinkings {
			taken := shared(sinkings[i])
			for j := range sinkings {
				sinkings[j] = slices.DeleteFunc(sinkings[j], func(w wreck) bool { return j != i && w.cells.Meets(taken) })
			}
		}
	}
	for _, ways := range sinkings {
		cells = cells.Or(shared(ways))
		for i, ship := range fleet {
			if !ships[i] && len(ways) > 0 && !slices.ContainsFunc(ways, func(w wreck) bool { return w.name != ship.Name }) {
				ships[i] = true
				break
			}
		}
	}
	return cells, ships
}

// wrecksAt returns the ships that a shot at c may have sunk.
func wrecksAt(position *game.Position, c game.Cell) []wreck {
	var ways []wreck
	rules := position.Rules()
	for i, ship := range rules.Fleet {
		for _, berth := range position.AppendBerths(nil, i) {
			if cells := berth.Cells(); cells.Has(c) && !berth.Zone(rules.Touch).Minus(cells).Meets(position.Hits()) {
				ways = append(ways, wreck{ship.Name, cells})
			}
		}
	}
	return ways
}

func shared(ways []wreck) (cells game.Cells) {
	for i, way := range ways {
		if i == 0 {
			cells = way.cells
		}
		cells = cells.And(way.cells)
	}
	return cells
}
