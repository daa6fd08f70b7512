// Package estimate gives approximate odds in a few microseconds, for play.
//
// It lays ships over the hits exactly, and corrects for the clashes among the
// rest pair by pair. With the classic fleet a cell's chance is typically within
// a percent of the truth; with dense fleets it is rougher. Its figures guide
// the engine and are never shown to a user.
package estimate

import (
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A Model is a table of berths, with what else does not depend on the shots. It
// never changes, so any number of Estimators may share it.
type Model struct {
	*berths.Table
	// Bias, if not nil, scales the weight of each free berth, whichever ship's it is.
	// Near are the cells that are hit or next to a hit.
	Bias func(b *berths.Entry, near game.Cells) float64

	shapes  []shape                // by entry
	choices [game.MaxShips]float64 // by ship: itself and its later twins, any of which it may stand for
	asLast  [game.MaxShips]bool    // whether it has the berths and weights of the ship before it
}

// NewModel returns the model of valid rules, or what is wrong with the prior.
func NewModel[P ~berths.Part](rules game.Rules, parts ...P) (*Model, error) {
	table, err := berths.NewTable(rules, parts...)
	if err != nil {
		return nil, err
	}
	var m Model
	for ship, entries := range table.Ships {
		for i := range entries {
			m.shapes = append(m.shapes, newShape(rules, entries[i].Berth))
		}
		for twin := ship; twin >= 0; twin = table.Twin[twin] {
			m.choices[twin]++
		}
	}
	return m.of(table), nil
}

// of returns the model of another table of the same rules.
func (m Model) of(table *berths.Table) *Model {
	m.Table, m.Bias = table, nil
	for ship, entries := range table.Ships {
		m.asLast[ship] = ship > 0 && slices.EqualFunc(entries, table.Ships[ship-1], func(a, b berths.Entry) bool {
			return a.Berth == b.Berth && slices.Equal(a.Weights, b.Weights)
		})
	}
	return &m
}

// Estimate returns the estimate of one position under another prior, or what is
// wrong with that.
func (m *Model) Estimate(position *game.Position, parts ...berths.Part) (*Estimator, error) {
	table, err := m.With(parts...)
	if err != nil {
		return nil, err
	}
	e := m.of(table).NewEstimator()
	e.Estimate(position)
	return e, nil
}

// Scaled turns each part's Scale from its share of a prior into the factor that
// gives it about that share, or into 0 if none of its layouts seems to fit.
func (m *Model) Scaled(shares []berths.Part) ([]berths.Part, error) {
	start, err := game.NewPosition(m.Rules)
	if err != nil {
		return nil, err
	}
	parts := slices.Clone(shares)
	for i := range parts {
		parts[i].Scale = 1
	}
	e, err := m.Estimate(start, parts...)
	if err != nil {
		return nil, err
	}
	for i, weight := range e.Parts {
		if parts[i].Scale = 0; weight > 0 {
			parts[i].Scale = shares[i].Scale / weight
		}
	}
	return parts, nil
}

// WithShares is Scaled without the parts that do not fit. If none is left, as
// under invalid rules, the prior is uniform.
func WithShares[P ~berths.Part](rules game.Rules, shares []P) []P {
	var parts []berths.Part
	if rules.Validate() == nil {
		m, _ := NewModel(rules, berths.Part{Scale: 1})
		parts, _ = m.Scaled(berths.Convert[berths.Part](shares))
	}
	if parts = slices.DeleteFunc(parts, func(p berths.Part) bool { return p.Scale == 0 }); len(parts) == 0 {
		return []P{{Scale: 1}}
	}
	return berths.Convert[P](parts)
}
