package hiding

import (
	"math"
	"slices"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/odds"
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

// hiddenTerms draw ships near each other without touching: the water between
// them holds few berths, so it is searched late, while ships that meet give
// each other away.
var hiddenTerms = Terms{near: -0.6, FirstSideBySide + near: -0.3, wake: -0.6}

// Hidden returns the way of hiding that holds up against a shooter who knows it.
// Under the classic board and fleet its berths are as likely as the prior wary
// expects. Other rules get uniform fleets, of which there is nothing to know.
func Hidden(rules game.Rules) Way {
	sameLength := func(a, b game.Ship) bool { return a.Length == b.Length }
	if rules.Rows != 10 || rules.Columns != 10 || rules.Touch != game.TouchAny || !slices.EqualFunc(rules.Fleet, game.Classic().Fleet, sameLength) {
		return Way{Part: new(Style).Part(rules)}
	}
	wary, _ := odds.NamedPrior("wary", rules) // the name is one of its own
	return Way{Part: withWake(rules, wary[0], -hiddenTerms[wake]), Fleet: hiddenTerms}
}

// withWake returns a part that also gives each berth's own wake the log weight.
func withWake(rules game.Rules, part berths.Part, weight float64) berths.Part {
	board := rules.Cells()
	return berths.Part{Scale: 1, Weight: func(ship game.Ship, b game.Berth) float64 {
		return part.Weight(ship, b) * math.Exp(weight*float64(b.Zone(game.TouchNone).And(board).Len())/10)
	}}
}

// Alone returns the weight that a way with berths' weights gives to each ship
// taken alone. It is all of the way that a prior can know.
func (w Way) Alone(rules game.Rules) berths.Part { return withWake(rules, w.Part, w.Fleet[wake]) }
