package engine

import (
	"math"
	"math/bits"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
)

const (
	endingCells = 128
	maxAfloat   = 10
	// totalWeight is what the layouts' weights are rounded to share, so that
	// sums and differences of them are exact.
	totalWeight = 1 << 26
)

// A mask is a set of an ending's cells, by their places in its list.
type mask struct{ low, high uint64 }

func bit(place int) mask            { return mask{1 << uint(place), 1 << uint(place-64)} }
func (m mask) or(n mask) mask       { return mask{m.low | n.low, m.high | n.high} }
func (m mask) minus(n mask) mask    { return mask{m.low &^ n.low, m.high &^ n.high} }
func (m mask) meets(n mask) bool    { return m.low&n.low|m.high&n.high != 0 }
func lowest(word uint64, i int) int { return (64*i + bits.TrailingZeros64(word)) % endingCells }

// A hull is what is left to hit of one berth. The first hull is empty.
type hull struct {
	cells   mask
	length  int
	answers [2]reply // to a hit and to the sinking
}

// A reply is an answer that is quick to compare.
type reply struct {
	words uint8 // by their place in ending.answers
	wreck game.Berth
}

// A fleet is what is left to hit of one layout.
type fleet struct {
	cells  mask
	weight int32
	hulls  [maxAfloat]uint16
}

// An ending holds the layouts of one position.
type ending struct {
	rules   game.Rules
	cells   []game.Cell
	hulls   []hull
	numbers [game.MaxShips][game.Directions][game.MaxCells]uint16 // each berth's hull
	answers []game.Answer
	fleets  []fleet
	weights []float64
	favour  [][endingCells]int32 // see ready
}

// reset empties the ending for a position whose ships are afloat only on the
// given cells. It reports whether they are few enough.
func (e *ending) reset(rules game.Rules, cells []game.Cell, berths []estimate.Berth) bool {
	if len(cells) > endingCells {
		return false
	}
	e.rules, e.cells, e.hulls, e.fleets, e.weights = rules, cells, append(e.hulls[:0], hull{}), e.fleets[:0], e.weights[:0]
	var places [game.MaxCells]mask
	for place, c := range cells {
		places[c] = bit(place)
	}
	for _, b := range berths {
		h, ship := hull{length: len(b.List)}, rules.Fleet[b.Ship]
		for _, c := range b.List {
			h.cells = h.cells.or(places[c])
		}
		h.answers = [2]reply{e.reply(rules.Announce.AnswerAt(ship, b.Berth, false)), e.reply(rules.Announce.AnswerAt(ship, b.Berth, true))}
		number := &e.numbers[b.Ship][b.Direction()][b.Origin]
		if *number = 0; b.Hits < len(b.List) {
			*number, e.hulls = uint16(len(e.hulls)), append(e.hulls, h)
		}
	}
	return true
}

func (e *ending) reply(answer game.Answer) reply {
	wreck := answer.Wreck
	if answer.Wreck = (game.Berth{}); !slices.Contains(e.answers, answer) {
		e.answers = append(e.answers, answer)
	}
	return reply{uint8(slices.Index(e.answers, answer)), wreck}
}

// add takes in a layout, and reports whether it has few enough ships afloat.
func (e *ending) add(layout game.Layout, weight float64) bool {
	var next fleet
	afloat := 0
	for ship, b := range layout {
		if h := e.numbers[ship][b.Direction()][b.Origin]; h != 0 {
			if afloat == maxAfloat {
				return false
			}
			next.cells, next.hulls[afloat] = next.cells.or(e.hulls[h].cells), h
			afloat++
		}
	}
	if weight > 0 {
		e.fleets, e.weights = append(e.fleets, next), append(e.weights, weight)
	}
	return true
}

// covers reports whether any layout has a ship afloat on one of the ending's cells.
func (e *ending) covers(c game.Cell) bool {
	cell := bit(slices.Index(e.cells, c))
	return slices.ContainsFunc(e.fleets, func(next fleet) bool { return next.cells.meets(cell) })
}

// ready closes the list of layouts. A play-out will fire where a cell's chance
// times its favour, for the length of the shortest ship afloat, is greatest.
func (e *ending) ready(favour func(length int, c game.Cell) float64) {
	total := 0.0
	for _, weight := range e.weights {
		total += weight
	}
	for i, weight := range e.weights {
		e.fleets[i].weight = max(1, int32(math.Round(weight/total*totalWeight)))
	}
	e.favour = append(e.favour[:0], make([][endingCells]int32, game.MaxSide+1)...)
	for _, ship := range e.rules.Fleet {
		for place, c := range e.cells {
			e.favour[ship.Length][place] = int32(1024 * favour(ship.Length, c))
		}
	}
}
