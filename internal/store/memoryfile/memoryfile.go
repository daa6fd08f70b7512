// Package memoryfile keeps the latest games against one opponent in a file. It
// stores shots and not beliefs, so a better model learns afresh from old files.
//
// A file that it cannot read, or that is for other rules, is never written to.
// Every error names the file.
package memoryfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store"
	"example.com/battleship/odds"
)

// Contents are what a file holds.
type Contents struct {
	Rules game.Rules
	Games []memory.Game // oldest first
}

// ErrBlank reports a file that is missing or empty, as it is before the first game.
var ErrBlank = errors.New("no games are remembered there yet")

// Read returns the contents of a file, whatever its rules.
func Read(path string) (*Contents, error) {
	contents, err := read(path)
	return contents, named(path, err)
}

// Load returns what a file's games teach, starting from the base prior. A blank
// file gives the memory of no games.
func Load(path string, rules game.Rules, base odds.Prior) (*memory.Memory, error) {
	contents, err := readFor(path, rules)
	if err != nil {
		return nil, named(path, err)
	}
	m, err := contents.Learn(base)
	return m, named(path, err)
}

// Learn returns what the games teach, starting from the base prior.
func (c *Contents) Learn(base odds.Prior) (*memory.Memory, error) {
	m, err := memory.New(c.Rules, base)
	for i := 0; i < len(c.Games) && err == nil; i++ {
		m, err = m.With(c.Games[i])
	}
	return m, err
}

// Append adds a game to a file, which it makes if need be. Any number of
// processes may do so at once. A game without shots is left out.
func Append(path string, rules game.Rules, g memory.Game) error {
	fired, errFired := distinct(rules, g.Fired)
	received, errReceived := distinct(rules, g.Received)
	if err := cmp.Or(errFired, errReceived); err != nil {
		return named(path, err)
	}
	return amend(path, rules, memory.Game{}, memory.Game{Fired: fired, Received: received})
}

// amend adds a game without repeated shots. It takes the place of an earlier
// state of that game, if the file still has it.
func amend(path string, rules game.Rules, earlier, g memory.Game) error {
	if g.Equal(earlier) {
		return nil
	}
	return named(path, store.Rewrite(path, func() ([]byte, error) {
		contents, err := readFor(path, rules)
		if err != nil {
			return nil, err
		}
		// Equal games are interchangeable, so any of them will do.
		for i, other := range slices.Backward(contents.Games) {
			if other.Equal(earlier) {
				contents.Games = slices.Delete(contents.Games, i, i+1)
				break
			}
		}
		contents.Games = append(contents.Games, g)
		return Encode(contents)
	}))
}

func read(path string) (*Contents, error) {
	var text []byte
	err := store.CheckRegular(path)
	if info, _ := os.Stat(path); err == nil && info != nil && info.Size() > maxBytes {
		return nil, errTooLarge
	} else if err == nil {
		text, err = robustio.ReadFile(path) // Windows refuses while a writer renames the file
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// Without its folder the file can never be made, which is best known before a game.
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return nil, errors.New("its folder does not exist")
		}
		return nil, ErrBlank
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(text)) == 0:
		return nil, ErrBlank
	}
	return Decode(text)
}

func readFor(path string, rules game.Rules) (*Contents, error) {
	contents, err := read(path)
	switch {
	case errors.Is(err, ErrBlank):
		return &Contents{Rules: rules}, nil
	case err != nil || contents.Rules.Equal(rules):
		return contents, err
	case contents.Rules.Name() != "" && rules.Name() != "":
		return nil, fmt.Errorf("made for other rules: %s, not %s", contents.Rules.Name(), rules.Name())
	}
	for _, key := range game.Keys() {
		if kept := contents.Rules.Get(key); kept != rules.Get(key) {
			return nil, fmt.Errorf("made for other rules: its %s is %q, not %q", key, kept, rules.Get(key))
		}
	}
	return contents, nil
}

func named(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("memory file %s: %w", path, err)
}
