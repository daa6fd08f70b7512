package hiding

import (
	"math"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// A fitted style is one for a preset, with what tells that preset from the others.
type fitted struct {
	touch           game.Touch
	shortest, cells int
	style           Style
}

// Bold returns the style that is fitted to win against shooters who have not
// studied it. Rules that have none of their own get that of the nearest preset.
func Bold(rules game.Rules) *Style {
	distance := func(f *fitted) float64 {
		apart := math.Abs(float64(f.touch) - float64(rules.Touch))
		return apart + math.Abs(float64(f.shortest-rules.Fleet[0].Length))/2 + math.Abs(float64(f.cells-rules.Cells().Len()))/game.MaxCells
	}
	nearest := &bold[0]
	for i := range bold {
		if distance(&bold[i]) < distance(nearest) {
			nearest = &bold[i]
		}
	}
	return &nearest.style
}

// Hidden returns the way of hiding that holds up against a shooter who knows it.
// It is fitted for the classic board and fleet. Other rules get the way of
// people, who lean to the border, which shooters who go by the odds try last.
func Hidden(rules game.Rules) berths.Part {
	sameLength := func(a, b game.Ship) bool { return a.Length == b.Length }
	if rules.Rows == 10 && rules.Columns == 10 && rules.Touch == game.TouchAny && slices.EqualFunc(rules.Fleet, game.Classic().Fleet, sameLength) {
		return hidden.Part(rules)
	}
	return berths.NearBorder(rules, berths.HumanPull)
}
