package odds

import "math/bits"

// A set holds berths by their number in a problem, one bit each. The sets in
// one operation are equally long.
type set []uint64

func (s set) add(id int)    { s[id>>6] |= 1 << (id & 63) }
func (s set) remove(id int) { s[id>>6] &^= 1 << (id & 63) }

func (s set) len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// shared returns the number of berths in both sets.
func (s set) shared(t set) (n int) {
	t = t[:len(s)]
	for i, word := range s {
		n += bits.OnesCount64(word & t[i])
	}
	return n
}

// difference makes s the berths of a that are not in b.
func (s set) difference(a, b set) {
	a, b = a[:len(s)], b[:len(s)]
	for i := range s {
		s[i] = a[i] &^ b[i]
	}
}

// appendTo appends base + each member, in increasing order.
func (s set) appendTo(list []int, base int) []int {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, base+i<<6+bits.TrailingZeros64(word))
		}
	}
	return list
}

// appendShared appends the berths in both sets, in increasing order.
func (s set) appendShared(list []int, t set) []int {
	t = t[:len(s)]
	for i, word := range s {
		for word &= t[i]; word != 0; word &= word - 1 {
			list = append(list, i<<6+bits.TrailingZeros64(word))
		}
	}
	return list
}

// intersect drops the berths that are not in t.
func (s set) intersect(t set) {
	for i, word := range t[:len(s)] {
		s[i] &= word
	}
}
