// Package odds turns a position into probabilities: where the ships lie, given
// every answer so far and a prior over layouts. It counts exactly where that
// takes a bounded amount of work, and otherwise samples and states its error.
// It also draws random layouts. It chooses no shots.
package odds

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/battleship/game"
)

var (
	// ErrTooLarge reports a position with too many layouts to go through.
	ErrTooLarge = errors.New("the position is too large to count exactly")
	// ErrNotFound reports that sampling met no layout that fits. One may exist.
	ErrNotFound = errors.New("sampling found no layout that fits these answers, though one may exist")
)

// Options adjust Compute. The zero value asks for uniform odds.
type Options struct {
	Prior Prior
	Exact bool   // count, for some seconds if need be, or fail with ErrTooLarge
	Seed  uint64 // for sampling: the same seed gives the same figures
}

// Odds are the probabilities of a position.
type Odds struct {
	Exact  bool     // whether the figures were counted, not sampled
	Fleets *big.Int // the layouts that fit under the rules, whatever the prior; an estimate unless Exact
	StdErr float64  // the largest standard error among the cells; 0 when Exact

	chances chances
}

// Cell returns the chance that a ship covers c: 1 on a hit and 0 on a miss.
// When Exact, it is exactly 0 if no layout covers c and exactly 1 if all do.
func (o *Odds) Cell(c game.Cell) float64 { return o.chances[c] }

// Ship returns the chance that Rules.Fleet[ship], or a ship of its name, covers c.
func (o *Odds) Ship(ship int, c game.Cell) float64 { return o.chances.ship(ship)[c] }

// Afloat returns the chance that Rules.Fleet[ship] is not yet sunk. Ships of one
// name share alike, so their sum is the number of them expected to be afloat.
func (o *Odds) Afloat(ship int) float64 { return o.chances.ship(ship)[cellSlots] }

// Compute returns the odds of a position. It wraps game.ErrImpossible when it
// has proved that no layout fits, or none to which the prior gives any weight.
// Its other failures are ErrTooLarge, ErrNotFound, the context's error and a
// prior with an invalid weight.
func Compute(ctx context.Context, position *game.Position, options Options) (*Odds, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m, err := newMixture(position, options.Prior)
	if err != nil {
		return nil, err
	}
	odds, err := m.count(ctx, options.Exact)
	if errors.Is(err, ErrTooLarge) && !options.Exact {
		return m.sample(ctx, options.Seed)
	}
	return odds, err
}

var errNoWeight = fmt.Errorf("%w under this prior", game.ErrImpossible)

// A mixture is a position under each part of a prior.
type mixture struct {
	position *game.Position
	// The first problem is the plain one, which gives the number of fleets. It
	// has no scale unless the prior has a uniform part.
	problems []*problem
	scales   []float64
}

func newMixture(position *game.Position, prior Prior) (*mixture, error) {
	if len(prior) == 0 {
		prior = Uniform()
	}
	m := &mixture{position: position}
	for i, part := range slices.Concat(Prior{{}}, prior) {
		plain := part.Weight == nil && part.Touch <= position.Rules().Touch
		switch {
		case !(part.Scale >= 0 && part.Scale <= 1e300) || part.Touch > game.TouchNone:
			return nil, fmt.Errorf("part %d of the prior needs a known touch rule and a scale of 0 to 1e300", i)
		case i > 0 && plain:
			m.scales[0] += part.Scale
		case i == 0 || part.Scale > 0:
			p, err := newProblem(position, part)
			if err != nil {
				return nil, err
			}
			m.problems, m.scales = append(m.problems, p), append(m.scales, part.Scale)
		}
	}
	if slices.Max(m.scales) == 0 {
		return nil, errors.New("every part of the prior has a scale of 0")
	}
	return m, nil
}

// masses returns the weight of each problem's layouts under the prior, given
// their tallies' totals, as a fraction of the largest. They may all be 0.
func (m *mixture) masses(totals []float64) []float64 {
	masses := make([]float64, len(totals))
	for i, p := range m.problems {
		masses[i] = math.Log(m.scales[i]) + math.Log(totals[i]) + math.Log(float64(p.orders)) + p.logScale
	}
	largest := max(slices.Max(masses), -math.MaxFloat64)
	for i := range masses {
		masses[i] = math.Exp(masses[i] - largest)
	}
	return masses
}

// fleets returns the number of layouts, given the plain problem's total.
func (m *mixture) fleets(total float64) *big.Int {
	exact := new(big.Float).SetPrec(128).SetInt64(m.problems[0].orders)
	fleets, _ := exact.Mul(exact, big.NewFloat(max(1, math.Round(total)))).Int(nil)
	return fleets
}

func (m *mixture) count(ctx context.Context, insist bool) (*Odds, error) {
	parts, totals := make([]chances, len(m.problems)), make([]float64, len(m.problems))
	for i, p := range m.problems {
		t, err := p.count(ctx, p.budget(insist))
		if err != nil {
			return nil, err
		}
		if totals[i] = t.total; t.total > 0 {
			parts[i] = p.chances(t)
		} else if i == 0 {
			return nil, game.ErrImpossible
		}
	}
	mixed := mix(parts, m.masses(totals))
	if mixed == nil {
		return nil, errNoWeight
	}
	return &Odds{Exact: true, Fleets: m.fleets(totals[0]), chances: mixed}, nil
}
