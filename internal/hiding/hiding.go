// Package hiding weighs the berths that the engine hides in.
package hiding

import (
	"math"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/odds"
)

// A Table holds the logarithm of a weight for each berth of the classic game,
// up to the symmetries of the board. It is indexed by the ship's length less 2,
// then the cells between its side and the nearer edge, then those between its
// end and the nearer edge.
type Table [4][5][5]float64

// Entry returns the place of a classic berth.
func (t *Table) Entry(b game.Berth) *float64 {
	side, end, length := b.Origin.Row(), b.Origin.Column(), int(b.Length)
	if b.Vertical {
		side, end = end, side
	}
	return &t[length-2][min(side, 9-side)][min(end, 10-length-end)]
}

// Part returns the way of hiding that the table describes.
func (t *Table) Part() odds.Part {
	return odds.Part{Scale: 1, Weight: func(_ game.Ship, b game.Berth) float64 { return math.Exp(*t.Entry(b)) }}
}

// Part returns how the engine hides: by the fitted table where the board and
// the fleet are classic, and otherwise leaning to the border, which shooters
// who go by the odds try last.
func Part(rules game.Rules) odds.Part {
	sameLength := func(a, b game.Ship) bool { return a.Length == b.Length }
	if rules.Rows == 10 && rules.Columns == 10 && rules.Touch == game.TouchAny && slices.EqualFunc(rules.Fleet, game.Classic().Fleet, sameLength) {
		return Fitted.Part()
	}
	return odds.Human(rules)[0]
}
