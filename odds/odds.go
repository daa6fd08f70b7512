// Package odds turns a position into probabilities: where the ships lie, given
// every answer so far and a prior over layouts. It counts exactly where that
// takes a bounded amount of work, and otherwise samples and states its error.
// It also draws random layouts, for an empty board or to fit a position. It chooses no shots.
package odds

import (
	"context"
	"errors"
	"math/big"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/sweep"
)

var (
	// ErrTooLarge reports a position with too many layouts to go through.
	ErrTooLarge = sweep.ErrTooLarge
	// ErrNotFound reports that sampling met no layout that fits. One may exist.
	ErrNotFound = errors.New("sampling found no layout that fits these answers, though one may exist")
)

// Options adjust Compute. The zero value asks for uniform odds.
type Options struct {
	Prior Prior  // nil is uniform here, though package player takes nil for Default
	Exact bool   // count, for some seconds if need be, or fail with ErrTooLarge
	Seed  uint64 // for sampling: the same seed gives the same figures
	Quick bool   // for slow or small devices: sample where counting would take much time or memory, unless Exact

	// Tolerance is the StdErr at which sampling may stop early. It is never taken as less than 0.0025.
	Tolerance float64
}

// Odds are the probabilities of a position.
type Odds struct {
	Exact  bool     // whether the figures were counted, not sampled
	Fleets *big.Int // the layouts that fit under the rules, whatever the prior; an estimate unless Exact
	StdErr float64  // the largest standard error among the cells; 0 when Exact

	FleetsStdErr float64 // the standard error of Fleets, in layouts; 0 when Exact

	chances chances
}

// Cell returns the chance that a ship covers c: 1 on a hit and 0 on a miss.
// When Exact, it is exactly 0 if no layout covers c and exactly 1 if all do.
// When sampled, a 0 or a 1 on an untried cell proves nothing.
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
	a, err := ask(ctx, position, options)
	if err != nil {
		return nil, err
	}
	return a.Odds, nil
}
