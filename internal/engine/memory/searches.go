package memory

import (
	"slices"

	"example.com/battleship/game"
)

// A wait is the hunting shots that something went unfound for, and how often it
// was then found. A game that ends first adds shots but no find, so their
// ratio stays fair however early games end.
type wait struct{ shots, finds float64 }

func (w wait) plus(other wait, weight float64) wait {
	return wait{w.shots + weight*other.shots, w.finds + weight*other.finds}
}

// searches is the belief about where a shooter looks last. It keeps a wait for
// each berth, not only each cell, since a hunt on a lattice skips most cells
// and yet meets every berth.
type searches struct {
	rules game.Rules
	waits byBerth[wait]
	usual [game.MaxSide + 1]wait // by length
}

// with returns the belief after a game with these waits.
func (s searches) with(cells *waits) searches {
	next := searches{rules: s.rules, waits: byBerth[wait]{}}
	for length := uint8(1); length <= game.MaxSide; length++ {
		if length > 1 && !slices.ContainsFunc(s.rules.Fleet, func(ship game.Ship) bool { return ship.Length == int(length) }) {
			continue
		}
		for _, berth := range s.rules.Berths(int(length)) {
			w := cells.of(berth).plus(s.waits.get(berth), searchFading)
			*next.waits.at(berth), next.usual[length] = w, next.usual[length].plus(w, 1)
		}
	}
	return next
}

// waits holds each cell's wait in one game.
type waits [game.MaxCells]wait

// of returns a berth's wait: the shortest of its cells'.
func (cells *waits) of(berth game.Berth) wait {
	first := cells[berth.Origin]
	for k := range int(berth.Length) {
		if w := cells[berth.Cell(k)]; w.shots < first.shots || w.shots == first.shots && w.finds > first.finds {
			first = w
		}
	}
	return first
}

// cellWaits returns each cell's wait in one game. A shot beside a hit pursues a
// ship and says nothing of the hunt, so it ends the wait without a find. Nobody
// pursues a wreck that has been shown.
func cellWaits(shots []game.Shot) *waits {
	cells := new(waits)
	var tried, hits game.Cells
	hunted := 0.0
	for _, shot := range shots {
		cells[shot.Cell], tried = wait{hunted, 0}, tried.With(shot.Cell)
		if !(game.Berth{Origin: shot.Cell, Length: 1}).Zone(game.TouchCorners).Meets(hits) {
			hunted++
			cells[shot.Cell] = wait{hunted, 1}
		}
		if shot.Result != game.Miss {
			hits = hits.With(shot.Cell)
		}
		if shot.Wreck.Length > 0 {
			hits = hits.Minus(shot.Wreck.Cells())
		}
	}
	for c := range cells {
		if !tried.Has(game.Cell(c)) {
			cells[c].shots = hunted
		}
	}
	return cells
}

// lateness returns the hunting shots that a berth is expected to last.
func (s searches) lateness(b game.Berth) float64 {
	usual := s.usual[b.Length]
	if usual.finds == 0 {
		return 0
	}
	w := s.waits.get(b).plus(usual, caution/usual.finds)
	return w.shots / w.finds
}

// relativeLateness returns a berth's lateness over the usual one for its length.
func (s searches) relativeLateness(b game.Berth) float64 {
	if usual := s.usual[b.Length]; usual.finds > 0 {
		return s.lateness(b) * usual.finds / usual.shots
	}
	return 1
}
