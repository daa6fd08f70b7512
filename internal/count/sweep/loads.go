package sweep

import (
	"math/bits"
	"slices"
)

const (
	// Values are kept and added in blocks of this many neighbouring loads,
	// which is what a vector register holds.
	blockSize = 4
	mostLoads = 1 << 14
)

// loads numbers the loads of a fleet, with a digit for each group, so that
// laying a ship adds its group's step. A set of loads has a bit for each.
//
// The tables by group end with an entry for passing, which adds nothing.
type loads struct {
	count, words int
	step         []int      // by group
	room         [][]uint64 // by group: the loads with a ship of it still to lay
}

func newLoads(ships []uint8) *loads {
	l := &loads{count: 1, step: make([]int, len(ships)+1)}
	// The shortest ships take the lowest digit: their number varies most, and so fills blocks best.
	for g, n := range slices.Backward(ships) {
		l.step[g], l.count = l.count, l.count*int(n+1)
	}
	l.words = (l.count + 63) / 64
	for g, step := range l.step {
		room := make([]uint64, l.words)
		for load := range l.count {
			if step == 0 || load/step%int(ships[g]+1) < int(ships[g]) {
				room[load/64] |= 1 << (load % 64)
			}
		}
		l.room = append(l.room, room)
	}
	return l
}

func (l *loads) hasRoom(load, group int) bool { return l.room[group][load/64]>>(load%64)&1 != 0 }

// lay makes after the loads of before with one more ship of a group, and
// reports whether there are any. It leaves the first words, which are always 0.
func (l *loads) lay(after, before []uint64, group int) bool {
	skip, shift := l.step[group]>>6, uint(l.step[group]&63)
	var carry, all uint64
	for i, room := range l.room[group][:len(after)-skip] {
		word := before[i] & room
		after[skip+i], carry = word<<shift|carry, word>>1>>(63-shift)
		all |= word
	}
	return all != 0
}

// lift adds to before the loads of after with one ship of a group fewer, and empties after.
func (l *loads) lift(before, after []uint64, group int) {
	skip, shift := l.step[group]>>6, uint(l.step[group]&63)
	room := l.room[group]
	var carry uint64
	for i := len(after) - 1 - skip; i >= 0; i-- {
		word := after[skip+i]
		before[i] |= (word>>shift | carry) & room[i]
		after[skip+i], carry = 0, word<<1<<(63-shift)
	}
}

func unite(set, other []uint64) {
	for i, word := range other[:len(set)] {
		set[i] |= word
	}
}

// blocksOf returns the first bit of each block in which a word of a set has a load.
func blocksOf(word uint64) uint64 {
	word |= word >> 1
	return (word | word>>2) & 0x1111111111111111
}

// listBlocks writes the first load of each block that a set has a load in, and
// returns the rest of the list.
func listBlocks(list []uint16, set []uint64) []uint16 {
	n := 0
	for i, word := range set {
		for word = blocksOf(word); word != 0; word &= word - 1 {
			list[n] = uint16(i<<6 + bits.TrailingZeros64(word))
			n++
		}
	}
	return list[n:]
}
