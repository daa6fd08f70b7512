package board

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync/atomic"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// A MemoryError reports a memory file that has become unreadable.
type MemoryError struct{ error }

// A Memory is a table's memory file. Other commands may add to it meanwhile,
// so every use reads it, and only the slow learning is cached.
type Memory struct {
	Path string    // empty if there is none
	Log  io.Writer // if not nil, it is told of a game that the file could not take

	lesson   cache[*memory.Memory]
	opponent cache[player.Strategy]
}

// games returns the remembered games under some rules: the file's or, if it has
// none, those of learned, which is the text of a memory file that a page keeps.
func (m *Memory) games(rules game.Rules, learned string) (*memoryfile.Contents, error) {
	if m.Path != "" {
		contents, err := memoryfile.Read(m.Path)
		if err == nil && contents.Rules.Equal(rules) {
			return contents, nil
		}
		if err != nil && !errors.Is(err, memoryfile.ErrBlank) {
			return nil, MemoryError{err}
		}
	}
	return gamesIn(learned, rules)
}

func gamesIn(learned string, rules game.Rules) (*memoryfile.Contents, error) {
	if learned == "" {
		return &memoryfile.Contents{Rules: rules}, nil
	}
	contents, err := memoryfile.Decode([]byte(learned))
	if err == nil && !contents.Rules.Equal(rules) {
		err = errors.New("made for other rules")
	}
	if err != nil {
		return nil, fmt.Errorf("what the engine has learned cannot be used: %w", err)
	}
	return contents, nil
}

// prior returns a named prior as the games have changed it.
func (m *Memory) prior(name string, contents *memoryfile.Contents) (odds.Prior, error) {
	named, err := player.NamedOptions(name, player.Fast.String(), contents.Rules)
	base := named.Prior
	if err != nil || len(contents.Games) == 0 {
		return base, err
	}
	known, err := m.lesson.get([]any{name, contents}, func() (*memory.Memory, error) { return contents.Learn(base) })
	if err != nil {
		return nil, err
	}
	return known.Prior(), nil
}

// strategy returns a built-in player, and the number of games that it has
// learned from. A person can study the engine, so it hides as it does from those who have.
func (m *Memory) strategy(name string, rules game.Rules, learned string) (strategy player.Strategy, games int, err error) {
	const placer = "hidden"
	contents := &memoryfile.Contents{Rules: rules}
	if name == engineName {
		if contents, err = m.games(rules, learned); err != nil {
			return strategy, 0, err
		}
	} else if strings.HasPrefix(name, engineName+":") && !strings.Contains(name, "placer") {
		name += ",placer=" + placer
	}
	strategy, err = m.opponent.get([]any{name, contents}, func() (player.Strategy, error) {
		if name == engineName {
			return contents.Teach(player.Options{}, placer)
		}
		return player.Named(name, rules)
	})
	return strategy, len(contents.Games), err
}

// keep adds a game that has ended to the file, unless it is already its last: a
// page that gets no reply sends its move again. The move stands whether or not this works.
func (m *Memory) keep(rules game.Rules, g memory.Game) {
	if m.Path == "" {
		return
	}
	if kept, err := m.games(rules, ""); err == nil && len(kept.Games) > 0 && fmt.Sprint(kept.Games[len(kept.Games)-1]) == fmt.Sprint(g) {
		return
	}
	if err := memoryfile.Append(m.Path, rules, g); err != nil {
		fmt.Fprintf(cmp.Or(m.Log, io.Discard), "A game is not remembered: %v\n", err)
	}
}

// withGame returns the text of a memory file with one more game.
func withGame(learned string, rules game.Rules, g memory.Game) (string, error) {
	contents, err := gamesIn(learned, rules)
	if err != nil || len(g.Received) == 0 {
		return learned, err
	}
	contents.Games = append(contents.Games, g)
	text, err := memoryfile.Encode(contents)
	return string(text), err
}

// A cache holds the value that was made last.
type cache[V any] struct{ last atomic.Pointer[entry[V]] }

type entry[V any] struct {
	key   any
	value V
}

func (c *cache[V]) get(key any, build func() (V, error)) (V, error) {
	if last := c.last.Load(); last != nil && reflect.DeepEqual(last.key, key) {
		return last.value, nil
	}
	value, err := build()
	if err == nil {
		c.last.Store(&entry[V]{key, value})
	}
	return value, err
}
