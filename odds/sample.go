package odds

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"example.com/battleship/game"
)

func (m *mixture) sample(ctx context.Context, seed uint64) (*Odds, error) {
	if err := m.problems[0].check(ctx); errors.Is(err, game.ErrImpossible) {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(seed, 0))
	parts, totals := make([]chances, len(m.problems)), make([]float64, len(m.problems))
	worst := 0.0
	for i, p := range m.problems {
		const draws = 50_000
		t, path, squares := tally{share: make([]float64, len(p.weight))}, p.path(), 0.0
		laid := make([]int, len(p.rules.Fleet))
		for range draws {
			weight := 1.0
			for depth := range laid {
				n := &path[depth]
				options := p.branches(n)
				if len(options) == 0 {
					weight = 0
					break
				}
				id := options[rng.IntN(len(options))]
				weight *= p.weight[id] * float64(len(options))
				if n.need.Empty() {
					weight /= float64(n.left[p.berths[id].group])
				}
				laid[depth] = id
				p.lay(&path[depth+1], n, id)
			}
			if weight > 0 && path[len(laid)].need.Empty() {
				t.total, squares = t.total+weight, squares+weight*weight
				for _, id := range laid {
					t.share[id] += weight
				}
			}
		}
		if totals[i] = t.total / draws; t.total > 0 {
			parts[i], worst = p.chances(t), max(worst, math.Sqrt(squares)/t.total/2)
		}
	}
	mixed := mix(parts, m.masses(totals))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if mixed == nil {
		return nil, ErrNotFound
	}
	return &Odds{Fleets: m.fleets(totals[0]), StdErr: worst, chances: mixed}, nil
}
