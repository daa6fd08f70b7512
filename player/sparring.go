package player

import (
	"math"
	"math/rand/v2"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A kind of sparring partner is a way to hunt, a way to finish a wounded ship,
// and a belief about the water round a wreck, as people's bots combine them.
type kind struct {
	name   string
	hunt   hunt
	finish finish
	wrecks belief
}

// A finish returns the cells that go on from the hits, or none.
type finish func(s *sparrer, free game.Cells) game.Cells

// A belief says what a shooter makes of the cells round a wreck.
type belief uint8

const (
	indifferent belief = iota
	shuns              // ships never touch, so those cells come last
	probes             // ships huddle, so they come first
)

var kinds = []kind{
	{"checker-even", inTurn(stripes(2, 0), readingOrder), alongTheLine, indifferent},
	{"stride-3", inTurn(stripes(3, anyPhase), fitting), alongTheLine, indifferent},
	{"checker-odd", inTurn(stripes(2, 1), readingOrder), byTheTrail, indifferent},
	{"diagonals", inTurn(stripes(2, 0), nearDiagonals), byTheTrail, indifferent},
	{"spiral-in", inTurn(stripes(2, anyPhase), spiral(+1)), alongTheLine, indifferent},
	{"stride-4", inTurn(stripes(4, anyPhase), fitting), alongTheLine, indifferent},
	{"scatter", inTurn(), allAround, indifferent},
	{"checker-apart", inTurn(stripes(2, anyPhase), fitting), alongTheLine, shuns},
	{"spiral-out", inTurn(stripes(2, anyPhase), spiral(-1)), byWindows, indifferent},
	{"checker-probe", inTurn(stripes(2, anyPhase)), alongTheLine, probes},
	{"density-parity", inTurn(parity, densest), byWindows, indifferent},
	{"density-loose", inTurn(roughly(0.3)), alongTheLine, indifferent},
	{"density-border", inTurn(borderBonus(1.5)), byWindows, indifferent},
	{"density-first", inTurn(densest, readingOrder), byWindows, indifferent},
	{"density-probe", inTurn(densest), byTheTrail, probes},
	{"density-apart", inTurn(densest), alongTheLine, shuns},
	{"sampler", inTurn(sampled), byWindows, indifferent},
	{"parity-border", inTurn(parity, borderBonus(1.3)), alongTheLine, indifferent},
	{"checker-around", inTurn(stripes(2, anyPhase)), allAround, indifferent},
	{"density-around", inTurn(parity, densest), allAround, indifferent},
	{"widest-gap", inTurn(widestGap), byTheTrail, shuns},
	{"parity-probe", inTurn(parity, densest), byWindows, probes},
	{"border-probe", inTurn(borderBonus(1.3)), alongTheLine, probes},
	{"stride-apart", inTurn(parity), byWindows, shuns},
}

const learnerName = "density-learner"

// Sparring returns the names of shooters of the kinds that people write, for
// Named. The last one learns over a series where ships lay before.
func Sparring() (names []string) {
	for _, k := range kinds {
		names = append(names, k.name)
	}
	return append(names, learnerName)
}

// A sparrer plays one game in the manner of its kind.
type sparrer struct {
	densityShooter
	kind  kind
	phase int // of its stripes, drawn for each game
}

func (k kind) strategy(table *berths.Table) Strategy {
	return Strategy{NewShooter: func(random *rand.Rand) Shooter {
		return &sparrer{densityShooter{newChart(table.Rules), random, table}, k, random.IntN(math.MaxInt16)}
	}}
}

func (s *sparrer) Aim() game.Cell {
	free := s.worthTrying()
	if leads := s.kind.finish(s, free); !leads.Empty() {
		return anyOf(s.random, leads)
	}
	switch s.kind.wrecks {
	case shuns:
		free = firstOf(free.Minus(around(s.wrecks, game.TouchNone)), free)
	case probes:
		// One colour meets most of the ships that could lie there.
		free = firstOf(stripes(2, anyPhase)(s, free).And(around(s.wrecks, game.TouchCorners)), free)
	case indifferent:
	}
	return anyOf(s.random, s.kind.hunt(s, free))
}

// around returns the cells, and those that touch them in a way that the rule forbids.
func around(cells game.Cells, touch game.Touch) (zone game.Cells) {
	for _, c := range cells.List() {
		zone = zone.Or(game.Berth{Origin: c, Length: 1}.Zone(touch))
	}
	return zone
}

func alongTheLine(s *sparrer, free game.Cells) game.Cells { return s.leads(s.open, free) }

func byTheTrail(s *sparrer, free game.Cells) game.Cells { return s.leads(s.trail, free) }

// allAround tries every neighbour of every hit, sunk or not.
func allAround(s *sparrer, free game.Cells) game.Cells {
	return around(s.open.Or(s.wrecks), game.TouchCorners).And(free)
}

func byWindows(s *sparrer, free game.Cells) game.Cells {
	if s.open.Empty() {
		return game.Cells{}
	}
	return densest(s, around(s.open, game.TouchCorners).And(free))
}

// densityLearner returns density with each cell's count scaled by how much
// oftener than by chance ships lay there in earlier games.
func densityLearner(table *berths.Table, found [game.MaxCells]float64) Strategy {
	const fading, caution = 0.95, 3 // the games that it starts as if it had seen
	even := (&densityShooter{chart: newChart(table.Rules), table: table}).counts()
	liking := func(_ *sparrer, c game.Cell) float64 { return caution + found[c]*float64(len(table.Ships[0]))/even[c] }
	strategy := kind{finish: byWindows, hunt: weighted(liking)}.strategy(table)
	strategy.Learn = func(fired, _ []game.Shot) (Strategy, error) {
		next := found
		for c := range next {
			next[c] *= fading
		}
		for _, shot := range fired {
			if shot.Result != game.Miss {
				next[shot.Cell]++
			}
		}
		return densityLearner(table, next), nil
	}
	return strategy
}
