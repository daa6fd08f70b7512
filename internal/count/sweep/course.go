package sweep

import (
	"math"

	"example.com/battleship/game"
)

// A window is a set of the cells that come next: bit 0 is the cell that the
// sweep is at. No move may reach as far as its last bit.
type window uint64

const lastBit = 63

// A stop is what the sweep needs to know at one cell.
type stop struct {
	moves    []move
	stops    window // where to halt if the cell is free: the start of a berth, a hit, the end, and lastBit
	useless  window // the cells that no move from here on covers
	stranded window // the hits among them
}

// A move lays a ship whose first cell is the sweep's, or passes.
type move struct {
	body, zone window // the cells that must be free, and those that it blocks
	berth      int    // in the tree; one past the last for a pass
	group      int    // likewise
}

// plot returns a stop for each cell in order, and one for the end. It returns nil
// if there are too many loads, or if a move reaches too far.
func (p *Plan) plot() []stop {
	if math.IsInf(p.Work, 1) {
		return nil
	}
	t, cells := p.tree, p.cells
	var number [game.MaxCells]int
	var all game.Cells
	for i, cell := range cells {
		number[cell], all = i, all.With(cell)
	}
	course := make([]stop, len(cells)+1)
	var room [game.MaxCells]game.Cell
	for _, id := range p.root.Live.AppendTo(nil, 0) {
		b := t.Berths[id]
		m, body, first := move{berth: id, group: int(b.Group)}, b.Cells(), min(number[b.Origin], number[b.End()])
		for _, cell := range b.Zone(t.Rules.Touch).And(all).AppendTo(room[:0]) {
			ahead := number[cell] - first
			if ahead >= lastBit {
				return nil
			}
			if ahead >= 0 {
				m.zone |= 1 << ahead
			}
			if body.Has(cell) {
				m.body |= 1 << ahead
			}
		}
		course[first].moves = append(course[first].moves, m)
	}
	stops, useless, hits := window(1), window(0), window(0)
	for i := len(cells) - 1; i >= 0; i-- {
		s := &course[i]
		stops, useless, hits = stops<<1, useless<<1|1, hits<<1
		for _, m := range s.moves {
			stops, useless = stops|1, useless&^m.body
		}
		if p.root.Need.Has(cells[i]) {
			stops, hits = stops|1, hits|1
		} else {
			s.moves = append(s.moves, move{zone: 1, berth: len(t.Berths), group: len(t.Groups)})
		}
		s.stops, s.useless, s.stranded = stops|1<<lastBit, useless, useless&hits
	}
	return course
}
