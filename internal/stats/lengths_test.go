package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestKaplanMeierByHand(t *testing.T) {
	// Half finish in 2 shots and a quarter are cut short then, so the rest stand for half.
	l := Lengths{{2, true}: 20, {2, false}: 10, {6, true}: 10}
	if e := l.Mean(); e == nil || e.Mean != 4 || math.Abs(e.StdErr-math.Hypot(2/math.Sqrt(40), 0.05)) > 1e-12 {
		t.Errorf("got %+v", e)
	}
	if l[length{6, false}] = 50; l.Mean() != nil {
		t.Errorf("nothing is known of the longest games, and yet: %+v", l.Mean())
	}
}

// race returns the games of a player against one who needs 45 shots.
func race(random *rand.Rand, needs float64, games int) Lengths {
	l := Lengths{}
	draw := func(mean float64) int { return max(int(math.Round(mean+8.5*random.NormFloat64())), 1) }
	for range games {
		own, other := draw(needs), draw(45)
		l.Add(min(own, other), own <= other)
	}
	return l
}

// Whenever it gives a number, that is near the truth, however weak the player.
func TestTheShotsNeededAreRightOrUntold(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, games := range []int{10, 50, 200, 1000} {
		for _, needs := range []float64{38, 45, 50, 55, 60, 81} {
			const runs = 1000
			var told, covered, bias float64
			for range runs {
				if e := race(random, needs, games).Mean(); e != nil {
					told, bias = told+1, bias+e.Mean-needs
					if math.Abs(e.Mean-needs) < z*e.StdErr {
						covered++
					}
				}
			}
			t.Logf("%4d games, needs %g: told %3.0f%%, off by %+.2f, covered %.0f%%", games, needs, 100*told/runs, bias/told, 100*covered/told)
			switch {
			case told-covered > 0.1*runs:
				t.Errorf("%d games, needs %g: told %g times, and covered in %g", games, needs, told, covered)
			case games >= 50 && told > 0.15*runs && math.Abs(bias/told) > 1.5:
				t.Errorf("%d games, needs %g: off by %g", games, needs, bias/told)
			case (needs == 81 || needs >= 55 && games == 50) && told > 0.005*runs, needs <= 50 && games >= 200 && told < 0.98*runs:
				t.Errorf("%d games, needs %g: told %g times", games, needs, told)
			}
		}
	}
}
