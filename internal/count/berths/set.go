package berths

import "math/bits"

// A Set holds berths by their number in a Tree, one bit each. The sets in
// one operation are equally long.
type Set []uint64

// Add puts a berth in the set.
func (s Set) Add(id int) { s[id>>6] |= 1 << (id & 63) }

// Remove takes a berth out.
func (s Set) Remove(id int) { s[id>>6] &^= 1 << (id & 63) }

// Len returns the number of berths.
func (s Set) Len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// Shared returns the number of berths in both sets.
func (s Set) Shared(t Set) (n int) {
	t = t[:len(s)]
	for i, word := range s {
		n += bits.OnesCount64(word & t[i])
	}
	return n
}

// Difference makes s the berths of a that are not in b.
func (s Set) Difference(a, b Set) {
	a, b = a[:len(s)], b[:len(s)]
	for i := range s {
		s[i] = a[i] &^ b[i]
	}
}

// AppendTo appends base + each member, in increasing order.
func (s Set) AppendTo(list []int, base int) []int {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, base+i<<6+bits.TrailingZeros64(word))
		}
	}
	return list
}

// AppendShared appends the berths in both sets, in increasing order.
func (s Set) AppendShared(list []int, t Set) []int {
	t = t[:len(s)]
	for i, word := range s {
		for word &= t[i]; word != 0; word &= word - 1 {
			list = append(list, i<<6+bits.TrailingZeros64(word))
		}
	}
	return list
}

// Intersect drops the berths that are not in t.
func (s Set) Intersect(t Set) {
	for i, word := range t[:len(s)] {
		s[i] &= word
	}
}
