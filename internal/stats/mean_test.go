package stats

import (
	"math"
	"testing"
)

func TestMeansByHand(t *testing.T) {
	// The groups lie 2 below and 2 above what their sizes would give at the mean of 3.
	var grouped Mean
	grouped.Add(1, 1)
	grouped.Add(0, 0)
	grouped.Add(11, 3)
	for name, c := range map[string][2]Estimate{
		"independent values": {MeanOf([]float64{1, 1, 2, 4}), {2, math.Sqrt(0.5)}},
		"one value":          {MeanOf([]float64{7}), {7, 0}},
		"groups":             {grouped.Estimate(), {3, 1}},
		"finished games":     {*Lengths{{1, true}: 2, {2, true}: 1, {4, true}: 1}.Mean(), {2, math.Sqrt(0.5)}},
		"a difference":       {Estimate{5, 3}.Minus(Estimate{7, 4}), {-2, 5}},
	} {
		if got, want := c[0], c[1]; !(math.Abs(got.Mean-want.Mean)+math.Abs(got.StdErr-want.StdErr) < 1e-12) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
