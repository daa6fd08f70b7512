package odds

import (
	"slices"

	"example.com/battleship/game"
)

// The series is exact unless ships overlap in a ring, each meeting its two
// neighbours and no other. That takes four, one along each whole side of a
// rectangle of at least 2x2 cells, overhanging or not:
//
//	. T T T T      A ship covers a stretch of some span with one of its faces.
//	. L . R .      The ships at the top and left show the rectangle their far
//	. B B B .      face and the others their near one. The two faces differ
//	. L . . .      only for grown ships, which are two cells thick.
//
// The series is short by the weight of every ring. That is a product of four
// look-ups, in a table of each member's weight by face and stretch.
type rings struct {
	table []float64
	rest  []float64 // for each entry of the table, the weight of the other three ships
}

type ringPlan struct {
	size      int
	stretches [seriesShips][2][]int // by member and direction: the entries of a berth, less its number
	frames    []frame
}

// A frame is one size of rectangle with a member on each side: their entries
// for the rectangle at the first cell, and how many cells it can move on by.
type frame struct {
	sides  [4]int
	places int
}

const (
	near = iota
	far
)

func (s *series) planRings(p *plan) (r ringPlan) {
	var ships, lengths []int
	for i, a := range p.members {
		for range a.count {
			ships, lengths = append(ships, i), append(lengths, s.groups[a.group].length+s.margin)
		}
	}
	// Opposite sides are equally long, so no span exceeds the second longest ship.
	widest := slices.Sorted(slices.Values(lengths))[seriesShips-2]
	planes := 0
	var planeOf [seriesShips][2][2][game.MaxSide + 2]int
	entry := func(member, face, axis, span int) int {
		plane := &planeOf[member][face*s.margin][axis][span]
		if *plane == 0 {
			planes++
			*plane = planes
		}
		return (*plane - 1) * s.area
	}

	for _, order := range arrangements(ships) {
		length := func(side int) int { return lengths[slices.Index(ships, order[side])] }
		for wide := 2; wide <= min(length(0), length(1), s.width); wide++ {
			for high := 2; high <= min(length(2), length(3), s.area/s.width); high++ {
				bottom, right := (high-1)*s.width, wide-1
				r.frames = append(r.frames, frame{[4]int{
					entry(order[0], far, 0, wide), entry(order[1], near, 0, wide) + bottom,
					entry(order[2], far, 1, high), entry(order[3], near, 1, high) + right,
				}, s.area - bottom - right})
			}
		}
	}

	for i, a := range p.members {
		for direction := range 2 {
			extent := [2]int{1 + s.margin, 1 + s.margin}
			extent[direction] = s.groups[a.group].length + s.margin
			for face := range 1 + s.margin {
				for axis := range 2 {
					edge := face*(extent[1-axis]-1)*s.step(1-axis) - direction*s.area
					for span := 2; span <= min(extent[axis], widest); span++ {
						for start := 0; start+span <= extent[axis] && planeOf[i][face][axis][span] != 0; start++ {
							r.stretches[i][direction] = append(r.stretches[i][direction], entry(i, face, axis, span)+edge+start*s.step(axis))
						}
					}
				}
			}
		}
	}
	r.size = planes * s.area
	return r
}

// arrangements returns the distinct orders of a sorted list.
func arrangements(sorted []int) (all [][]int) {
	if len(sorted) == 1 {
		return [][]int{sorted}
	}
	for i, first := range sorted {
		if i == 0 || first != sorted[i-1] {
			for _, rest := range arrangements(slices.Concat(sorted[:i], sorted[i+1:])) {
				all = append(all, append([]int{first}, rest...))
			}
		}
	}
	return all
}

// findRings fills the table from the live berths, and then its rest.
func (s *series) findRings(p *plan) {
	table, rest := sized(&s.rings.table, p.rings.size, p.rings.size), sized(&s.rings.rest, p.rings.size, p.rings.size)
	clear(table)
	clear(rest)
	for i := range p.members {
		for direction, run := range s.byDirection(&s.kinds[i]) {
			berths, weights := s.kinds[i].ends[run[0]:run[1]], s.kinds[i].e[0][run[0]:run[1]]
			for _, entry := range p.rings.stretches[i][direction] {
				for j, at := range berths {
					table[entry+int(at.first)] += weights[j]
				}
			}
		}
	}
	for _, f := range p.rings.frames {
		n := f.places
		top, bottom, left, right := table[f.sides[0]:][:n], table[f.sides[1]:][:n], table[f.sides[2]:][:n], table[f.sides[3]:][:n]
		forTop, forBottom, forLeft, forRight := rest[f.sides[0]:][:n], rest[f.sides[1]:][:n], rest[f.sides[2]:][:n], rest[f.sides[3]:][:n]
		// A rectangle that wraps round the edge finds no ship for its top or bottom.
		for i := range top {
			t, b, l, r := top[i], bottom[i], left[i], right[i]
			across, down := t*b, l*r
			forTop[i] += b * down
			forBottom[i] += t * down
			forLeft[i] += r * across
			forRight[i] += l * across
		}
	}
}

// addRings adds to sums scale times the rings through each berth of a member.
func (s *series) addRings(p *plan, member int, sums []float64, scale float64) {
	k, rest := &s.kinds[member], s.rings.rest
	for direction, run := range s.byDirection(k) {
		entries := p.rings.stretches[member][direction]
		for j := run[0]; j < run[1]; j++ {
			sum, first := 0.0, int(k.ends[j].first)
			for _, entry := range entries {
				sum += rest[entry+first]
			}
			sums[j] += sum * k.e[0][j] * scale
		}
	}
}

// byDirection returns the ranges of a kind's horizontal and its vertical berths.
func (s *series) byDirection(k *kind) [2][2]int {
	down, _ := slices.BinarySearchFunc(k.ends, s.area, func(at ends, area int) int { return int(at.first) - area })
	return [2][2]int{{0, down}, {down, len(k.ends)}}
}
