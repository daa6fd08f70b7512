package estimate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/trial"
	"example.com/battleship/odds"
)

// largestError returns how far the estimate of any cell is from the exact odds.
func largestError(t *testing.T, position *game.Position, prior odds.Prior) (largest float64) {
	t.Helper()
	exact, err := odds.Compute(t.Context(), position, odds.Options{Prior: prior, Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	model, err := estimate.NewModel(position.Rules(), prior...)
	if err != nil {
		t.Fatal(err)
	}
	e := model.NewEstimator()
	if e.Width = 4096; !e.Estimate(position) {
		t.Fatalf("no estimate after %v under %v", position.Shots(), position.Rules())
	}
	for _, c := range position.Rules().Cells().List() {
		largest = max(largest, math.Abs(e.Cell[c]-exact.Cell(c)))
	}
	return largest
}

func TestClassicOddsAreClose(t *testing.T) {
	const positions = 8
	rules := game.Classic()
	for name, prior := range map[string]odds.Prior{"uniform": odds.Uniform(), "default": odds.Default(rules)} {
		mean := 0.0
		for i := range positions {
			mean += largestError(t, trial.Position(t, rand.New(rand.NewPCG(uint64(i), 1)), rules, 4*i), prior) / positions
		}
		if t.Logf("%s: %.4f", name, mean); mean > 0.02 {
			t.Errorf("%s prior: the worst cell is off by %.4f on average", name, mean)
		}
	}
}

func TestTwoShipsAreExactWithoutHits(t *testing.T) {
	for touch := range game.TouchNone + 1 {
		rules := game.Rules{Rows: 5, Columns: 7, Fleet: []game.Ship{{Name: "tug", Length: 2}, {Name: "barge", Length: 4}}, Touch: touch}
		if off := largestError(t, trial.Position(t, rand.New(rand.NewPCG(1, 1)), rules, 0), odds.Human(rules)); off > 1e-9 {
			t.Errorf("touch %s: off by %g", touch, off)
		}
	}
}

func TestEveryPossiblePositionGetsAnEstimate(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	const positions = 300
	mean := 0.0
	for range positions {
		mean += largestError(t, trial.Position(t, random, trial.Rules(random, 6), random.IntN(15)), odds.Uniform()) / positions
	}
	if t.Log(mean); mean > 0.06 {
		t.Errorf("on crowded boards the worst cell is off by %.4f on average", mean)
	}
}
