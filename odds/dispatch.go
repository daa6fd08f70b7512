package odds

import (
	"context"
	"errors"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/sweep"
)

// An allowance is what one attempt at a position may spend. Work is about
// nanoseconds, but is never read off the clock, so that a position is treated
// alike on every machine.
type allowance struct {
	count      float64 // the forecast work up to which a part of the prior is counted
	giveUp     float64 // and the work done: forecasts fall short, and work half done is worth finishing
	bytes      int     // for a sweep
	sample     float64 // the work of sampling, for all parts together
	population int
}

var (
	quick = allowance{count: 6e7, giveUp: 1.2e8, bytes: 32 << 20, sample: 8e7, population: 200}
	usual = allowance{count: 6e8, giveUp: 1.2e9, bytes: 160 << 20, sample: 8e8, population: 500}
	// These two are shared among the parts.
	rescue    = allowance{count: 3e9, giveUp: 6e9, bytes: 320 << 20, sample: 2e9, population: 8000}
	exactOnly = allowance{count: 8e9, giveUp: 16e9, bytes: 512 << 20}
)

// sharedBy leaves each part no less than the usual.
func (a allowance) sharedBy(parts int) allowance {
	a.count, a.giveUp = max(a.count/float64(parts), usual.count), max(a.giveUp/float64(parts), usual.giveUp)
	return a
}

const (
	// A usual attempt that ends this far from its tolerance is followed by a rescue.
	rescueBeyond = 0.005
	// A sweep forecast to be this cheap is not worth a forecast of the tree.
	cheapSweep = 1e6
)

// An answer is the odds of a position, and what they came from.
type answer struct {
	*Odds
	problems  []*problem
	shares    []float64  // of the posterior, by problem
	logWeight float64    // of all the layouts that fit, under the prior
	counted   dispatcher // if Exact
	surveys   []*survey  // if not
}

// ask counts a position if the options allow the work, and otherwise samples it.
func ask(ctx context.Context, position *game.Position, options Options) (*answer, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m, err := newMixture(position, options.Prior)
	if err != nil {
		return nil, err
	}
	rng, tolerance := rand.New(rand.NewPCG(options.Seed, 0)), leastTolerance
	if options.Tolerance > tolerance {
		tolerance = options.Tolerance
	}
	attempt := func(a allowance) (*answer, error) {
		counted, err := m.count(ctx, dispatcher{allowance: a})
		if options.Exact || !errors.Is(err, ErrTooLarge) {
			return counted, err
		}
		return m.sample(ctx, rng, a, tolerance)
	}
	switch {
	case options.Exact:
		return attempt(exactOnly.sharedBy(len(m.problems)))
	case options.Quick:
		return attempt(quick)
	}
	a, err := attempt(usual)
	if errors.Is(err, ErrNotFound) || err == nil && a.rough(tolerance) {
		if better, err := attempt(rescue.sharedBy(len(m.problems))); !errors.Is(err, ErrNotFound) {
			return better, err
		}
	}
	return a, err
}

func (o *Odds) rough(tolerance float64) bool {
	fleets, _ := o.Fleets.Float64()
	return max(o.StdErr, o.FleetsStdErr/fleets/fleetsSlack) > tolerance+rescueBeyond
}

// small reports whether the tree is sure to count the problem in good time.
func (p *problem) small() bool {
	return len(p.Rules.Fleet) <= 5 && p.Rules.Rows*p.Rules.Columns <= 100
}

// A dispatcher counts each problem of a position by the method that is forecast
// to take less work, and then by the other if that one runs out.
type dispatcher struct {
	allowance
	swept *swept // the graph of the last problem, if that was swept: the next may have the same
}

// close gives up the graph. The dispatcher may be used again.
func (d *dispatcher) close() {
	if d.swept != nil {
		d.swept.graph.Release()
		d.swept = nil
	}
}

// tally returns the exact tally, or ErrTooLarge.
func (d *dispatcher) tally(ctx context.Context, p *problem) (tally, error) {
	if d.swept != nil && d.swept.serves(p) {
		return d.swept.tally(ctx, p)
	}
	d.close()
	c, tree := newCounter(ctx, p), d.allowance
	if p.small() {
		// Only under the corners rule does the tree leave a sweep anything to gain.
		if tree = exactOnly; p.Rules.Touch != game.TouchCorners {
			return c.count(tree.giveUp)
		}
	}
	s, forecast := newSwept(p), cheapSweep // the tree's
	if s.Work >= cheapSweep {
		forecast = c.forecast()
	}
	methods := [2]struct {
		forecast, most float64
		count          func() (tally, error)
	}{
		{forecast, tree.count, func() (tally, error) { return c.count(tree.giveUp) }},
		{s.Work, d.count, func() (tally, error) { return d.sweep(ctx, s, p) }},
	}
	if s.Work < forecast {
		methods[0], methods[1] = methods[1], methods[0]
	}
	for _, m := range methods {
		if m.forecast <= m.most {
			if t, err := m.count(); !errors.Is(err, ErrTooLarge) {
				return t, err
			}
		}
	}
	return tally{}, ErrTooLarge
}

func (d *dispatcher) sweep(ctx context.Context, s *swept, p *problem) (t tally, err error) {
	if s.graph, err = s.Build(ctx, sweep.Budget{Work: d.giveUp, Bytes: d.bytes}); err != nil {
		return t, err
	}
	d.swept = s
	return s.tally(ctx, p)
}
