package player

import (
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
)

// A chart is what a player would keep with pencil and paper: the shots, the
// wrecks, and the ships still sought. Unlike a game.Position it may misread
// ships that touch, so whoever uses it needs a shot for when it offers none.
type chart struct {
	rules   game.Rules
	sought  []game.Ship
	untried game.Cells
	open    game.Cells            // hits that are not put down to a sunk ship
	wrecks  game.Cells            // hits that are
	trail   game.Cells            // the hits that sank nothing, since none was last open
	named   map[string]game.Cells // hits by the ship that their answer named
	water   game.Cells            // misses, and the cells where no ship may lie beside another
}

func newChart(rules game.Rules) chart {
	return chart{rules: rules, sought: slices.Clone(rules.Fleet), untried: rules.Cells(), named: map[string]game.Cells{}}
}

// Observe never fails: a chart does not check answers against each other.
func (c *chart) Observe(shot game.Shot) error {
	if !c.untried.Has(shot.Cell) {
		return nil
	}
	c.untried = c.untried.Without(shot.Cell)
	if shot.Result == game.Miss {
		c.water = c.water.With(shot.Cell)
		return nil
	}
	c.open, c.named[shot.Ship] = c.open.With(shot.Cell), c.named[shot.Ship].With(shot.Cell)
	if c.rules.Touch != game.TouchAny {
		c.clearBeside(shot.Cell)
	}
	if shot.Result == game.Sunk {
		c.strike(shot)
	} else {
		c.trail = c.trail.With(shot.Cell)
	}
	if c.open.Empty() {
		c.trail = game.Cells{}
	}
	return nil
}

// clearBeside marks the water that a hit proves where ships may not lie side
// by side: what would be too near the ship in every way of laying it.
func (c *chart) clearBeside(hit game.Cell) {
	zone, berths := c.untried, c.frames(hit)
	for _, berth := range berths {
		zone = zone.And(berth.Zone(c.rules.Touch).Minus(berth.Cells()))
	}
	if len(berths) > 0 {
		c.water = c.water.Or(zone)
	}
}

// frames returns the ways in which a ship still sought could lie over a hit.
func (c *chart) frames(hit game.Cell) []game.Berth {
	berths := game.Frames(hit, c.sought, c.open.Or(c.untried.Minus(c.water)))
	return slices.DeleteFunc(berths, func(b game.Berth) bool { return b.Zone(c.rules.Touch).Minus(b.Cells()).Meets(c.open) })
}

// hitsOn returns the open hits that may be on the ship of that name.
func (c *chart) hitsOn(name string) game.Cells {
	if c.rules.Announce == game.AnnounceNamed {
		return c.open.And(c.named[name])
	}
	return c.open
}

// strike takes the sunk ship off the list: the one that was shown or named, or
// else the longest that fits the open hits. Only the cells that are the ship's
// in every way of laying it become a wreck.
func (c *chart) strike(shot game.Shot) {
	otherwiseNamed := func(ship game.Ship) bool { return shot.Ship != "" && shot.Ship != ship.Name }
	berths := game.Frames(shot.Cell, slices.DeleteFunc(slices.Clone(c.sought), otherwiseNamed), c.hitsOn(shot.Ship))
	if shot.Wreck.Length > 0 {
		berths = slices.DeleteFunc(berths, func(b game.Berth) bool { return b != shot.Wreck })
		c.trail = c.trail.Minus(shot.Wreck.Cells())
	}
	if len(berths) == 0 {
		return
	}
	length := berths[0].Length
	sunk := slices.IndexFunc(c.sought, func(ship game.Ship) bool { return ship.Length == int(length) && !otherwiseNamed(ship) })
	c.sought = slices.Delete(c.sought, sunk, sunk+1)
	wreck, zone := c.open, c.untried
	for _, berth := range berths {
		if berth.Length == length {
			wreck, zone = wreck.And(berth.Cells()), zone.And(berth.Zone(c.rules.Touch))
		}
	}
	c.open, c.wrecks, c.water = c.open.Minus(wreck), c.wrecks.Or(wreck), c.water.Or(zone)
	if shot.Ship != "" && c.open.Len()+c.wrecks.Len() == cellsOf(c.rules.Fleet)-cellsOf(c.sought) {
		// The sunk ships account for every hit, however they lie.
		c.open, c.wrecks = game.Cells{}, c.wrecks.Or(c.open)
	}
}

func cellsOf(fleet []game.Ship) int {
	total := 0
	for _, ship := range fleet {
		total += ship.Length
	}
	return total
}

// worthTrying returns the untried cells that may hold a ship, or failing those
// any cell that is still a legal shot.
func (c *chart) worthTrying() game.Cells {
	if c.untried.Empty() {
		return c.rules.Cells()
	}
	return firstOf(c.untried.Minus(c.water), c.untried)
}

// leads returns the free cells that go on from some hits: those that extend a
// line of two or more, or failing those the ones beside any of the hits.
func (c *chart) leads(hits, free game.Cells) game.Cells {
	var ends, beside game.Cells
	for rest := hits; !rest.Empty(); rest = rest.Without(rest.First()) {
		hit := rest.First()
		for _, step := range [4][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			ahead, ok := c.step(hit, step[0], step[1])
			if !ok {
				continue
			}
			beside = beside.With(ahead)
			if behind, ok := c.step(hit, -step[0], -step[1]); ok && hits.Has(behind) {
				ends = ends.With(ahead)
			}
		}
	}
	return firstOf(ends.And(free), beside.And(free))
}

// step returns the cell so many rows and columns away, if it is on the board.
func (c *chart) step(from game.Cell, rows, columns int) (game.Cell, bool) {
	row, column := from.Row()+rows, from.Column()+columns
	return game.At(row, column), row >= 0 && column >= 0 && row < c.rules.Rows && column < c.rules.Columns
}

// firstOf returns the first set that is not empty.
func firstOf(sets ...game.Cells) game.Cells {
	for _, set := range sets {
		if !set.Empty() {
			return set
		}
	}
	return game.Cells{}
}

// anyOf returns a random cell of a set that is not empty.
func anyOf(random *rand.Rand, cells game.Cells) game.Cell {
	var buffer [game.MaxCells]game.Cell
	list := cells.AppendTo(buffer[:0])
	return list[random.IntN(len(list))]
}

// highest returns the cells that share the top score, allowing for rounding.
func highest(cells game.Cells, score func(game.Cell) float64) (best game.Cells) {
	var buffer [game.MaxCells]game.Cell
	list, top := cells.AppendTo(buffer[:0]), 0.0
	for _, c := range list {
		top = max(top, score(c))
	}
	for _, c := range list {
		if score(c) >= top*(1-1e-9) {
			best = best.With(c)
		}
	}
	return best
}
