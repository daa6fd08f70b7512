package series

import (
	"example.com/battleship/game"
	"example.com/battleship/internal/count/series/planes"
)

// ringShips is the fewest ships that make a ring.
const ringShips = 4

// The sites account for every overlap of ships but a ring, in which each ship
// meets its two neighbours and no other. Its ships line a rectangle of at least
// 2x2 cells, overhanging or not. The series is short by these, and only these:
//
//	. a a a a      . a a a a      a a a e .      Each counts as the product of
//	. c . d .      . c e d .      . c . d .      its weights, times its sign.
//	. b b b .      . b b b .      . b b b .
//	. c . . .      . c e . .      . c . . .
//	 four, +1     a rung, +1    a splice, -1
//
// A rung is a fifth ship that joins two opposite sides, inside the rectangle or
// along its edge. A splice is two overlapping ships that line a side together,
// and neither alone. Grown ships could close more kinds of ring, so five ships
// must be thin.
//
// A berth weighs the sum of its terms e, so a fifth ship also comes in through
// any of the four. A berth's own term is the rest of each ring that it is in.
// Here twins are not told apart: a ring counts once for all their orders.
type rings struct {
	*formula
	spare int                      // ships beyond a ring's four
	sides [game.Directions][]sides // by length, in steps from the first cell to the last
}

// sides are those of one direction and length, by face and by their first cell.
type sides struct {
	weight [2]byClass // of one ship or two that line the side
	rest   [2]byClass // of three or four that complete a ring with it
}

type byClass [setCount]planes.Plane

// The ships at the top and left of a rectangle show it their far face, and the
// others their near one. The faces differ only for grown ships.
const (
	near = iota
	far
)

func turn(d game.Direction) game.Direction { return 1 - d }

// findRings works out the rings of every set, once single ships have their terms.
func (f *formula) findRings(longest int) {
	r := &rings{formula: f, spare: len(f.ships) - ringShips}
	for d, cells := range [game.Directions]int{f.width - f.margin, f.rows} {
		r.sides[d] = make([]sides, min(longest, cells))
	}
	for _, pass := range []func(game.Direction, int){r.line, r.complete} {
		for d := range game.Directions {
			for length := 1; length < len(r.sides[d]); length++ {
				pass(d, length)
			}
		}
	}
	for set := range r.liners {
		others := r.others(set)
		for a := range r.kinds(set).each {
			r.terms[others].rings[r.ships[a].kind] = byBerth{r.through(a, game.Across, others), r.through(a, game.Down, others)}
		}
	}
}

// liners yields the classes that may line one side.
func (r *rings) liners(yield func(shipSet) bool) {
	for _, sets := range r.bySize[1 : 2+r.spare] {
		for _, set := range sets {
			if !yield(set) {
				return
			}
		}
	}
}

// faces returns how many faces need planes of their own. Only a grown ship can line
// a side with its end. Without that, the far face is the near one, moved.
func (r *rings) faces(length int) int {
	if length <= r.margin {
		return 2
	}
	return 1
}

// starts returns where the sides that a berth can line with a face start, from its
// origin: the first, and how many there are in a row.
func (r *rings) starts(a int, d game.Direction, face int, along game.Direction, length int) (first, count int) {
	extent := [game.Directions]int{r.margin, r.margin}
	extent[d] = r.ships[a].length - 1
	return face * extent[turn(along)] * r.step(turn(along)), extent[along] - length + 1
}

// splices yields each way for two ships to splice a side, as their origins from its start.
func (r *rings) splices(leading, trailing int, along game.Direction, length int, yield func(leader, trailer int)) {
	for end := 1; end < min(length, r.ships[leading].length); end++ {
		for start := max(1, length+1-r.ships[trailing].length); start <= end; start++ {
			yield((end+1-r.ships[leading].length)*r.step(along), start*r.step(along))
		}
	}
}

// line works out the weights of the sides of one length.
func (r *rings) line(along game.Direction, length int) {
	weight := &r.sides[along][length].weight
	for set := range r.liners {
		if set.len() == 2 {
			r.Subtract(r.spliced(set, along, length))
		}
		for face := range r.faces(length) {
			for a := range r.kinds(set).each {
				for d := range game.Directions {
					first, count := r.starts(a, d, face, along, length)
					for i := range count {
						r.Add(r.e(a, set.without(a))[d].At(-first - i*r.step(along)))
					}
				}
			}
			weight[face][set] = r.Sum()
		}
		if r.faces(length) == 1 {
			weight[far][set] = weight[near][set].At(-r.margin * r.step(turn(along)))
		}
	}
}

// spliced returns the weight of the splices of a pair of ships.
func (r *rings) spliced(pair shipSet, along game.Direction, length int) planes.Plane {
	for a := range r.kinds(pair).each {
		b := pair.without(a).lowest()
		r.splices(a, b, along, length, func(leader, trailer int) {
			r.AddProduct(r.e(a, 0)[along].At(leader), r.e(b, 0)[along].At(trailer))
		})
	}
	return r.Sum()
}

