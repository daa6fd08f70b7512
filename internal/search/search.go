// Package search judges shots by playing the game to its end over every layout
// that is left. The layouts are played together and split by their answers, so
// a play-out costs about a third of a microsecond for each.
package search

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/estimate"
)

const (
	maxCells  = 128
	maxAfloat = 10
	// totalWeight is what the layouts' weights are rounded to share, so that
	// sums and differences of them are exact.
	totalWeight = 1 << 26
)

// A mask is a set of a Field's cells, by their places in its list.
type mask struct{ low, high uint64 }

func bit(place int) mask            { return mask{1 << uint(place), 1 << uint(place-64)} }
func (m mask) or(n mask) mask       { return mask{m.low | n.low, m.high | n.high} }
func (m mask) minus(n mask) mask    { return mask{m.low &^ n.low, m.high &^ n.high} }
func (m mask) meets(n mask) bool    { return m.low&n.low|m.high&n.high != 0 }
func lowest(word uint64, i int) int { return (64*i + bits.TrailingZeros64(word)) % maxCells }

// A hull is what is left to hit of one berth. The first hull is empty.
type hull struct {
	cells   mask
	length  int
	answers [2]uint8 // to a hit and to the sinking, numbered from 1
}

// A fleet is what is left to hit of one layout.
type fleet struct {
	cells  mask
	weight int32
	hulls  [maxAfloat]uint16
}

// A Field holds the layouts of one position.
type Field struct {
	rules   game.Rules
	cells   []game.Cell
	hulls   []hull
	numbers [game.MaxShips][2][256]uint16 // each berth's hull
	answers []game.Answer
	fleets  []fleet
	weights []float64
	favour  [][maxCells]int32 // see Ready
}

// Reset empties the field for a position whose ships are afloat only on the
// given cells. It reports whether they are few enough.
func (f *Field) Reset(rules game.Rules, cells []game.Cell, berths []estimate.Berth) bool {
	if len(cells) > maxCells {
		return false
	}
	f.rules, f.cells, f.hulls, f.fleets, f.weights = rules, cells, append(f.hulls[:0], hull{}), f.fleets[:0], f.weights[:0]
	var places [256]mask
	for place, c := range cells {
		places[c] = bit(place)
	}
	for _, b := range berths {
		h, ship := hull{length: len(b.List)}, rules.Fleet[b.Ship]
		for _, c := range b.List {
			h.cells = h.cells.or(places[c])
		}
		h.answers = [2]uint8{f.number(rules.Announce.Answer(ship, false)), f.number(rules.Announce.Answer(ship, true))}
		*f.hullOf(b.Shape) = 0
		if b.Hits < len(b.List) {
			*f.hullOf(b.Shape), f.hulls = uint16(len(f.hulls)), append(f.hulls, h)
		}
	}
	return true
}

func (f *Field) hullOf(s *estimate.Shape) *uint16 {
	if s.Vertical {
		return &f.numbers[s.Ship][1][s.Origin]
	}
	return &f.numbers[s.Ship][0][s.Origin]
}

func (f *Field) number(answer game.Answer) uint8 {
	if !slices.Contains(f.answers, answer) {
		f.answers = append(f.answers, answer)
	}
	return uint8(1 + slices.Index(f.answers, answer))
}

// Add takes in a layout, and reports whether it has few enough ships afloat.
func (f *Field) Add(layout []*estimate.Shape, weight float64) bool {
	var next fleet
	afloat := 0
	for _, s := range layout {
		if h := *f.hullOf(s); h != 0 {
			if afloat == maxAfloat {
				return false
			}
			next.cells, next.hulls[afloat] = next.cells.or(f.hulls[h].cells), h
			afloat++
		}
	}
	if weight > 0 {
		f.fleets, f.weights = append(f.fleets, next), append(f.weights, weight)
	}
	return true
}

// Len returns the number of layouts.
func (f *Field) Len() int { return len(f.fleets) }

// Covers reports whether any layout has a ship afloat on one of the field's cells.
func (f *Field) Covers(c game.Cell) bool {
	cell := bit(slices.Index(f.cells, c))
	return slices.ContainsFunc(f.fleets, func(next fleet) bool { return next.cells.meets(cell) })
}

// Ready closes the list of layouts. A play-out will fire where a cell's chance
// times its favour, for the length of the shortest ship afloat, is greatest.
func (f *Field) Ready(favour func(length int, c game.Cell) float64) {
	total := 0.0
	for _, weight := range f.weights {
		total += weight
	}
	for i, weight := range f.weights {
		f.fleets[i].weight = max(1, int32(math.Round(weight/total*totalWeight)))
	}
	f.favour = append(f.favour[:0], make([][maxCells]int32, game.MaxSide+1)...)
	for _, ship := range f.rules.Fleet {
		for place, c := range f.cells {
			f.favour[ship.Length][place] = int32(1024 * favour(ship.Length, c))
		}
	}
}

// A Judge plays out a Field. Several may share one.
type Judge struct {
	*Field
	room []fleet
	done <-chan struct{}
}

// Misses returns the mean misses to come after firing at the cell, itself
// included. At depth 0 play goes on by favour alone; each further depth chooses
// every later shot by play-outs of the depth before. If the context ends, the
// result is meaningless.
func (j *Judge) Misses(ctx context.Context, f *Field, c game.Cell, depth int) float64 {
	j.Field, j.done, j.room = f, ctx.Done(), append(j.room[:0], f.fleets...)
	return float64(j.try(j.room, mask{}, slices.Index(f.cells, c), depth)) / totalWeight
}
