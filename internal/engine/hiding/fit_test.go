package hiding

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

var pond = game.Rules{Rows: 3, Columns: 4, Fleet: []game.Ship{{Name: "tug", Length: 2}, {Name: "barge", Length: 3}}}

// Pearson's test, over all the layouts.
func TestPlacerDrawsLayoutsByTheirWeight(t *testing.T) {
	const draws = 5000
	placer, err := NewPlacer(pond, berths.NearBorder(pond, 1), Terms{FirstSideBySide: 1, wake: -2})
	if err != nil {
		t.Fatal(err)
	}
	random, seen := rand.New(rand.NewPCG(1, 1)), map[[2]game.Berth]float64{}
	for range draws {
		seen[[2]game.Berth(placer.Draw(random))]++
	}
	total, chi, freedom := 0.0, 0.0, float64(len(seen)-1)
	for layout := range seen {
		total += placer.Weigh(layout[:])
	}
	for layout, n := range seen {
		expected := draws * placer.Weigh(layout[:]) / total
		chi += (n - expected) * (n - expected) / expected
	}
	if chi > freedom+4*math.Sqrt(2*freedom) {
		t.Errorf("chi-squared %.0f with %.0f degrees of freedom", chi, freedom)
	}
}

func TestFitFindsWhatPaysAndTheTemperatureBoundsIt(t *testing.T) {
	const pay, temperature = 1, 0.5
	fit := Fit{Rules: pond, Rounds: 24, Fleets: 150, Step: 0.6, Temperature: temperature, Terms: true}
	style, err := fit.Run(rand.New(rand.NewPCG(1, 1)), func(_ int, _ *Style, fleets []game.Layout) (scores []float64, _ error) {
		for _, fleet := range fleets {
			if scores = append(scores, 0); fleet[0].Vertical == fleet[1].Vertical {
				scores[len(scores)-1] = pay
			}
		}
		return scores, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	// The ridge gives a little of it to the terms that go with this one.
	if got := style.Fleet[FirstSideBySide+parallel]; got < 0.6*pay/temperature || got > 1.05*pay/temperature {
		t.Errorf("parallel ships weigh %.2f, want nearly %g", got, pay/temperature)
	}
}

func TestEachFittedPresetGetsItsOwnStyle(t *testing.T) {
	for i, name := range []string{"classic", "russian", "german", "gamepigeon-8", "gamepigeon-9", "line", "hackerrank"} {
		if rules, _ := game.Preset(name); Bold(rules) != &bold[i].style {
			t.Errorf("%s gets the style of another", name)
		}
	}
}
