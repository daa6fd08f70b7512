package board

import (
	"errors"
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
	"example.com/battleship/odds"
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

// NewDuel starts a duel against an opponent as player.Named names it. Only Engine
// heeds the remembered games.
func (t *Table) NewDuel(fleet Fleet, opponent string, remembered []memory.Game) (Duel, error) {
	if missing := slices.Index(fleet.Ships, game.Berth{}); missing >= 0 {
		return Duel{}, fmt.Errorf("the %s is not laid", fleet.Rules.Fleet[missing].Name)
	}
	d := Duel{Rules: fleet.Rules, Opponent: opponent}
	if opponent == Engine {
		d.Remembered = remembered
	}
	strategy, err := t.strategy(d)
	if err != nil {
		return d, err
	}
	d.Fleets, d.Seed = [2]game.Layout{fleet.Ships, strategy.Place(t.random())}, t.random().Uint64()
	return d.Replay()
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
	games := &memoryfile.Contents{Rules: d.Rules, Games: d.Remembered}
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

// Prior returns a named prior as some remembered games have changed it.
func (t *Table) Prior(name string, rules game.Rules, remembered []memory.Game) (odds.Prior, error) {
	named, err := player.NamedOptions(name, player.Fast.String(), rules)
	if err != nil || len(remembered) == 0 {
		return named.Prior, err
	}
	games := &memoryfile.Contents{Rules: rules, Games: remembered}
	known, err := t.lesson.get([]any{name, games}, func() (*memory.Memory, error) { return games.Learn(named.Prior) })
	if err != nil {
		return nil, err
	}
	return known.Prior(), nil
}

// A MemoryError reports a memory file that has become unreadable.
type MemoryError struct{ error }

// Recall returns what the memory file holds. It has no rules and no games if it is blank, or if there is none.
func (t *Table) Recall() (*memoryfile.Contents, error) {
	if t.Memory == "" {
		return &memoryfile.Contents{}, nil
	}
	contents, err := memoryfile.Read(t.Memory)
	if errors.Is(err, memoryfile.ErrBlank) {
		return &memoryfile.Contents{}, nil
	} else if err != nil {
		return nil, MemoryError{err}
	}
	return contents, nil
}

// Remember adds a duel's Lesson to the memory file, if there are both. It does not
// repeat the file's last game, since a page that gets no reply sends its move again.
func (t *Table) Remember(d Duel) error {
	g, learns := d.Lesson()
	if t.Memory == "" || !learns {
		return nil
	}
	if file, err := t.Recall(); err == nil && len(file.Games) > 0 && SameGame(file.Games[len(file.Games)-1], g) {
		return nil
	}
	return memoryfile.Append(t.Memory, d.Rules, g)
}

// SameGame reports whether both sides fired the same shots in two games.
func SameGame(a, b memory.Game) bool {
	return slices.Equal(a.Fired, b.Fired) && slices.Equal(a.Received, b.Received)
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
