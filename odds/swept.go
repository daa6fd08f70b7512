package odds

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/sweep"
)

// A swept problem is one handed to package sweep, which sees only the ships that are not forced.
type swept struct {
	*sweep.Plan
	graph  *sweep.Graph // nil until it is built
	tree   *berths.Tree
	forced []int
}

func newSwept(p *problem) *swept {
	root, forced := p.settle()
	return &swept{Plan: sweep.NewPlan(p.Tree, &root), tree: p.Tree, forced: forced}
}

// serves reports whether a problem has the same layouts, whatever their weights.
func (s *swept) serves(p *problem) bool {
	return s.tree.Rules.Touch == p.Rules.Touch && slices.Equal(s.tree.Open, p.Open) &&
		slices.EqualFunc(s.tree.Groups, p.Groups, func(a, b berths.Group) bool { return slices.Equal(a.Ships, b.Ships) })
}

// tally weighs the graph for a problem that it serves.
func (s *swept) tally(ctx context.Context, p *problem) (tally, error) {
	total, shares, err := s.graph.Weigh(ctx, p.Weight)
	if err != nil {
		return tally{}, err
	}
	fixed := p.weigh(s.forced)
	for id := range shares {
		shares[id] *= fixed
	}
	for _, id := range s.forced {
		shares[id] = fixed * total
	}
	return tally{fixed * total, shares}, nil
}

// recount returns the number of layouts whose tally has been rounded, and sets
// the chance of each cell that they all cover to exactly 1.
func (s *swept) recount(ctx context.Context, total float64, c chances) (*big.Int, error) {
	layouts, certain, err := s.graph.Count(ctx, total)
	for _, cell := range certain.List() {
		c[cell] = 1
	}
	return layouts, err
}

// drawer draws from the problem that was last tallied.
func (s *swept) drawer(p *problem) drawer {
	draw := s.graph.Drawer(p.Weight)
	return func(rng *rand.Rand) []int { return append(draw(rng), s.forced...) }
}
