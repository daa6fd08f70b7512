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
		return apart + math.Abs(float64(f.shortest-berths.Shortest(rules)))/2 + math.Abs(float64(f.cells-rules.Cells().Len()))/game.MaxCells
	}
	nearest := &bold[0]
	for i := range bold {
		if distance(&bold[i]) < distance(nearest) {
			nearest = &bold[i]
		}
	}
	return &nearest.style
}

// hidden fleets have little water round them: ships lie along the edges, and near
// each other without touching. Few berths cross such places, so they are searched
// late, while ships that meet give each other away.
var hidden = Style{
	Berths: berths.LogWeights{1: {{inCorner, atEdge, atEdge, atEdge, atEdge}, {atEdge}, {atEdge}, {atEdge}, {atEdge}}},
	Fleet:  Terms{near: -0.85, FirstSideBySide + near: -0.5, wake: -1.15},
}

// The destroyer's own weights. It is mostly the last ship to be found, so it leans
// less to the edges, where a shooter who expects a person looks first.
const inCorner, atEdge = 0.2, -0.55

// Hidden returns the style that holds up against a shooter who knows it. Other
// rules than the classic board and fleet get uniform fleets.
func Hidden(rules game.Rules) *Style {
	sameLength := func(a, b game.Ship) bool { return a.Length == b.Length }
	if rules.Rows == 10 && rules.Columns == 10 && rules.Touch == game.TouchAny && slices.EqualFunc(rules.Fleet, game.Classic().Fleet, sameLength) {
		return &hidden
	}
	return new(Style)
}
