package odds

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

var errNoWeight = fmt.Errorf("%w under this prior", game.ErrImpossible)

// A mixture is a position under each part of a prior.
type mixture struct {
	// The first problem is the plain one, which gives the number of fleets. It
	// has no scale unless the prior has a uniform part.
	problems []*problem
	scales   []float64
}

func newMixture(position *game.Position, prior Prior) (*mixture, error) {
	if len(prior) == 0 {
		prior = Uniform()
	}
	if err := berths.CheckParts(prior); err != nil {
		return nil, err
	}
	m := &mixture{}
	for i, part := range slices.Concat(Prior{{}}, prior) {
		plain := part.Weight == nil && part.Touch <= position.Rules().Touch
		switch {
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
	return m, nil
}

// shares returns each problem's share of the posterior, given their tallies'
// totals, and the logarithm of the weight of all layouts. The shares may all be 0.
func (m *mixture) shares(totals []float64) (shares []float64, logWeight float64) {
	shares = make([]float64, len(totals))
	for i, p := range m.problems {
		shares[i] = math.Log(m.scales[i]) + math.Log(totals[i]) + math.Log(float64(p.Orders)) + p.LogScale
	}
	largest, sum := max(slices.Max(shares), -math.MaxFloat64), 0.0
	for i := range shares {
		shares[i] = math.Exp(shares[i] - largest)
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= max(sum, 1)
	}
	return shares, largest + math.Log(sum)
}

// fleets returns the number of layouts, given that of the plain problem's groups.
func (m *mixture) fleets(layouts *big.Int) *big.Int {
	return new(big.Int).Mul(layouts, big.NewInt(m.problems[0].Orders))
}

// wholeNumber rounds a total that some layout went into.
func wholeNumber(total float64) *big.Int {
	n, _ := big.NewFloat(max(1, math.Round(total))).Int(nil)
	return n
}

// A solution is the exact figures of one problem.
type solution struct {
	chances chances // nil if no layout fits
	total   float64
	layouts *big.Int // total to the last digit, if every weight is 1
}

// count returns exact odds, or ErrTooLarge.
func (m *mixture) count(ctx context.Context, d dispatcher) (*answer, error) {
	defer d.close()
	plain, err := d.solve(ctx, m.problems[0], nil)
	if err != nil {
		return nil, err
	}
	if plain.total == 0 {
		return nil, game.ErrImpossible
	}
	parts, totals := []chances{plain.chances}, []float64{plain.total}
	for _, p := range m.problems[1:] {
		whole := plain.chances
		if p.Pruned || p.Rules.Touch != m.problems[0].Rules.Touch {
			whole = nil
		}
		s, err := d.solve(ctx, p, whole)
		if err != nil {
			return nil, err
		}
		parts, totals = append(parts, s.chances), append(totals, s.total)
	}
	shares, logWeight := m.shares(totals)
	mixed := mix(parts, shares)
	if mixed == nil {
		return nil, errNoWeight
	}
	odds := &Odds{Exact: true, Fleets: m.fleets(plain.layouts), chances: mixed}
	return &answer{Odds: odds, problems: m.problems, shares: shares, logWeight: logWeight, counted: dispatcher{allowance: d.allowance}}, nil
}

// solve counts a problem. Sums of weights leave a residue where the truth is 0
// or 1, so those figures come from a count of the same layouts in whole numbers.
// The caller passes its chances if it has them.
func (d *dispatcher) solve(ctx context.Context, p *problem, whole chances) (solution, error) {
	if !p.Even && whole == nil {
		s, err := d.solve(ctx, p.unweighted(), nil)
		if whole = s.chances; whole == nil {
			return s, err
		}
	}
	f := p.fold()
	t, err := d.tally(ctx, f.problem)
	if err == nil && f.mirrors != nil && f.unfold(p, t) >= 1<<53 && p.Even {
		t, err = d.tally(ctx, p) // for the last digits
	}
	switch {
	case err != nil || p.Even && t.total == 0:
		return solution{}, err
	case t.total < 1e-290:
		return solution{}, errors.New("the prior gives every layout that fits too small a weight to compute with")
	}
	s := solution{p.chances(t), t.total, wholeNumber(t.total)}
	if p.Even {
		if t.total >= 1<<53 { // which only a sweep reports
			s.layouts, err = d.swept.recount(ctx, t.total, s.chances)
		}
		return s, err
	}
	for i, chance := range whole {
		if chance == 0 || chance == 1 {
			s.chances[i] = chance
		} else {
			s.chances[i] = max(s.chances[i], leastChance)
		}
	}
	return s, nil
}

// leastChance keeps what is possible above 0, whatever the rounding.
const leastChance = 1e-300
