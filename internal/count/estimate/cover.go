package estimate

import (
	"slices"

	"example.com/battleship/game"
)

const (
	// widestBeam bounds the retries after thinning has left only dead ends.
	widestBeam = 8192
	// hitBonus favours a partial cover for each hit that it has explained, so
	// that thinning compares like with like. Whole covers all get the same.
	hitBonus = 5
)

// A cover lays some ships over hits. Covers form a tree, each adding one berth
// to its parent; the root lays nothing.
type cover struct {
	cells         game.Cells
	ships         shipSet
	parent, berth int32
}

// A branch is a cover in the beam: e.covers[cover], with one more berth unless
// that is -1. Its weight is relative to leaving every ship free.
type branch struct {
	cover, berth int32
	weight       float64
}

// listHits finds the allowed berths over each hit. The hits with few go first,
// so that dead ends show early.
func (e *Estimator) listHits() {
	e.hitList = e.hits.AppendTo(e.hitList[:0])
	for _, c := range e.hitList {
		e.over[c] = e.over[c][:0]
	}
	for i, b := range e.Berths[:e.Laid] {
		for rest := b.Body().And(e.hits); e.allowed[i] > 0 && !rest.Empty(); {
			c := rest.First()
			e.over[c], rest = append(e.over[c], int32(i)), rest.Without(c)
		}
	}
	slices.SortStableFunc(e.hitList, func(a, b game.Cell) int { return len(e.over[a]) - len(e.over[b]) })
}

// layCovers leaves in e.beam the ways to cover every hit.
func (e *Estimator) layCovers() {
	for width, thinned := e.Width, true; thinned && width <= widestBeam; width *= 8 {
		e.covers = append(e.covers[:0], cover{})
		e.beam = append(e.beam[:0], branch{0, -1, 1})
		thinned = false
		for _, hit := range e.hitList {
			thinned = e.thin(e.extend(hit), width) || thinned
		}
		thinned = thinned && len(e.beam) == 0
	}
}

// extend fills e.next with the beam's covers, each grown to cover the hit, and
// returns their total weight.
func (e *Estimator) extend(hit game.Cell) (total float64) {
	e.next = e.next[:0]
	for _, from := range e.beam {
		c := &e.covers[from.cover]
		if c.cells.Has(hit) {
			e.next = append(e.next, from)
			total += from.weight
			continue
		}
		for _, i := range e.over[hit] {
			b := &e.Berths[i]
			// Twins are laid in order, and a berth's share counts the choice.
			twin := e.Model.Twin[b.Ship]
			if c.ships>>b.Ship&1 == 0 && e.shares[i] > 0 && (twin < 0 || c.ships>>twin&1 != 0) && !c.cells.Meets(b.Zones[e.touch]) {
				e.next = append(e.next, branch{from.cover, i, from.weight * e.shares[i]})
				total += from.weight * e.shares[i]
			}
		}
	}
	return total
}

// thin moves e.next to the beam, and reports whether it dropped any.
func (e *Estimator) thin(total float64, width int) bool {
	least := 0.0
	if len(e.next) > width {
		least = total / float64(width)
	}
	e.beam = e.beam[:0]
	carried := least / 2
	for _, next := range e.next {
		if next.weight < least {
			if carried += next.weight; carried < least {
				continue
			}
			carried, next.weight = carried-least, least
		}
		if next.berth >= 0 {
			c, b := e.covers[next.cover], &e.Berths[next.berth]
			e.covers = append(e.covers, cover{c.cells.Or(b.Body()), c.ships | 1<<b.Ship, next.cover, next.berth})
			next.cover = int32(len(e.covers) - 1)
		}
		e.beam = append(e.beam, branch{next.cover, -1, next.weight})
	}
	return len(e.beam) < len(e.next)
}
