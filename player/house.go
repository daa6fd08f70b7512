package player

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/odds"
)

// The house levels are the well-known ways to play, simplest first. They are
// yardsticks, so none of them learns from the engine.

// A randomShooter fires at the cells in a random order.
type randomShooter struct {
	random *rand.Rand
	left   []game.Cell // the cell last aimed at comes last
}

func randomLevel(rules game.Rules) func(*rand.Rand) Shooter {
	return func(random *rand.Rand) Shooter { return &randomShooter{random, rules.Cells().List()} }
}

func (s *randomShooter) Aim() game.Cell {
	if len(s.left) == 0 {
		return 0
	}
	i, last := s.random.IntN(len(s.left)), len(s.left)-1
	s.left[i], s.left[last] = s.left[last], s.left[i]
	return s.left[last]
}

func (s *randomShooter) Observe(shot game.Shot) error {
	last := len(s.left) - 1
	for i := last; i >= 0; i-- {
		if s.left[i] == shot.Cell {
			s.left[i], s.left = s.left[last], s.left[:last]
			break
		}
	}
	return nil
}

// A sweepShooter fires in reading order, pursues each ship that it finds, and
// strikes it from the fleet that it still seeks.
type sweepShooter struct{ chart }

func sweepLevel(rules game.Rules) func(*rand.Rand) Shooter {
	return func(*rand.Rand) Shooter { return &sweepShooter{newChart(rules)} }
}

func (s *sweepShooter) Aim() game.Cell {
	var framed game.Cells
	for _, hit := range s.open.List() {
		framed = framed.Or(game.Layout(s.frames(hit)).Cells())
	}
	return firstOf(s.leads(s.open, framed.And(s.untried)), s.worthTrying()).First()
}

// A hunterShooter fires at random on one colour of a checkerboard until it has
// a hit to follow. Where ships touch it does not work out which hits were the
// sunk one's: it follows them all until none is left open.
type hunterShooter struct {
	chart
	random *rand.Rand
	colour game.Cells
}

func hunterLevel(rules game.Rules) func(*rand.Rand) Shooter {
	var colours [2]game.Cells
	for _, c := range rules.Cells().List() {
		colour := &colours[(c.Row()+c.Column())%2]
		*colour = colour.With(c)
	}
	return func(random *rand.Rand) Shooter {
		return &hunterShooter{chart: newChart(rules), random: random, colour: colours[random.IntN(2)]}
	}
}

func (s *hunterShooter) Aim() game.Cell {
	free := s.worthTrying()
	return anyOf(s.random, firstOf(s.leads(s.trail, free), free.And(s.colour), free))
}

// hitFavour is how many times more a window counts for each open hit in it:
// enough that one such window outweighs all those in open water.
const hitFavour = 100

// A densityShooter slides a window of each sought ship's length over the board
// and fires where most windows fall.
type densityShooter struct {
	chart
	random *rand.Rand
	table  *berths.Table
}

func densityLevel(table *berths.Table) func(*rand.Rand) Shooter {
	return func(random *rand.Rand) Shooter { return &densityShooter{newChart(table.Rules), random, table} }
}

func (s *densityShooter) Aim() game.Cell {
	counts := s.counts()
	best := highest(s.worthTrying(), func(c game.Cell) float64 { return counts[c] })
	if counts[best.First()] == 0 {
		// The chart has misread a sinking, so only the hits are left to go by.
		best = firstOf(s.leads(s.open, best), best)
	}
	return anyOf(s.random, best)
}

// windows appends the berths where the chart leaves room for a ship.
func (s *densityShooter) windows(list []*berths.Entry, ship game.Ship) []*berths.Entry {
	blocked := s.water.Or(s.wrecks).Or(s.open.Minus(s.hitsOn(ship.Name)))
	entries := s.table.Ships[slices.Index(s.rules.Fleet, ship)]
	for i := range entries {
		if w := &entries[i]; !w.Body().Meets(blocked) && !w.Touches(s.open, s.rules.Touch) {
			list = append(list, w)
		}
	}
	return list
}

// counts returns the weight of the windows on each cell.
func (s *densityShooter) counts() (counts [game.MaxCells]float64) {
	var room [2 * game.MaxCells]*berths.Entry
	for _, ship := range s.sought {
		for _, w := range s.windows(room[:0], ship) {
			weight := 1.0
			for range w.Body().And(s.open).Len() {
				weight *= hitFavour
			}
			for _, c := range w.List {
				counts[c] += weight
			}
		}
	}
	return counts
}

// An exactShooter fires at the likeliest cell. Where package odds has to
// sample, so does it; where that finds no layout, it plays as density does.
type exactShooter struct {
	prior    odds.Prior
	position *game.Position
	random   *rand.Rand
	fallback Shooter
	lost     bool // the answers have stopped making sense
}

func exactLevel(table *berths.Table, prior odds.Prior) func(*rand.Rand) Shooter {
	return func(random *rand.Rand) Shooter {
		start, _ := game.NewPosition(table.Rules) // a table's rules are valid
		return &exactShooter{prior, start, random, densityLevel(table)(random), false}
	}
}

func (s *exactShooter) Aim() game.Cell {
	if s.lost || s.position.Untried().Empty() {
		return s.fallback.Aim()
	}
	chances, err := odds.Compute(context.Background(), s.position, odds.Options{Prior: s.prior, Seed: s.random.Uint64()})
	if err != nil {
		return s.fallback.Aim()
	}
	return anyOf(s.random, highest(s.position.Untried(), chances.Cell))
}

func (s *exactShooter) Observe(shot game.Shot) error {
	err := errors.Join(s.fallback.Observe(shot), s.position.Add(shot))
	s.lost = s.lost || err != nil
	return err
}
