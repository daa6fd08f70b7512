package odds

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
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
// any preset's or is dense under very uneven weights, a Markov chain stirs one of
// some known layouts instead. Its draws are legal, but their frequencies are only
// approximate, and a fleet packed too tightly to move lies in only those ways.
type Sampler struct {
	tree    *berths.Tree
	steps   []step
	crowded []game.Layout // to stir, if rejection is hopeless
}

// A step lays one ship, the first step the fleet's last. A layout in the making
// is a berth of the tree for each step.
type step struct {
	group   int
	ceiling float64 // no earlier ships can leave more weight free
}

// NewSampler returns a sampler for the part, whose Scale plays no role. It
// wraps game.ErrNoRoom if a short search finds no layout.
func NewSampler(rules game.Rules, part Part) (*Sampler, error) {
	rules.Touch = max(rules.Touch, part.Touch)
	start, err := game.NewPosition(rules)
	if err != nil {
		return nil, err
	}
	t, err := berths.NewTree(start, part)
	if err != nil {
		return nil, err
	}
	for _, id := range t.Open.AppendTo(nil, 0) {
		t.Clashes(id) // now, so that concurrent draws only read the tree
	}
	s := &Sampler{tree: t, steps: make([]step, len(rules.Fleet))}
	for g, group := range t.Groups {
		for _, ship := range group.Ships {
			s.steps[len(s.steps)-1-ship].group = g
		}
	}
	margin := int(rules.Touch / game.TouchNone)
	area := (rules.Rows + margin) * (rules.Columns + margin)
	for i := range s.steps {
		st := &s.steps[i]
		length, sorted := t.Groups[st.group].Length, slices.Clone(t.Weight[st.group*t.Span():][:t.Span()])
		slices.Sort(sorted)
		// Grown by the margin rightwards and downwards, ships do not overlap. If n
		// places of one direction span r rows and c columns, then r*c >= n, and
		// their grown ships cover at least (sqrt(n) + sqrt(margin*length))^2 cells.
		side := math.Sqrt(float64(area)) - math.Sqrt(float64(margin*length))
		for _, w := range sorted[max(0, len(sorted)-min(2, length)*int(side*side+1e-9)):] {
			st.ceiling += w
		}
		area -= (length + margin) * (1 + margin)
	}
	return s.trial(start, part)
}

// trial finds out whether the fleet fits, and whether rejection will serve.
func (s *Sampler) trial(start *game.Position, part Part) (*Sampler, error) {
	packed, outcome := s.tree.NewWalker().Find(game.Cells{}, patience)
	if outcome == berths.Exhausted {
		return nil, game.ErrNoRoom
	}
	laid := make([]int, len(s.steps))
	rng, draws := rand.New(rand.NewPCG(0, 0)), 0
	for range patience {
		if s.try(rng, laid) {
			if packed, draws = s.layout(laid), draws+1; draws == trialDraws {
				return s, nil
			}
		}
	}
	if s.crowded = variousLayouts(start, part); s.crowded == nil && packed != nil {
		s.crowded = append(s.crowded, packed)
	}
	if s.crowded == nil {
		return nil, fmt.Errorf("%w, or too tightly to find a way", game.ErrNoRoom)
	}
	return s, nil
}

// free fills an empty set with the berths of step i that may lie with the other laid ships.
func (s *Sampler) free(free berths.Set, i int, laid []int) berths.Set {
	t, g := s.tree, s.steps[i].group
	free = append(free, t.Of(g, t.Open)...)
	for j, id := range laid {
		if j != i {
			free.Difference(free, t.Of(g, t.Clashes(id)))
		}
	}
	return free
}

// pick returns a free berth with the chance weight / ceiling, or else -1.
func (s *Sampler) pick(rng *rand.Rand, i int, free berths.Set) int {
	at, first := rng.Float64()*s.steps[i].ceiling, s.steps[i].group*s.tree.Span()
	for w, word := range free {
		if n := float64(bits.OnesCount64(word)); s.tree.Even && at >= n {
			at -= n
			continue
		}
		for ; word != 0; word &= word - 1 {
			berth := first + w*64 + bits.TrailingZeros64(word)
			if at -= s.tree.Weight[berth]; at < 0 {
				return berth
			}
		}
	}
	return -1
}

func (s *Sampler) try(rng *rand.Rand, laid []int) bool {
	var room [berths.GroupWords]uint64
	var free berths.Set
	for i, st := range s.steps {
		if i > 0 && st.group == s.steps[i-1].group {
			free.Difference(free, s.tree.Of(st.group, s.tree.Clashes(laid[i-1])))
		} else {
			free = s.free(room[:0], i, laid[:i])
		}
		if laid[i] = s.pick(rng, i, free); laid[i] < 0 {
			return false
		}
	}
	return true
}

// Draw returns a layout. It is safe for concurrent use, each caller with its own rng.
func (s *Sampler) Draw(rng *rand.Rand) game.Layout {
	n := len(s.steps)
	laid, done := make([]int, n), s.crowded != nil
	if done {
		for ship, berth := range s.crowded[rng.IntN(len(s.crowded))] {
			laid[n-1-ship] = s.tree.Number(s.steps[n-1-ship].group, berth)
		}
	}
	var room [berths.GroupWords]uint64
	for i := 0; done && i < stirs; i++ {
		if berth := s.pick(rng, i%n, s.free(room[:0], i%n, laid)); berth >= 0 {
			laid[i%n] = berth
		}
	}
	for !done {
		done = s.try(rng, laid)
	}
	return s.layout(laid)
}

func (s *Sampler) layout(laid []int) game.Layout {
	layout := make(game.Layout, len(laid))
	for i, id := range laid {
		layout[len(laid)-1-i] = s.tree.Berths[id].Berth
	}
	return layout
}
