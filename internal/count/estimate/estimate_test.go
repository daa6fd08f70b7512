package estimate_test

import (
	"errors"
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
	byName := odds.Prior{{Scale: 1, Weight: func(s game.Ship, b game.Berth) float64 { return float64(1 + len(s.Name)*b.Origin.Row()) }}}
	for touch := range game.TouchNone + 1 {
		for _, c := range [][2]string{{"5x7", "tug 2, barge 4"}, {"16x16", "raft 1, barge 4"}, {"4x6", "tug 3, barge 3"}, {"3x16", "2,2"}} {
			rules := game.Rules{Touch: touch}
			if err := errors.Join(rules.Set("size", c[0]), rules.Set("fleet", c[1])); err != nil {
				t.Fatal(err)
			}
			for _, prior := range []odds.Prior{odds.Human(rules), byName} {
				if off := largestError(t, trial.Position(t, rand.New(rand.NewPCG(1, 1)), rules, 0), prior); off > 1e-9 {
					t.Errorf("%v, touch %s: off by %g", c, touch, off)
				}
			}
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

func TestANarrowBeamKeepsTheWeightOfTheCovers(t *testing.T) {
	position, _ := game.NewPosition(game.Classic())
	for _, c := range []game.Cell{game.At(2, 2), game.At(2, 7), game.At(7, 4)} {
		if err := position.Add(game.Shot{Cell: c, Answer: game.Answer{Result: game.Hit}}); err != nil {
			t.Fatal(err)
		}
	}
	model, _ := estimate.NewModel(game.Classic(), odds.Uniform()...)
	narrow, wide := model.NewEstimator(), model.NewEstimator()
	narrow.Width, wide.Width = 256, 8192
	if !narrow.Estimate(position) || !wide.Estimate(position) || math.Abs(narrow.Parts[0]/wide.Parts[0]-1) > 0.05 {
		t.Errorf("the layouts weigh %g, but %g with a wide beam", narrow.Parts[0], wide.Parts[0])
	}
}
