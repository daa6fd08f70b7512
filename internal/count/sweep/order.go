package sweep

import (
	"math"
	"math/bits"

	"example.com/battleship/game"
)

// Ships get in each other's way, most of all where they must keep apart, so the nodes
// grow only with about this power of the choices. The no-touch presets give 0.45 to 0.47.
var crowding = [...]float64{game.TouchAny: 0.9, game.TouchCorners: 0.55, game.TouchNone: 0.46}

// A heading is a way to sweep: down the rows, up them, or along the columns either way.
type heading struct{ byColumn, back bool }

var headings = [...]heading{{false, false}, {true, false}, {false, true}, {true, true}}

// turn returns the line that a cell lies in, by the order of the sweep, and its place there.
func (h heading) turn(c game.Cell) (line, place int) {
	if line, place = c.Row(), c.Column(); h.byColumn {
		line, place = place, line
	}
	if h.back {
		line = game.MaxSide - 1 - line
	}
	return line, place
}

func (h heading) cell(line, place int) game.Cell {
	if h.back {
		line = game.MaxSide - 1 - line
	}
	if h.byColumn {
		return game.At(place, line)
	}
	return game.At(line, place)
}

// A region is berths that clash with none outside it, and the cells that they cover.
type region struct {
	cells  game.Cells
	berths []game.Berth
}

// order lists the cells that matter, in an order that makes few nodes, and returns
// a rough forecast of their number. Regions are swept one after another, each by
// its own heading, so that their nodes add up and do not multiply.
func (p *Plan) order() (nodes float64) {
	bare := p.root.Need
	for _, r := range p.regions() {
		best, fewest := headings[0], math.Inf(1)
		for _, h := range headings {
			if n := r.forecast(h, p.tree.Rules.Touch); n < fewest {
				best, fewest = h, n
			}
		}
		for i := range game.MaxCells {
			if c := best.cell(i/game.MaxSide, i%game.MaxSide); r.cells.Has(c) {
				p.cells = append(p.cells, c)
			}
		}
		nodes, bare = nodes+fewest, bare.Minus(r.cells)
	}
	p.cells = append(bare.List(), p.cells...)
	return nodes
}

func (p *Plan) regions() (all []region) {
	var zones []game.Cells // of each region's berths
	for _, id := range p.root.Live.AppendTo(nil, 0) {
		b := p.tree.Berths[id].Berth
		cells, zone, kept := b.Cells(), b.Zone(p.tree.Rules.Touch), 0
		var berths []game.Berth
		for i, r := range all {
			switch {
			case !zones[i].Meets(b.Cells()):
				all[kept], zones[kept] = r, zones[i]
				kept++
				continue
			case berths == nil:
				berths = r.berths
			default:
				berths = append(berths, r.berths...)
			}
			cells, zone = cells.Or(r.cells), zone.Or(zones[i])
		}
		all, zones = append(all[:kept], region{cells, append(berths, b)}), append(zones[:kept], zone)
	}
	return all
}

// forecast takes each place of a line to be blocked to any depth at which a
// berth from an earlier line ends, whatever its neighbours do.
func (r region) forecast(h heading, touch game.Touch) (nodes float64) {
	var ends [game.MaxSide][game.MaxSide]uint32 // by a berth's first line and place: a bit for the last line that it blocks
	for _, b := range r.berths {
		first, place := h.turn(b.Origin)
		last, _ := h.turn(b.End())
		ends[min(first, last)][place] |= 1 << (max(first, last) + min(int(touch), 1))
	}
	var blocked [game.MaxSide]uint32
	for line := range ends {
		choices, starts := 1.0, 0
		for place, own := range ends[line] {
			blocked[place] |= own
			choices *= float64(1 + bits.OnesCount32(blocked[place]>>(line+1)))
			starts += int(min(own, 1))
		}
		nodes += float64(starts) * math.Pow(choices, crowding[touch])
	}
	return nodes
}
