package odds

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
)

// Draw returns n random layouts that fit a position, each as often as the prior
// weighs it. The same Seed gives the same layouts. It fails as Compute does, and
// takes about twice as long before the first layout.
//
// It reports exact where Compute would. The draws are then independent, with
// exactly the right frequencies. Otherwise they still fit, but their frequencies
// are only as right as Compute's estimates, and a few may resemble each other.
func Draw(ctx context.Context, position *game.Position, n int, options Options) (layouts []game.Layout, exact bool, err error) {
	if n < 0 {
		return nil, false, fmt.Errorf("cannot draw %d layouts", n)
	}
	a, err := ask(ctx, position, options)
	if err != nil {
		return nil, false, err
	}
	defer a.counted.close()
	rng, wanted := rand.New(rand.NewPCG(options.Seed, 1)), make([]int, len(a.problems))
	for range n {
		wanted[pick(rng, a.shares)]++
	}
	for i, p := range a.problems {
		if wanted[i] == 0 {
			continue
		}
		draw, err := a.drawer(ctx, i, p)
		for end := len(layouts) + wanted[i]; err == nil && len(layouts) < end; err = ctx.Err() {
			if laid := draw(rng); laid != nil {
				layouts = append(layouts, p.assign(rng, laid))
			}
		}
		if err != nil {
			return nil, false, err
		}
	}
	rng.Shuffle(n, func(i, j int) { layouts[i], layouts[j] = layouts[j], layouts[i] })
	return layouts, a.Exact, nil
}

// variousLayouts returns some for a Sampler that can lay none itself, or else nil.
// It takes more than the quick allowance only if that finds hardly any that differ.
func variousLayouts(start *game.Position, part Part) []game.Layout {
	const wanted, enough = 200, 20
	part.Scale = 1
	layouts, exact, _ := Draw(context.Background(), start, wanted, Options{Prior: Prior{part}, Quick: true})
	seen := map[game.Cells]bool{}
	for _, layout := range layouts {
		var origins game.Cells // the ships' cells would not tell full boards apart
		for _, b := range layout {
			origins = origins.With(b.Origin)
		}
		seen[origins] = true
	}
	if !exact && 0 < len(seen) && len(seen) < enough {
		if more, _, err := Draw(context.Background(), start, wanted, Options{Prior: Prior{part}}); err == nil {
			return more
		}
	}
	return layouts
}

// A drawer returns the berths of a random layout, or nil if it must be asked again.
type drawer func(*rand.Rand) []int

// drawer draws from a problem by the method that gave its odds.
func (a *answer) drawer(ctx context.Context, i int, p *problem) (drawer, error) {
	if !a.Exact {
		return a.surveys[i].drawer(), nil
	}
	f := p.fold()
	t, err := a.counted.tally(ctx, f.problem)
	if err != nil {
		return nil, err
	}
	draw := newCounter(ctx, f.problem).drawer(t)
	if a.counted.swept != nil {
		draw = a.counted.swept.drawer(f.problem)
	}
	return func(rng *rand.Rand) []int { return f.turn(rng, draw(rng)) }, nil
}

// drawer lays one ship by its share of the layouts, and counts the rest anew for the next.
func (c *counter) drawer(whole tally) drawer {
	path := c.Path()
	return func(rng *rand.Rand) (laid []int) {
		for t := whole; path[len(laid)].Ships > 0; {
			n := &path[len(laid)]
			if len(laid) > 0 {
				var err error
				if t, err = c.countFrom(n, math.Inf(1)); err != nil {
					return nil
				}
			}
			options := c.Branches(n)
			shares := make([]float64, len(options))
			for i, id := range options {
				shares[i] = t.share[id]
			}
			// Rounding can leave a trace of a share to a berth that leads nowhere.
			chosen := pick(rng, shares)
			if chosen < 0 {
				return nil
			}
			laid = append(laid, options[chosen])
			c.Lay(&path[len(laid)], n, options[chosen])
		}
		if !path[len(laid)].Need.Empty() {
			return nil
		}
		return laid
	}
}

// A round of the mean total yields a layout for this many of its drafts.
const draftsPerDraw = 50

// drawer takes layouts from new rounds, in proportion to their weights.
func (s *survey) drawer() drawer {
	var ready [][]int
	each := s.mean() * draftsPerDraw / float64(s.size)
	return func(rng *rand.Rand) (laid []int) {
		if last := len(ready) - 1; last >= 0 {
			laid, ready = ready[last], ready[:last]
			return laid
		}
		s.grow()
		owed := rng.Float64()
		for i := range s.drafts {
			laid, weight := s.layout(nil, &s.drafts[i])
			for owed += weight / each; owed >= 1; owed-- {
				ready = append(ready, slices.Clone(laid))
			}
		}
		rng.Shuffle(len(ready), func(i, j int) { ready[i], ready[j] = ready[j], ready[i] })
		return nil
	}
}

// pick returns an index by its weight, or -1 if none has any.
func pick(rng *rand.Rand, weights []float64) int {
	chosen, sum := -1, 0.0
	for i, weight := range weights {
		if weight > 0 {
			if sum += weight; rng.Float64()*sum <= weight {
				chosen = i
			}
		}
	}
	return chosen
}

// assign deals each group's berths out to its ships, which may differ in name.
func (p *problem) assign(rng *rand.Rand, laid []int) game.Layout {
	rng.Shuffle(len(laid), func(i, j int) { laid[i], laid[j] = laid[j], laid[i] })
	layout := make(game.Layout, len(laid))
	var dealt [game.MaxShips]int
	for _, id := range laid {
		b := p.Berths[id]
		layout[p.Groups[b.Group].Ships[dealt[b.Group]]] = b.Berth
		dealt[b.Group]++
	}
	return layout
}
