package board

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync/atomic"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/entry"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/player"
)

// Engine is the opponent that plays by a memory, and learns.
const Engine = "engine"

// The placers for a person's fleet. A person can study the engine, so it too hides by WellHidden.
const (
	AtRandom   = "uniform"
	WellHidden = "hidden"
)

// Opponents returns the players to offer.
func Opponents() []string { return append(player.Levels(), Engine) }

// A Table is where games are advised on and played: it has the randomness and the
// memory. The zero value is ready for use, also concurrent use.
type Table struct {
	Seed uint64 // decides the fleets that are drawn and the opponents' shots
	// Memory is the path of a memory file, or empty. Other commands may add to the
	// file meanwhile, so every use reads it, and only the slow learning is cached.
	Memory string

	drawn    atomic.Int64
	lesson   cache[*memory.Memory]
	opponent cache[player.Strategy]
}

// random returns a stream of randomness that is independent of those before it.
func (t *Table) random() *rand.Rand { return seed.Rand(t.Seed, "serve", int(t.drawn.Add(1))) }

// DrawFleet returns a fleet as one of player.Placers lays it.
func (t *Table) DrawFleet(rules game.Rules, placer string) (Fleet, error) {
	place, err := player.NamedPlacer(placer, rules)
	if err != nil {
		return Fleet{}, err
	}
	return NewFleet(rules, place(t.random())), nil
}

// NewDuel starts a duel against an opponent as player.Named names it. Learned is as for Remembered.
func (t *Table) NewDuel(fleet Fleet, opponent, learned string) (d Duel, err error) {
	if missing := slices.Index(fleet.Ships, game.Berth{}); missing >= 0 {
		return d, fmt.Errorf("the %s is not laid", fleet.Rules.Fleet[missing].Name)
	}
	if d, err = t.Teach(Duel{Rules: fleet.Rules, Opponent: opponent}, learned); err != nil {
		return d, err
	}
	strategy, err := t.strategy(d)
	if err != nil {
		return d, err
	}
	d.Fleets, d.Seed = [2]game.Layout{fleet.Ships, strategy.Place(t.random())}, t.random().Uint64()
	return d.Replay()
}

// Teach makes a duel's opponent play by what is Remembered now, if it is the Engine.
func (t *Table) Teach(d Duel, learned string) (_ Duel, err error) {
	if d.Opponent == Engine {
		d.earlier, err = t.Remembered(d.Rules, learned)
		d.Remembered = len(d.earlier)
	}
	return d, err
}

// Reply lets the opponent fire one shot or volley. It is a call of its own, so
// that the answer to a person's shot never waits for the opponent's thinking.
func (t *Table) Reply(d Duel) (Duel, error) {
	if err := d.expect(Opponent); err != nil {
		return d, err
	}
	strategy, err := t.strategy(d)
	if err != nil {
		return d, err
	}
	// The shooter is made anew each time, so that a duel plays the same whether
	// or not it was saved. It starts alike, but each turn has its own randomness.
	source := rand.NewPCG(d.Seed, 0)
	shooter := strategy.NewVolleyer(rand.New(source))
	shots := d.game.Shots(int(Opponent))
	for _, shot := range shots {
		if err := shooter.Observe(shot); err != nil {
			return d, err
		}
	}
	source.Seed(seed.Derive(d.Seed, "turn", len(shots)), 0)
	return d.Replay(shooter.Volley(d.Volley())...)
}

func (t *Table) strategy(d Duel) (player.Strategy, error) {
	games := &memoryfile.Contents{Rules: d.Rules, Games: d.earlier}
	return t.opponent.get([]any{d.Opponent, games}, func() (player.Strategy, error) {
		if d.Opponent == Engine {
			return games.Teach(player.Options{}, WellHidden)
		}
		strategy, err := player.Named(d.Opponent, d.Rules)
		if named, _ := entry.Parse(d.Opponent, "placer", "prior", "effort", "memory"); err != nil || named.Kind != Engine || named.Options["placer"] != "" {
			return strategy, err
		}
		place, err := player.NamedPlacer(WellHidden, d.Rules)
		return strategy.HidingBy(place), err
	})
}

// A cache holds the value that was made last.
type cache[V any] struct{ last atomic.Pointer[cached[V]] }

type cached[V any] struct {
	key   any
	value V
}

func (c *cache[V]) get(key any, build func() (V, error)) (V, error) {
	if last := c.last.Load(); last != nil && reflect.DeepEqual(last.key, key) {
		return last.value, nil
	}
	value, err := build()
	if err == nil {
		c.last.Store(&cached[V]{key, value})
	}
	return value, err
}
