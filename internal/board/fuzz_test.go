package board

import (
	"errors"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
)

// FuzzCheck draws a small position from bytes, and expects a reason exactly
// when no layout fits it.
func FuzzCheck(f *testing.F) {
	f.Add(uint8(0), []byte{3, 3, 1, 0, 2})
	f.Add(uint8(11), []byte{2, 0, 0, 0, 0, 2, 1, 3, 3, 3})
	f.Fuzz(func(t *testing.T, variant uint8, marks []byte) {
		rules := read(t, "size: 4x4\nfleet: 1,2,2,2").Rules
		rules.Touch, rules.Announce = game.Touch(variant%3), game.Announce(variant/3%5)
		var sets [4]game.Cells
		for i, c := range rules.Cells().List()[:min(len(marks), 16)] {
			sets[marks[i]%4] = sets[marks[i]%4].With(c)
		}
		record := &notation.Record{Rules: rules, Board: &notation.Board{Misses: sets[1], Hits: sets[2], Sunk: sets[3], Lines: []int{1, 2, 3, 4}}}
		position, err := record.Position()
		if err != nil {
			t.Fatal(err)
		}
		_, counted := odds.Compute(t.Context(), position, odds.Options{Exact: true})
		_, checked := Check(t.Context(), record)
		if errors.Is(counted, game.ErrImpossible) != errors.Is(checked, game.ErrImpossible) || checked != nil && strings.HasSuffix(checked.Error(), ": ") {
			t.Errorf("%s\ncounted: %v; checked: %v", record, counted, checked)
		}
	})
}
