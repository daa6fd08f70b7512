package report

import (
	"testing"

	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/stats"
)

func TestBenchText(t *testing.T) {
	histogram := make([]int, 21)
	histogram[3], histogram[4], histogram[5], histogram[20] = 1, 1, 1, 1
	figures := func(mean stats.Number) arena.Figures {
		return arena.Figures{Figure: arena.Figure{Mean: mean, StdErr: 0.5, Games: 4}}
	}
	got := Bench(arena.BenchResult{
		Placer: "uniform", Games: 4,
		Shooters: []arena.Shooting{
			{Name: "船", Figures: figures(8), Min: 3, Max: 20, Histogram: histogram, Percentiles: map[string]int{"5": 3, "25": 3, "50": 4, "75": 5, "95": 20}},
			{Name: "broken"},
		},
		Differences: []arena.Difference{{Shooter: "a", Minus: "b", Figures: figures(1)}},
	})
	const want = `custom rules, uniform fleets, games 4, seed 0

shooter   mean  error  min  5%  25%  50%  75%  95%  max
船       8.000  0.500    3   3    3    4    5   20   20
broken       -      -

paired difference    mean  error
a - b              +1.000  0.500

shots needed by 船
       3  25.0% ####################
     4-5  50.0% ########################################
     6-7   0.0%
     8-9   0.0%
   10-11   0.0%
   12-13   0.0%
   14-15   0.0%
   16-17   0.0%
   18-19   0.0%
      20  25.0% ####################
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
