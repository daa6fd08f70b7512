package series

import (
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/series/planes"
)

// The series sees the board as signed sites, chosen so that the signs of the
// sites that some ships all hold add up to 1 if each of those ships clashes with
// each other, and to 0 otherwise.
//
// A layer is a plane of one kind of site, or of a sum on the way to them.
type layer uint8

const (
	// The berths of each direction, by where their parts lie on their line.
	firstAcross layer = iota
	firstDown
	bodyAcross // every cell but the last
	bodyDown
	lastAcross
	lastDown

	lineAcross // every cell
	lineDown
	cellSites
	rowJoints // between neighbours in a row
	columnJoints
	pointSites // where four cells meet

	butTopLeft // the berths on a cell, but for those that have this corner there
	butTopRight
	butBottomLeft
	butBottomRight
	butFalling // but for the top left and the bottom right
	butRising
	layerCount
)

// A rule makes a layer as a sum of earlier ones.
type rule struct {
	layer layer
	sign  int8 // of its sites, or 0 if it has none
	from  []source
}

// A source is a layer with a sign, moved down and to the right by some cells.
type source struct {
	layer             layer
	sign, down, right int8
}

// Where ships may touch, the sites are the cells and the joints. Ships that all
// overlap share one more cell than joints.
var thinSites = []rule{
	{cellSites, +1, []source{{bodyAcross, +1, 0, 0}, {lastAcross, +1, 0, 0}, {bodyDown, +1, 0, 0}, {lastDown, +1, 0, 0}}},
	{rowJoints, -1, []source{{bodyAcross, +1, 0, 0}}},
	{columnJoints, -1, []source{{bodyDown, +1, 0, 0}}},
}

// Otherwise each ship grows by a cell rightwards and downwards, so that ships
// overlap where they would have touched, and the points are sites too.
//
// A site between two rows is kept in the lower one. The sites of each cell below
// the board then cancel, so the planes can end with the board.
func grownSites(cellSign int8) []rule {
	return []rule{
		{lineAcross, 0, []source{{bodyAcross, +1, 0, 0}, {lastAcross, +1, 0, 0}}},
		{lineDown, 0, []source{{bodyDown, +1, 0, 0}, {lastDown, +1, 0, 0}}},
		{cellSites, cellSign, []source{{lineAcross, +1, 0, 0}, {lineAcross, +1, 1, 0}, {lineDown, +1, 0, 0}, {lineDown, +1, 0, 1}}},
		{rowJoints, -1, []source{{bodyAcross, +1, 0, 0}, {bodyAcross, +1, 1, 0}, {lineDown, +1, 0, 0}}},
		{columnJoints, -1, []source{{bodyDown, +1, 1, 0}, {bodyDown, +1, 1, 1}, {lineAcross, +1, 1, 0}}},
		{pointSites, +1, []source{{bodyAcross, +1, 1, 0}, {bodyDown, +1, 1, 0}}},
	}
}

// Under TouchCorners, grown ships do not clash if all that they share is one cell,
// at opposite corners of the two. So a cell has the sign -1 and six more sites.
// For up to three ships on the cell, the seven add up to 0 if two of them meet at
// opposite corners, and otherwise to 1.
var cornerSites = []rule{
	{butTopLeft, +1, []source{{cellSites, +1, 0, 0}, {firstAcross, -1, 0, 0}, {firstDown, -1, 0, 0}}},
	{butTopRight, +1, []source{{cellSites, +1, 0, 0}, {lastAcross, -1, 0, 0}, {firstDown, -1, 0, 1}}},
	{butBottomLeft, +1, []source{{cellSites, +1, 0, 0}, {firstAcross, -1, 1, 0}, {lastDown, -1, 0, 0}}},
	{butBottomRight, +1, []source{{cellSites, +1, 0, 0}, {lastAcross, -1, 1, 0}, {lastDown, -1, 0, 1}}},
	{butFalling, -1, []source{{butTopLeft, +1, 0, 0}, {lastAcross, -1, 1, 0}, {lastDown, -1, 0, 1}}},
	{butRising, -1, []source{{butTopRight, +1, 0, 0}, {firstAcross, -1, 1, 0}, {lastDown, -1, 0, 0}}},
}

func sitesOf(touch game.Touch) []rule {
	switch touch {
	case game.TouchAny:
		return thinSites
	case game.TouchNone:
		return grownSites(+1)
	}
	return append(grownSites(-1), cornerSites...)
}

// layers holds a plane for each layer.
type layers [layerCount]planes.Plane

// spread returns n: for each site, the sum over the ships of a set of their berths that hold it.
func (f *formula) spread(set shipSet) (n layers) {
	for d := range game.Directions {
		// cells returns the sum over the cells from one to another of each berth.
		cells := func(between func(last int) (from, to int)) planes.Plane {
			for a := range set.each {
				from, to := between(f.ships[a].length - 1)
				for i := from; i <= to; i++ {
					f.Add(f.e(a, set.without(a))[d].At(-i * f.step(d)))
				}
			}
			return f.Sum()
		}
		n[bodyAcross+layer(d)] = cells(func(last int) (int, int) { return 0, last - 1 })
		n[lastAcross+layer(d)] = cells(func(last int) (int, int) { return last, last })
		if f.touch == game.TouchCorners {
			n[firstAcross+layer(d)] = cells(func(int) (int, int) { return 0, 0 })
		}
	}
	for _, r := range f.sites {
		for _, s := range r.from {
			f.addSigned(s.sign, n[s.layer].At(-f.shift(s)))
		}
		n[r.layer] = f.Sum()
	}
	return n
}

// gather runs the rules backwards. It returns what a berth's first cell, each cell
// of its body and its last cell add to the signed sum of l over its sites.
func (f *formula) gather(l layers) layers {
	// A layer of negative sites is kept negated, which spares a step.
	var negated [layerCount]bool
	for _, r := range f.sites {
		negated[r.layer] = r.sign < 0
	}
	for from := range slices.Backward(l[:f.sites[len(f.sites)-1].layer]) {
		f.Add(l[from])
		for _, r := range f.sites {
			for _, s := range r.from {
				if s.layer != layer(from) {
					continue
				}
				if negated[from] != negated[r.layer] {
					s.sign = -s.sign
				}
				f.addSigned(s.sign, l[r.layer].At(f.shift(s)))
			}
		}
		l[from] = f.Sum()
	}
	return l
}

// subtractSites subtracts from the step, for each berth of a ship, the signed sum over its sites.
func (f *formula) subtractSites(gathered *layers, a int, d game.Direction) {
	last := f.ships[a].length - 1
	f.Subtract(gathered[firstAcross+layer(d)])
	for i := range last {
		f.Subtract(gathered[bodyAcross+layer(d)].At(i * f.step(d)))
	}
	f.Subtract(gathered[lastAcross+layer(d)].At(last * f.step(d)))
}

func (f *formula) shift(s source) int { return int(s.down)*f.width + int(s.right) }

func (f *formula) addSigned(sign int8, p planes.Plane) {
	if sign < 0 {
		f.Subtract(p)
	} else {
		f.Add(p)
	}
}
