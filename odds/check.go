package odds

import (
	"context"
	"math/rand/v2"

	"example.com/battleship/game"
)

const (
	firstSearch = 5000 // nodes, enough for all but a few positions
	restarts    = 50   // further searches of as many nodes, in random order
)

// Check returns nil if some layout fits the position, game.ErrImpossible if it
// is proved that none does, and ErrTooLarge if it can tell neither within a
// fixed amount of work. It usually takes a small fraction of Compute's time.
func Check(ctx context.Context, position *game.Position) error {
	p, err := newProblem(position, Part{})
	if err != nil {
		return err
	}
	return p.check(ctx)
}

func (p *problem) check(ctx context.Context) error {
	s := search{problem: p}
	for range 1 + restarts {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.nodes = firstSearch
		if s.find(p.path()) {
			return nil
		}
		if s.nodes >= 0 {
			return game.ErrImpossible
		}
		if s.rng == nil {
			s.rng = rand.New(rand.NewPCG(0, 0))
		}
	}
	t, err := p.count(ctx, usualBudget)
	if err == nil && t.total == 0 {
		return game.ErrImpossible
	}
	return err
}

// A search looks for one layout by backtracking.
type search struct {
	*problem
	nodes int        // left to visit; negative once it has given up
	rng   *rand.Rand // nil for reading order, which packs ships tightly
}

func (s *search) find(path []node) bool {
	n := &path[0]
	if n.ships == 0 {
		return n.need.Empty()
	}
	options := s.branches(n)
	if s.rng != nil {
		s.rng.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	}
	for _, id := range options {
		if s.nodes--; s.nodes < 0 {
			return false
		}
		if s.lay(&path[1], n, id); s.find(path[1:]) {
			return true
		}
		n.live.remove(id)
	}
	return false
}
