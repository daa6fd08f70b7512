package series

import (
	"math"
	"math/bits"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/series/planes"
)

// MaxHits is the most hits that Sum should be left to cover. With more, its terms grow too large.
const MaxHits = 6

// While the weight without clashes stays below this, no whole number in the formula passes 2^53.
const surelyWhole = 1 << 45

// Sum adds factor times each berth's share of the node's layouts to share, and
// returns their weight. Gross is the size of the terms that cancel in that, or
// +Inf if whole numbers may have been rounded.
//
// The formula knows nothing of hits. But let a berth weigh x times as much for
// each of the k hits that it covers. No hit is covered twice, so the weight of all
// layouts is a polynomial in x, and that of those which cover every hit is its
// coefficient of x^k: the k-th difference of k+1 runs, divided by k!.
func (s *Series) Sum(n *berths.Node, factor float64, share []float64) (total, gross float64) {
	t, memory := s.tree, s.fleet(n).program().Borrow()
	defer memory.Return()
	// The formula tells twins apart, and the tree does not.
	groups, orders := make([]int, 0, MaxShips), 1.0
	for g := range t.Groups {
		if n.Left[g] > 0 {
			groups = append(groups, g)
		}
		for i := range n.Left[g] {
			orders *= float64(i + 1)
		}
	}
	// Whole numbers stay exact while they are small. Other weights lose fewest
	// digits if x makes a ship on each hit about as likely as none.
	step := 4.0
	if t.Even {
		step = 1
	}
	hits, coefficient, divisor := n.Need.Len(), 1.0, 1.0
	for j := hits; j >= 0; j-- {
		for kind, g := range groups {
			s.load(memory, kind, g, n, step*float64(j-hits/2))
		}
		memory.Run(s.kernel)
		apart := coefficient // as if no berths clashed
		for kind, g := range groups {
			for range n.Left[g] {
				apart *= memory.Output(2*len(groups) + kind)[0]
			}
			for d := range 2 {
				addScaled(s.shares[g*t.Span()+d*t.Area:], coefficient, memory.Output(2*kind+d))
			}
		}
		total, gross = total+float64(coefficient*memory.Output(3 * len(groups))[0]), gross+math.Abs(apart)
		if j > 0 {
			coefficient, divisor = -coefficient*float64(j)/float64(hits-j+1), divisor*float64(j)*step
		}
	}
	for _, g := range groups {
		others, first := orders/float64(n.Left[g])*divisor, g*t.Span()
		for i, word := range t.Of(g, n.Live) {
			for ; word != 0; word &= word - 1 {
				id := first + i<<6 + bits.TrailingZeros64(word)
				share[id] += float64(factor * (s.shares[id] / others))
				s.shares[id] = 0
			}
		}
	}
	if t.Even && gross >= surelyWhole {
		gross = math.Inf(1)
	}
	return total / (orders * divisor), gross / (orders * divisor)
}

func addScaled(sums []float64, factor float64, terms []float64) {
	sums = sums[:len(terms)]
	for i, term := range terms {
		sums[i] += float64(factor * term)
	}
}

// load fills a kind's inputs with the weights of a group's live berths, each times
// x for every needed cell that it covers.
func (s *Series) load(memory *planes.Memory, kind, g int, n *berths.Node, x float64) {
	t := s.tree
	inputs, live := [game.Directions][]float64{memory.Input(2 * kind), memory.Input(2*kind + 1)}, t.Of(g, n.Live)
	copy(inputs[game.Across], t.Weight[g*t.Span():])
	copy(inputs[game.Down], t.Weight[g*t.Span()+t.Area:])
	scale := func(i int, berths uint64, factor float64) {
		for ; berths != 0; berths &= berths - 1 {
			if id := i<<6 + bits.TrailingZeros64(berths); id < t.Area {
				inputs[game.Across][id] *= factor
			} else {
				inputs[game.Down][id-t.Area] *= factor
			}
		}
	}
	for i, open := range t.Of(g, t.Open) {
		scale(i, open&^live[i], 0)
	}
	for rest := n.Need; !rest.Empty(); rest = rest.Without(rest.First()) {
		for i, over := range t.Of(g, t.Over(rest.First())) {
			scale(i, over&live[i], x)
		}
	}
}
