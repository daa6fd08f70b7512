// Package memory learns an opponent's habits from past games: where they hide,
// and where they search last. It sees only shots and answers, never a revealed
// fleet, and it does no I/O.
package memory

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/odds"
)

// A Game is what one player saw of a game, finished or not. Either side may be empty.
type Game struct {
	Fired    []game.Shot // at the opponent
	Received []game.Shot // from the opponent
}

// Equal reports whether both sides fired the same shots in two games.
func (g Game) Equal(other Game) bool {
	return slices.Equal(g.Fired, other.Fired) && slices.Equal(g.Received, other.Received)
}

// A Memory is what some games against one opponent have taught. It never
// changes, so it is safe for concurrent use.
type Memory struct {
	start  *game.Position
	games  int
	hiding hideouts
	search evasion
}

// New returns the memory of no games, which believes in the given prior. A nil
// prior stands for odds.Default.
func New(rules game.Rules, base odds.Prior) (*Memory, error) {
	start, err := game.NewPosition(rules)
	if err != nil {
		return nil, err
	}
	if len(base) == 0 {
		base = odds.Default(rules)
	}
	model, err := estimate.NewModel(rules, base...)
	if err != nil {
		return nil, err
	}
	search := evasion{searches: searches{rules: rules}, way: hiding.Bold(rules).Way(rules), nextRest: firstRest}
	return &Memory{start: start, hiding: newHideouts(start, model, base), search: search}, nil
}

// With returns the memory after one more game. It is an error if a shot is not
// one under the rules. Answers that no layout would give teach nothing.
func (m *Memory) With(g Game) (*Memory, error) {
	fired, err := m.replay(g.Fired)
	if err != nil {
		return nil, fmt.Errorf("our %w", err)
	}
	received, err := m.replay(g.Received)
	if err != nil {
		return nil, fmt.Errorf("their %w", err)
	}
	return &Memory{m.start, m.games + 1, m.hiding.with(fired), m.search.with(received.Shots())}, nil
}

func (m *Memory) replay(shots []game.Shot) (*game.Position, error) {
	position := m.start.Clone()
	for i, shot := range shots {
		if err := position.AddVague(shot); err != nil {
			return nil, fmt.Errorf("shot %d: %w", i+1, err)
		}
	}
	return position, nil
}

// Games returns how many games the memory has seen.
func (m *Memory) Games() int { return m.games }

// Prior returns how the opponent is expected to hide in the next game.
func (m *Memory) Prior() odds.Prior { return m.hiding.prior() }

// A Habit is one way of hiding, and the chance that the next fleet follows it.
type Habit struct {
	Name   string  `json:"name"`
	Chance float64 `json:"chance"`
}

// Habits returns the ways of hiding that make up Prior.
func (m *Memory) Habits() []Habit { return m.hiding.named() }

// Studied returns the memory of an opponent who is taken to know how the engine
// hides, so that it starts from the style hidden and not from bold. It must have seen no game.
func (m *Memory) Studied() *Memory {
	return &Memory{start: m.start, hiding: m.hiding, search: m.search.studied()}
}

// Placer returns a way to draw the next game's layout, or the usual way if the rules leave no room.
func (m *Memory) Placer(usual func(*rand.Rand) game.Layout) func(*rand.Rand) game.Layout {
	// A placer takes a while to make, and many callers only shoot.
	build := sync.OnceValues(func() (*hiding.Placer, error) {
		way := m.search.next()
		return hiding.NewPlacer(m.start.Rules(), way.Part, way.Fleet)
	})
	return func(random *rand.Rand) game.Layout {
		if placer, err := build(); err == nil {
			return placer.Draw(random)
		}
		return usual(random)
	}
}

// Lateness returns about how many shots the opponent spends hunting before they
// try the cell, or 0 if none of their shots is known.
func (m *Memory) Lateness(c game.Cell) float64 {
	return m.search.lateness(game.Berth{Origin: c, Length: 1})
}

// Evasion returns how far Placer follows Lateness: from 0, while that has not
// paid, to 1.
func (m *Memory) Evasion() float64 { return m.search.trust() }