// rails are the ships that lie along a rectangle in one direction, by its top-left cell.
type rails struct {
	weight *[2]byClass // of either side
	apart  int         // the shift from one side to the other
	rungs  byClass     // of one ship, between the sides or on one
	pairs  byClass     // of two, one on each side
}

func (r *rings) rails(along game.Direction, length, breadth int) (own rails) {
	step := r.step(turn(along))
	own.weight, own.apart = &r.sides[along][length].weight, breadth*step
	for _, set := range r.bySize[2] {
		r.addRails(&own, set)
		own.pairs[set] = r.Sum()
	}
	if r.spare == 0 {
		return own
	}
	for _, set := range r.bySize[1] {
		for i := range breadth + 1 {
			r.Add(own.weight[near][set].At(i * step))
		}
		own.rungs[set] = r.Sum()
	}
	return own
}

// addRails adds the weight of two or three ships that line both sides along a rectangle.
func (r *rings) addRails(own *rails, set shipSet) {
	for _, s := range r.splits[set] {
		r.AddProduct(own.weight[far][s.part], own.weight[near][s.rest].At(own.apart))
		r.AddProduct(own.rungs[s.part], own.pairs[s.rest])
	}
}

// surroundings returns the weight of the ships that complete a ring round a
// rectangle: two or three with its sides along a direction, and four with a rung.
func (r *rings) surroundings(d game.Direction, length, breadth int) byClass {
	crossing := r.rails(turn(d), breadth, length)
	rest := crossing.pairs
	if r.spare == 0 {
		return rest
	}
	along := r.rails(d, length, breadth)
	withCrossing := func(set shipSet, beside *byClass) planes.Plane {
		for _, s := range r.splits[set] {
			r.AddProduct(beside[s.part], crossing.pairs[s.rest])
		}
		return r.Sum()
	}
	for _, set := range r.bySize[3] {
		if along.pairs[r.others(set)] != planes.Zero {
			r.addRails(&crossing, set)
			rest[set] = withCrossing(set, &along.rungs)
		}
	}
	for _, set := range r.bySize[4] {
		if along.rungs[r.others(set)] != planes.Zero {
			rest[set] = withCrossing(set, &along.pairs)
		}
	}
	return rest
}

// complete works out the rest of the rings through the sides of one length.
func (r *rings) complete(along game.Direction, length int) {
	own, step := &r.sides[along][length], r.step(turn(along))
	around := make([]byClass, len(r.sides[turn(along)]))
	for breadth := 1; breadth < len(around); breadth++ {
		around[breadth] = r.surroundings(along, length, breadth)
	}
	for liner := range r.liners {
		set := r.others(liner)
		// opposite adds the rings whose other side, of a face, lies before (-1) or after (+1).
		opposite := func(face, where, moved int) {
			for _, s := range r.splits[set] {
				weight := own.weight[face][s.part]
				for breadth := 1; breadth < len(around) && weight != planes.Zero; breadth++ {
					shift := where * breadth * step
					r.AddProduct(weight.At(moved+shift), around[breadth][s.rest].At(moved+min(shift, 0)))
				}
			}
		}
		if own.weight[near][liner] == planes.Zero {
			continue
		}
		if r.faces(length) == 1 {
			opposite(near, +1, r.margin*step)
		} else {
			opposite(near, +1, 0)
			own.rest[far][set] = r.Sum()
		}
		opposite(far, -1, 0)
		for breadth := 1; breadth < len(around) && set.len() == ringShips; breadth++ {
			for i := range breadth + 1 {
				r.Add(around[breadth][set].At(-i * step)) // the side is a rung
			}
		}
		own.rest[near][set] = r.Sum()
	}
}

// through returns the weight of the rings that a class of ships completes with each berth of another.
func (r *rings) through(a int, d game.Direction, set shipSet) planes.Plane {
	if set.len() == ringShips {
		for b := range r.kinds(set).each {
			for length := range r.sides[d] {
				rest, weight := r.sides[d][length].rest[near][r.classOf[set.without(b)]], r.e(b, 0)[d]
				r.splices(a, b, d, length, func(own, other int) { r.AddProduct(rest.At(-own), weight.At(other-own)) })
				r.splices(b, a, d, length, func(other, own int) { r.AddProduct(rest.At(-own), weight.At(other-own)) })
			}
		}
		r.Subtract(r.Sum())
	}
	for along := range game.Directions {
		for length := 1; length < len(r.sides[along]); length++ {
			for face := range r.faces(length) {
				first, count := r.starts(a, d, face, along, length)
				for i := range count {
					r.Add(r.sides[along][length].rest[face][set].At(first + i*r.step(along)))
				}
			}
		}
	}
	return r.Sum()
}
