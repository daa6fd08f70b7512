// Package layouts walks the layouts that fit a position, one at a time. That
// suits the engine's two needs: to list them all once they are few, and to find
// one that proves a cell worth a shot.
package layouts

import (
	"math"

	"example.com/battleship/game"
	"example.com/battleship/internal/estimate"
)

// A Walker holds the room for a walk. It is not safe for concurrent use.
type Walker struct {
	touch  game.Touch
	twin   []int
	levels [][]*estimate.Shape // at each depth, the berths that clash with none laid
	layout []*estimate.Shape
	visit  func([]*estimate.Shape) bool
	budget int
}

// NewWalker returns a walker for the rules that the model was made for.
func NewWalker(rules game.Rules, model *estimate.Model) *Walker {
	n := len(rules.Fleet)
	return &Walker{touch: rules.Touch, twin: model.Twin, levels: make([][]*estimate.Shape, n+1), layout: make([]*estimate.Shape, n)}
}

// Walk visits each layout of the berths that covers the needed cells, once for
// all orders of interchangeable ships. The needed cells must include the hits.
// It reports whether it got to the end before visit returned false and before
// it had looked at more berths than the budget.
func (w *Walker) Walk(berths []estimate.Berth, need game.Cells, budget int, visit func([]*estimate.Shape) bool) bool {
	w.visit, w.budget, w.levels[0] = visit, budget, w.levels[0][:0]
	for i := range berths {
		w.levels[0] = append(w.levels[0], berths[i].Shape)
	}
	return w.lay(0, 0, need)
}

func (w *Walker) lay(depth int, laid uint32, need game.Cells) bool {
	live := w.levels[depth]
	if w.budget -= len(live); w.budget < 0 {
		return false
	}
	ship, hit := w.tightest(live, laid, need)
	for _, s := range live {
		switch twin := w.twin[s.Ship]; {
		case ship >= 0 && s.Ship != ship, ship < 0 && !s.Zones[0].Has(hit), twin >= 0 && laid>>twin&1 == 0:
			continue
		}
		w.layout[s.Ship] = s
		rest := need.Minus(s.Zones[0])
		if depth+1 == len(w.layout) {
			if rest.Empty() && !w.visit(w.layout) {
				return false
			}
			continue
		}
		w.levels[depth+1] = w.beside(w.levels[depth+1][:0], live, s, need.Empty())
		w.budget -= len(live)
		if !w.lay(depth+1, laid|1<<s.Ship, rest) {
			return false
		}
	}
	return true
}

// tightest returns what to branch on: -1 and the needed cell with the fewest
// berths over it, or, with none needed, the ship with the fewest berths. At a
// dead end it returns a choice that no berth satisfies.
func (w *Walker) tightest(live []*estimate.Shape, laid uint32, need game.Cells) (ship int, hit game.Cell) {
	var byShip [game.MaxShips]int
	var byCell [256]uint16
	for _, s := range live {
		byShip[s.Ship]++
		if s.Zones[0].Meets(need) {
			for _, c := range s.List {
				byCell[c]++
			}
		}
	}
	fewest := math.MaxInt
	for i, n := range byShip[:len(w.layout)] {
		if laid>>i&1 == 0 && n < fewest {
			ship, fewest = i, n
		}
	}
	if fewest == 0 || need.Empty() {
		return ship, 0
	}
	for hit = need.First(); !need.Empty(); need = need.Without(need.First()) {
		if byCell[need.First()] < byCell[hit] {
			hit = need.First()
		}
	}
	return -1, hit
}

// beside appends the live berths that may lie with s. Once no cell is needed,
// twins take their berths in order, so that each layout comes up once.
func (w *Walker) beside(list, live []*estimate.Shape, s *estimate.Shape, ordered bool) []*estimate.Shape {
	var twins uint32
	for i := s.Ship + 1; ordered && i < len(w.twin); i++ {
		if twin := w.twin[i]; twin == s.Ship || twin >= 0 && twins>>twin&1 != 0 {
			twins |= 1 << i
		}
	}
	zone := s.Zones[w.touch]
	for _, t := range live {
		if t.Ship != s.Ship && !zone.Meets(t.Zones[0]) && (twins>>t.Ship&1 == 0 || t.Origin > s.Origin) {
			list = append(list, t)
		}
	}
	return list
}
