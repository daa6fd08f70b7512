package main

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
)

func TestFitPlaneRecoversAPlane(t *testing.T) {
	want := plane{44, 0.5, -1, 2}
	points := []point{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0.5, 1}}
	var values []float64
	for _, p := range points {
		values = append(values, want.at(p))
	}
	if got, err := fitPlane(points, values); err != nil || !floats.EqualApprox(got[:], want[:], 1e-9) {
		t.Errorf("got %v, error %v", got, err)
	}
}

func TestChooseGivesUpShotsToStayUnderACeiling(t *testing.T) {
	gains, loses := rival{ceiling: 50, shots: plane{44, -2}}, rival{ceiling: 50, shots: plane{44, 1}}
	if best := choose([]rival{gains, loses}); best[0] != 1 {
		t.Errorf("far from the ceilings it chose %v", best)
	}
	loses.ceiling = 44
	if best := choose([]rival{gains, loses}); loses.shots.at(best) >= loses.ceiling || best[0] == -1 {
		t.Errorf("near a ceiling it chose %v", best)
	}
}

func TestPriorWithGivesEachPartItsShare(t *testing.T) {
	rules := game.Classic()
	prior := priorWith(rules, [axes]float64{0.3, 0.2, 0.1})
	for i, want := range []float64{0.4, 0.3, 0.2, 0.1} {
		start, _ := game.NewPosition(rules)
		model, _ := estimate.NewModel(rules, prior[i])
		e, _ := model.Estimate(start, prior[i])
		if math.Abs(e.Parts[0]-want) > 1e-9 {
			t.Errorf("part %d weighs %g, want %g", i, e.Parts[0], want)
		}
	}
}
