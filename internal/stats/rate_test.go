package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// drawPair returns the wins in a pair of games, each won at the given rate.
// With the chance |bond| the games share their luck: they then end alike if
// the bond is positive, and as unlike as the rate allows if it is negative.
func drawPair(random *rand.Rand, rate, bond float64) int {
	first, second := random.Float64(), random.Float64()
	if random.Float64() < math.Abs(bond) {
		second = first
		if bond < 0 {
			second = 1 - first
		}
	}
	return won(first, rate) + won(second, rate)
}

func won(luck, rate float64) int {
	if luck < rate {
		return 1
	}
	return 0
}

func covers(interval Interval, rate float64) int {
	return won(interval[0], rate) * won(rate, interval[1])
}

func TestPairedIntervalsCover(t *testing.T) {
	const runs = 2000
	random := rand.New(rand.NewPCG(1, 1))
	for _, pairs := range []int{5, 30, 300} {
		for _, rate := range []float64{0.5, 0.7, 0.97} {
			for _, bond := range []float64{-0.9, 0, 0.9} {
				paired, unpaired := 0, 0
				for range runs {
					blocks := Blocks{0, 0, 0}
					for range pairs {
						blocks[drawPair(random, rate, bond)]++
					}
					paired += covers(blocks.Interval(), rate)
					unpaired += covers(Wilson(blocks[1]+2*blocks[2], 2*pairs), rate)
				}
				got, naive := float64(paired)/runs, float64(unpaired)/runs
				t.Logf("%d pairs, rate %g, bond %g: covers %.3f; ignoring the pairs %.3f", pairs, rate, bond, got, naive)
				// Five pairs have so few outcomes that coverage moves in steps.
				if got < 0.91 || pairs > 5 && got < 0.925 || pairs == 300 && got > 0.975 {
					t.Errorf("%d pairs, rate %g, bond %g: covers %.3f of the time", pairs, rate, bond, got)
				}
				if pairs == 300 && bond > 0 && naive > 0.9 {
					t.Errorf("rate %g: ignoring the pairs covers %.3f, so the simulation does not tell the two apart", rate, naive)
				}
			}
		}
	}
}

func TestIntervalsOfTheJudgeCover(t *testing.T) {
	const runs, each = 2000, 50
	random := rand.New(rand.NewPCG(2, 2))
	rates := []float64{1, 0.95, 0.8, 0.65, 0.55}
	level, score := 0, 0
	for range runs {
		wins, games := make([]int, len(rates)), make([]int, len(rates))
		for i, rate := range rates {
			for games[i] = 0; games[i] < each; games[i]++ {
				wins[i] += won(random.Float64(), rate)
			}
		}
		_, interval := MeanRate(wins, games)
		score += covers(interval, 0.79)
		level += covers(Wilson(wins[3], each), rates[3])
	}
	for name, count := range map[string]int{"a level's": level, "the score's": score} {
		if got := float64(count) / runs; got < 0.93 || got > 0.975 {
			t.Errorf("%s interval covers %.3f of the time", name, got)
		}
	}
}

func TestErrorRatesAreAsStated(t *testing.T) {
	const runs = 1000
	for _, c := range []struct {
		test Test
		bond float64
	}{{Test{0, 50}, 0}, {Test{0, 20}, -0.9}, {Test{-30, 30}, 0.9}, {Test{200, 400}, 0}} {
		for wrong, elo := range map[Decision]float64{AcceptH1: c.test.Elo0, AcceptH0: c.test.Elo1} {
			random := rand.New(rand.NewPCG(3, math.Float64bits(elo)))
			mistakes := 0
			for range runs {
				blocks, decision := Blocks{0, 0, 0}, Undecided
				for decision == Undecided {
					blocks[drawPair(random, Rate(elo), c.bond)]++
					decision, _ = c.test.Decide(blocks)
				}
				if decision == wrong {
					mistakes++
				}
			}
			// Overshooting a bound makes a test a little safer than it states.
			got := float64(mistakes) / runs
			t.Logf("%+v at %g Elo: wrong %.3f", c, elo, got)
			if got < 0.015 || got > ErrorRate+2.5*math.Sqrt(ErrorRate/runs) {
				t.Errorf("%+v at %g Elo: wrong %.3f of the time", c, elo, got)
			}
		}
	}
}

func TestKnownValues(t *testing.T) {
	_, sweep := Test{0, 100}.Decide(Blocks{0, 0, 5})
	_, even := Test{-50, 50}.Decide(Blocks{7, 20, 7})
	for name, c := range map[string][2]float64{
		"Elo of 3 in 4":        {Elo(0.75), 190.8485},
		"Rate undoes Elo":      {Rate(Elo(0.3)), 0.3},
		"Wilson of 0 in 10":    {Wilson(0, 10)[1], 0.27753},
		"Wilson of 5 in 10":    {Wilson(5, 10)[0], 0.23659},
		"five pairs swept":     {sweep, 5 * math.Log(Rate(100)/0.5)},
		"evidence for neither": {even, 0},
	} {
		if !(math.Abs(c[0]-c[1]) < 1e-4) {
			t.Errorf("%s: got %g, want %g", name, c[0], c[1])
		}
	}
}
