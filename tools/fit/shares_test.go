package main

import (
	"math"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/odds"
)

func TestPlaneOfRecoversAPlane(t *testing.T) {
	if want := (plane{44, 0.5, -1}); planeOf(want.at) != want {
		t.Errorf("got %v", planeOf(want.at))
	}
}

func TestChooseGivesUpShotsToStayUnderACeiling(t *testing.T) {
	gains, loses := rival{share: 0.3, shots: plane{44, -4, 1}}, rival{share: 0.7, shots: plane{44, 1}}
	if best := choose([]rival{gains, loses}); best != (point{1, -1}) {
		t.Errorf("with no ceiling it chose %v", best)
	}
	loses.ceiling = 44
	if best := choose([]rival{gains, loses}); best != (point{0, -1}) {
		t.Errorf("under a ceiling it chose %v", best)
	}
}

func TestAPointGivesEachPartItsShare(t *testing.T) {
	rules := game.Classic()
	e := must(estimate.NewModel(rules, point{1, -1}.prior(rules)...)).NewEstimator()
	e.Estimate(must(game.NewPosition(rules)))
	for i, want := range []float64{0.705, 0.095, 0.2} {
		if math.Abs(e.Parts[i]-want) > 1e-9 {
			t.Errorf("part %d weighs %g, want %g", i, e.Parts[i], want)
		}
	}
}

func TestThePopulationKeepsApartAsOftenAsPublishedBots(t *testing.T) {
	const fleets = 4000
	rules := game.Classic()
	for touch, want := range map[game.Touch]float64{game.TouchNone: 0.36, game.TouchCorners: 0.42} {
		stricter, share := rules, 0.0
		stricter.Touch = touch
		for _, r := range population(rules) {
			for _, fleet := range arena.Fleets(must(odds.NewSampler(rules, r.part)).Draw, fleets, 1) {
				if _, err := game.NewReferee(stricter, fleet); err == nil {
					share += r.share / fleets
				}
			}
		}
		if math.Abs(share-want) > 0.01 {
			t.Errorf("%.3f of the fleets keep to touch: %s, want %g", share, touch, want)
		}
	}
}
