package odds

import (
	"math/bits"
	"math/rand/v2"

	"example.com/battleship/internal/count/berths"
)

const ticketBits = 6

// A lottery draws one of a group's berths that are still live. Each holds from 1
// to 63 tickets, and each bit of those numbers is a set, so a few popcounts find
// how many tickets are in play.
type lottery struct {
	all     berths.Set
	bits    [ticketBits][berths.GroupWords]uint64
	tickets []uint8
}

// newLottery shares out tickets by appeal.
func newLottery(all berths.Set, appeal []float32) *lottery {
	l, ids := &lottery{all: all, tickets: make([]uint8, 64*len(all))}, all.AppendTo(nil, 0)
	var most float32
	for _, id := range ids {
		most = max(most, appeal[id])
	}
	for _, id := range ids {
		l.tickets[id] = max(1, uint8(appeal[id]/most*(1<<ticketBits-1)+0.5))
		for bit := range l.bits {
			l.bits[bit][id/64] |= uint64(l.tickets[id]>>bit&1) << (id % 64)
		}
	}
	return l
}

// draw returns a live berth and 1 over its chance, or 0 for that if there is none.
func (l *lottery) draw(rng *rand.Rand, live berths.Set) (id int, inverse float64) {
	var running [berths.GroupWords + 1]int
	b := &l.bits
	for i, word := range live {
		running[i+1] = running[i] + bits.OnesCount64(word&b[0][i]) + bits.OnesCount64(word&b[1][i])<<1 +
			bits.OnesCount64(word&b[2][i])<<2 + bits.OnesCount64(word&b[3][i])<<3 +
			bits.OnesCount64(word&b[4][i])<<4 + bits.OnesCount64(word&b[5][i])<<5
	}
	sum := running[len(live)]
	if sum == 0 {
		return 0, 0
	}
	ticket, i := rng.IntN(sum), 0
	for running[i+1] <= ticket {
		i++
	}
	ticket -= running[i]
	for word := live[i]; ticket >= 0; word &= word - 1 {
		id = i<<6 + bits.TrailingZeros64(word)
		ticket -= int(l.tickets[id])
	}
	return id, float64(sum) / float64(l.tickets[id])
}
