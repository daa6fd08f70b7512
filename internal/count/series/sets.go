package series

import "math/bits"

// A shipSet has a bit for each ship of a fleet.
type shipSet uint8

const setCount = 1 << MaxShips

func (s shipSet) len() int              { return bits.OnesCount8(uint8(s)) }
func (s shipSet) lowest() int           { return bits.TrailingZeros8(uint8(s)) }
func (s shipSet) without(a int) shipSet { return s &^ (1 << a) }

// each yields the ships of the set.
func (s shipSet) each(yield func(int) bool) {
	for s != 0 && yield(s.lowest()) {
		s &= s - 1
	}
}

// subsets yields the subsets but the empty one.
func (s shipSet) subsets(yield func(shipSet) bool) {
	for t := s; t != 0 && yield(t); {
		t = (t - 1) & s
	}
}

// Sets that differ only in which of some twins they have are alike. The one with
// the lowest twins stands for their class.
type classes struct {
	all     shipSet
	classOf [setCount]shipSet
	bySize  [MaxShips + 1][]shipSet
	splits  [setCount][]split // by class
	orders  [setCount]int     // by class: the ways to swap its twins
}

// A split is one way to take a class, not empty, out of another.
type split struct{ part, rest shipSet }

func newClasses(ships []ship) *classes {
	s := &classes{all: 1<<len(ships) - 1}
	for set := range s.all + 1 {
		s.orders[set] = 1
		for a := range set.each {
			twins := ships[a].twins
			rank := (set & twins & (1<<a - 1)).len()
			s.classOf[set] |= 1 << (twins.lowest() + rank)
			s.orders[set] *= rank + 1
		}
		if s.classOf[set] != set {
			continue
		}
		s.bySize[set.len()] = append(s.bySize[set.len()], set)
		s.splits[set] = make([]split, 0, 1<<set.len())
		for part := range set.subsets {
			if s.classOf[part] == part {
				s.splits[set] = append(s.splits[set], split{part, s.classOf[set&^part]})
			}
		}
	}
	return s
}

// others returns the class of the ships that are not in a set.
func (s *classes) others(set shipSet) shipSet { return s.classOf[s.all&^set] }
