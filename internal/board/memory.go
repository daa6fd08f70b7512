package board

import (
	"errors"
	"fmt"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store/memoryfile"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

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

// Remembered returns the games of the memory file, if that is for these rules, and
// else those of learned: the text of one that a page keeps, or "".
func (t *Table) Remembered(rules game.Rules, learned string) ([]memory.Game, error) {
	contents, err := t.Recall()
	if err != nil {
		return nil, err
	}
	if contents.Rules.Equal(rules) {
		return contents.Games, nil
	}
	return GamesIn(learned, rules)
}

// GamesIn returns the games in the text of a memory file, which may be empty.
func GamesIn(learned string, rules game.Rules) ([]memory.Game, error) {
	if learned == "" {
		return nil, nil
	}
	contents, err := memoryfile.Decode([]byte(learned))
	if err == nil && !contents.Rules.Equal(rules) {
		err = errors.New("made for other rules")
	}
	if err != nil {
		return nil, fmt.Errorf("what the engine has learned cannot be used: %w", err)
	}
	return contents.Games, nil
}

// Remember adds a duel's Lesson to the memory file, if there are both. It does not
// repeat the file's last game, since a page that gets no reply sends its move again.
func (t *Table) Remember(d Duel) error {
	g, learns := d.Lesson()
	if t.Memory == "" || !learns {
		return nil
	}
	if file, err := t.Recall(); err == nil && len(file.Games) > 0 && g.Equal(file.Games[len(file.Games)-1]) {
		return nil
	}
	return memoryfile.Append(t.Memory, d.Rules, g)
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
