package report

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/stats"
	"example.com/battleship/player"
)

// A Yardstick is the built-in player that a diagnosis measures by.
type Yardstick struct {
	name       string
	rules      game.Rules
	jobs       int
	newShooter func(*rand.Rand) player.Shooter
	uniform    player.Placer

	// What it makes of fleets laid at random, and of the engine's.
	randomFleets, engineFleets []game.Layout
	onRandom, onEngine         stats.Estimate
}

// NewYardstick returns the yardstick of a name that player.Named knows.
func NewYardstick(ctx context.Context, name string, rules game.Rules, jobs int) (*Yardstick, error) {
	shooter, err := player.Named(name, rules)
	if err != nil {
		return nil, err
	}
	engine, err := player.Named("engine", rules)
	if err != nil {
		return nil, err
	}
	y := &Yardstick{name: name, rules: rules, jobs: jobs, newShooter: shooter.NewShooter}
	if y.uniform, err = player.NamedPlacer("uniform", rules); err != nil {
		return nil, err
	}
	for i := range sampleSize(rules) {
		random := seed.Rand(0, "yardstick", i)
		y.randomFleets, y.engineFleets = append(y.randomFleets, y.uniform(random)), append(y.engineFleets, engine.Place(random))
	}
	if y.onRandom, err = y.lasts(ctx, y.randomFleets, nil, nil); err == nil {
		y.onEngine, err = y.lasts(ctx, y.engineFleets, nil, nil)
	}
	return y, err
}

// finish returns some shots at a fleet, followed by those with which the
// yardstick then sinks it.
func (y *Yardstick) finish(ctx context.Context, fleet game.Layout, begun []game.Shot, luck int) ([]game.Shot, error) {
	// Repeats tell nothing, and could take the game past the most shots allowed.
	var fresh []game.Shot
	var tried game.Cells
	for _, shot := range begun {
		if !tried.Has(shot.Cell) {
			fresh, tried = append(fresh, shot), tried.With(shot.Cell)
		}
	}
	shots, err := arena.Sink(ctx, y.rules, fleet, &takeover{Shooter: y.newShooter(seed.Rand(0, "finish", luck)), begun: fresh})
	if err != nil {
		return nil, err
	}
	return slices.Concat(begun, shots[len(fresh):]), nil
}

// lasts returns how many shots the yardstick needs for fleets, after some
// opening shots. It first looks for any fleets that it remembers.
func (y *Yardstick) lasts(ctx context.Context, fleets []game.Layout, begun []game.Shot, remembered []game.Cells) (stats.Estimate, error) {
	rules := y.rules
	rules.Turn = game.TurnAlternate
	lengths, err := arena.Lasts(ctx, rules, arena.Builtin(player.Strategy{NewShooter: func(random *rand.Rand) player.Shooter {
		return &takeover{Shooter: y.newShooter(random), begun: begun, remembered: slices.Clone(remembered)}
	}}), fleets, 0, y.jobs)
	return stats.MeanOf(lengths), err
}

// A takeover takes over a game: it fires the shots already begun, then where most
// of the remembered fleets that still fit have a ship, and then as its Shooter does.
type takeover struct {
	player.Shooter
	begun      []game.Shot
	remembered []game.Cells
	tried      game.Cells
}

func (r *takeover) Aim() game.Cell {
	if len(r.begun) > 0 {
		return r.begun[0].Cell
	}
	if len(r.remembered) == 0 {
		return r.Shooter.Aim()
	}
	var ships [game.MaxCells]int
	for _, fleet := range r.remembered {
		for _, c := range fleet.Minus(r.tried).List() {
			ships[c]++
		}
	}
	return game.Cell(slices.Index(ships[:], slices.Max(ships[:])))
}

func (r *takeover) Observe(shot game.Shot) error {
	r.begun, r.tried = r.begun[min(len(r.begun), 1):], r.tried.With(shot.Cell)
	r.remembered = slices.DeleteFunc(r.remembered, func(fleet game.Cells) bool { return fleet.Has(shot.Cell) == (shot.Result == game.Miss) })
	return r.Shooter.Observe(shot)
}

// A study is one game of a player beside the yardstick's at the same fleet.
type study struct {
	playedGame
	shots, beside [parts]float64 // the player's with the yardstick's finish, and the yardstick's own
	cost          [parts]float64
	besideShots   []game.Shot
}

// study finds what each part of a game cost. At each change of stage the
// yardstick takes over, and a stage costs as much as it has added to the length
// that the game would then have. So the costs add up to the whole difference.
func (y *Yardstick) study(ctx context.Context, g playedGame) (s study, err error) {
	fleet, fired := g.other().Fleet, g.own().Shots
	s.playedGame = g
	if s.besideShots, err = y.finish(ctx, fleet, nil, g.Number); err != nil {
		return s, err
	}
	spent, err := partsOf(y.rules, fleet, fired)
	if err != nil {
		return s, err
	}
	whole, stage, wasted := s.besideShots, hunting, 0
	for n := 0; n <= len(fired); n++ {
		if n < len(fired) && spent[n].wasted() {
			s.cost[spent[n]]++
			wasted++
		} else if n == len(fired) || spent[n] != stage {
			before := len(whole)
			if whole, err = y.finish(ctx, fleet, fired[:n], g.Number); err != nil {
				return s, err
			}
			s.cost[stage] += float64(len(whole) - before - wasted)
			stage, wasted = spent[min(n, len(fired)-1)], 0
		}
	}
	if err = y.count(&s.shots, fleet, whole); err == nil {
		err = y.count(&s.beside, fleet, s.besideShots)
	}
	return s, err
}

func (y *Yardstick) count(into *[parts]float64, fleet game.Layout, shots []game.Shot) error {
	spent, err := partsOf(y.rules, fleet, shots)
	for _, p := range spent {
		into[p]++
	}
	return err
}
