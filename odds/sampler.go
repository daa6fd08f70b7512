package odds

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
)

const (
	patience   = 500_000 // berths that packing may try, and tries in which rejection must succeed...
	trialDraws = 4       // ...this often to be relied on
	stirs      = 40_000  // moves of the Markov chain that stands in otherwise
)

// A Sampler draws whole layouts at random, each as often as a Part weighs it.
//
// It lays the ships longest first, each on a berth that is still free. That
// alone would favour layouts that leave little room, so each step goes on only
// with the chance free weight / ceiling, and otherwise starts again. A ceiling
// is the same for every layout, which makes the draw exact.
//
// Where hardly a try in 100,000 succeeds, because the fleet is more crowded than
// any preset's or is dense under very uneven weights, a Markov chain stirs one
// known layout instead. Its draws are legal, but their frequencies are only
// approximate, and a fleet packed too tightly to move always lies the same way.
type Sampler struct {
	steps   []step
	even    bool  // every berth weighs 1
	crowded []int // a layout to stir, if rejection is hopeless
}

// A step lays one ship, the first step the fleet's last. A layout in the making
// is an index into each step's berths.
type step struct {
	berths  []game.Berth
	cells   []game.Cells
	weights []float64
	ceiling float64      // no earlier ships can leave more weight free
	beside  [][]berthSet // by earlier or later step and its berth: the berths here that may lie with it
	all     berthSet
}

type berthSet [8]uint64

// NewSampler returns a sampler for the part, whose Scale plays no role. It
// wraps game.ErrNoRoom if a short search finds no layout.
func NewSampler(rules game.Rules, part Part) (*Sampler, error) {
	rules.Touch = max(rules.Touch, part.Touch)
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	s := &Sampler{even: part.Weight == nil}
	margin := int(rules.Touch / game.TouchNone)
	area := (rules.Rows + margin) * (rules.Columns + margin)
	for i := len(rules.Fleet) - 1; i >= 0; i-- {
		st, ship := step{}, rules.Fleet[i]
		for _, b := range rules.Berths(ship.Length) {
			weight, err := part.weigh(ship, b)
			if err != nil {
				return nil, err
			}
			if n := len(st.berths); weight > 0 {
				st.all[n/64] |= 1 << (n % 64)
				st.berths, st.cells, st.weights = append(st.berths, b), append(st.cells, b.Cells()), append(st.weights, weight)
			}
		}
		// Grown by the margin rightwards and downwards, ships do not overlap. If n
		// places of one direction span r rows and c columns, then r*c >= n, and
		// their grown ships cover at least (sqrt(n) + sqrt(margin*length))^2 cells.
		side := math.Sqrt(float64(area)) - math.Sqrt(float64(margin*ship.Length))
		sorted := slices.Clone(st.weights)
		slices.Sort(sorted)
		for _, w := range sorted[max(0, len(sorted)-min(2, ship.Length)*int(side*side+1e-9)):] {
			st.ceiling += w
		}
		area -= (ship.Length + margin) * (1 + margin)
		s.steps = append(s.steps, st)
	}
	for i := range s.steps {
		s.steps[i].link(s.steps, rules.Touch)
	}
	return s.trial(rules.Fleet)
}

// link fills in beside.
func (st *step) link(steps []step, touch game.Touch) {
	for _, other := range steps {
		sets := make([]berthSet, len(other.berths))
		for k, b := range st.berths {
			zone := b.Zone(touch)
			for j, c := range other.cells {
				if !zone.Meets(c) {
					sets[j][k/64] |= 1 << (k % 64)
				}
			}
		}
		st.beside = append(st.beside, sets)
	}
}

// trial finds out whether the fleet fits, and whether rejection will serve.
func (s *Sampler) trial(fleet []game.Ship) (*Sampler, error) {
	laid, budget := make([]int, len(fleet)), patience
	if s.pack(fleet, laid, 0, &budget) {
		s.crowded = slices.Clone(laid)
	} else if budget >= 0 {
		return nil, game.ErrNoRoom
	}
	rng, draws := rand.New(rand.NewPCG(0, 0)), 0
	for range patience {
		if s.try(rng, laid) {
			s.crowded = slices.Clone(laid)
			if draws++; draws == trialDraws {
				s.crowded = nil
				return s, nil
			}
		}
	}
	if s.crowded == nil {
		return nil, fmt.Errorf("%w, or too tightly to find a way", game.ErrNoRoom)
	}
	return s, nil
}

// free returns the berths of step i that may lie with the other laid ships.
func (s *Sampler) free(i int, laid []int) berthSet {
	st := &s.steps[i]
	free := st.all
	for j, berth := range laid {
		for w := 0; j != i && w*64 < len(st.berths); w++ {
			free[w] &= st.beside[j][berth][w]
		}
	}
	return free
}

// pack completes the layout from step i on by backtracking.
func (s *Sampler) pack(fleet []game.Ship, laid []int, i int, budget *int) bool {
	if i == len(laid) {
		return true
	}
	for w, word := range s.free(i, laid[:i]) {
		for ; word != 0 && *budget >= 0; word &= word - 1 {
			laid[i] = w*64 + bits.TrailingZeros64(word)
			if i > 0 && fleet[len(laid)-1-i] == fleet[len(laid)-i] && laid[i] < laid[i-1] {
				continue // twins in one order suffice
			}
			if *budget--; s.pack(fleet, laid, i+1, budget) {
				return true
			}
		}
	}
	return false
}

// pick returns a free berth with the chance weight / ceiling, or else -1.
func (s *Sampler) pick(rng *rand.Rand, i int, laid []int) int {
	st := &s.steps[i]
	at := rng.Float64() * st.ceiling
	for w, word := range s.free(i, laid) {
		if n := float64(bits.OnesCount64(word)); s.even && at >= n {
			at -= n
			continue
		}
		for ; word != 0; word &= word - 1 {
			berth := w*64 + bits.TrailingZeros64(word)
			if at -= st.weights[berth]; at < 0 {
				return berth
			}
		}
	}
	return -1
}

func (s *Sampler) try(rng *rand.Rand, laid []int) bool {
	for i := range laid {
		if laid[i] = s.pick(rng, i, laid[:i]); laid[i] < 0 {
			return false
		}
	}
	return true
}

// Draw returns a layout. It is safe for concurrent use, each caller with its own rng.
func (s *Sampler) Draw(rng *rand.Rand) game.Layout {
	n := len(s.steps)
	laid, layout := make([]int, n), make(game.Layout, n)
	done := copy(laid, s.crowded) > 0
	for i := 0; done && i < stirs; i++ {
		if berth := s.pick(rng, i%n, laid); berth >= 0 {
			laid[i%n] = berth
		}
	}
	for !done {
		done = s.try(rng, laid)
	}
	for i, st := range s.steps {
		layout[n-1-i] = st.berths[laid[i]]
	}
	return layout
}
