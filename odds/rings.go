package odds

import "slices"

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
type stretch struct {
	weight float64
	rest   float64 // of the other three ships, summed over the rings that use the stretch
}

type ringPlan struct {
	size    int
	entries [seriesShips][2][]int // by member and direction: the stretches of a berth, less its number
	frames  []frame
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

// A side is a way for a member to line a rectangle. Each side in use gets a plane
// of the table, with an entry for each cell that its stretch may start at.
type side struct{ member, face, axis, span int }

func (s *series) planRings(p *plan) (r ringPlan) {
	var ships []int
	for i, a := range p.members {
		ships = append(ships, slices.Repeat([]int{i}, a.count)...)
	}
	length := func(member int) int { return s.groups[p.members[member].group].length + s.margin }
	var sides []side
	plane := func(member, face, axis, span int) int {
		wanted := side{member, face * s.margin, axis, span}
		if !slices.Contains(sides, wanted) {
			sides = append(sides, wanted)
		}
		return slices.Index(sides, wanted) * s.area
	}
	for _, order := range arrangements(ships) {
		for wide := 2; wide <= min(length(order[0]), length(order[1]), s.width); wide++ {
			for high := 2; high <= min(length(order[2]), length(order[3]), s.area/s.width); high++ {
				bottom, right := (high-1)*s.width, wide-1
				r.frames = append(r.frames, frame{[4]int{
					plane(order[0], far, 0, wide), plane(order[1], near, 0, wide) + bottom,
					plane(order[2], far, 1, high), plane(order[3], near, 1, high) + right,
				}, s.area - bottom - right})
			}
		}
	}
	r.size = len(sides) * s.area

	for i, side := range sides {
		for direction := range 2 {
			extent := [2]int{1 + s.margin, 1 + s.margin}
			extent[direction] = length(side.member)
			entry := (i-direction)*s.area + side.face*(extent[1-side.axis]-1)*s.step(1-side.axis)
			entries := &r.entries[side.member][direction]
			for start := range extent[side.axis] - side.span + 1 {
				*entries = append(*entries, entry+start*s.step(side.axis))
			}
		}
	}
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

// findRings fills the table of stretches from the live berths.
func (s *series) findRings(p *plan) {
	table := sized(&s.stretches, p.rings.size, p.rings.size)
	clear(table)
	for i := range p.members {
		for direction, run := range s.byDirection(&s.kinds[i]) {
			berths := s.kinds[i].ends[run[0]:run[1]]
			weights := s.kinds[i].e[0][run[0]:][:len(berths)]
			for _, entry := range p.rings.entries[i][direction] {
				for j, at := range berths {
					table[entry+int(at.first)].weight += weights[j]
				}
			}
		}
	}
	for _, f := range p.rings.frames {
		n := f.places
		enclose(table[f.sides[0]:][:n], table[f.sides[1]:][:n], table[f.sides[2]:][:n], table[f.sides[3]:][:n])
	}
}

// enclose adds the rings of one frame in each of its places. One that wraps round
// the edge of the board finds no ship for its top or bottom, and so weighs 0.
func enclose(top, bottom, left, right []stretch) {
	bottom, left, right = bottom[:len(top)], left[:len(top)], right[:len(top)]
	for i := range top {
		t, b, l, r := &top[i], &bottom[i], &left[i], &right[i]
		across, down := t.weight*b.weight, l.weight*r.weight
		t.rest += b.weight * down
		b.rest += t.weight * down
		l.rest += r.weight * across
		r.rest += l.weight * across
	}
}

// addRings adds to sums scale times the rings through each berth of a member.
func (s *series) addRings(p *plan, member int, sums []float64, scale float64) {
	k, table := &s.kinds[member], s.stretches
	for direction, run := range s.byDirection(k) {
		entries, berths := p.rings.entries[member][direction], k.ends[run[0]:run[1]]
		weights, sums := k.e[0][run[0]:][:len(berths)], sums[run[0]:][:len(berths)]
		for j, at := range berths {
			rest := 0.0
			for _, entry := range entries {
				rest += table[entry+int(at.first)].rest
			}
			sums[j] += rest * weights[j] * scale
		}
	}
}

// byDirection returns the ranges of a kind's horizontal and its vertical berths.
func (s *series) byDirection(k *kind) [2][2]int {
	down, _ := slices.BinarySearchFunc(k.ends, s.area, func(at ends, area int) int { return int(at.first) - area })
	return [2][2]int{{0, down}, {down, len(k.ends)}}
}
