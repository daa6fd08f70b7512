package results

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/internal/stats"
)

// simulated returns the tally of a match between players of known ratings.
func simulated(random *rand.Rand, s Settings, elo map[string]float64) *Tally {
	return simulate(random, NewTally(s), elo)
}

func simulate(random *rand.Rand, tally *Tally, elo map[string]float64) *Tally {
	s := tally.Settings
	for number := 1; number <= tally.total(); number++ {
		seating := tally.seating(number)
		g := &Game{Number: number, Sides: [2]Side{{Player: seating[0]}, {Player: seating[1]}}}
		if random.Float64() >= stats.Rate(elo[s.Players[seating[0]]]-elo[s.Players[seating[1]]]) {
			g.Winner = 1
		}
		_ = tally.Add(g) // each number comes once
	}
	return tally
}

func gauntlet(games int, players ...string) Settings {
	s := settingsFor(games, players...)
	s.Gauntlet = true
	return s
}

// The intervals hold the truth as often as they say, and are as wide as the
// ratings really scatter. Each bound is over four standard errors away.
func TestRatingIntervalsCover(t *testing.T) {
	elo := map[string]float64{"a": 250, "b": 100, "c": 0, "d": -50, "e": -300, "broken": -1e5}
	for name, s := range map[string]Settings{
		"a round robin":        settingsFor(40, "a", "b", "c", "d", "e"),
		"a gauntlet":           gauntlet(100, "b", "a", "c", "d", "e"),
		"one loses every game": settingsFor(40, "a", "b", "c", "d", "e", "broken"),
	} {
		const runs = 600
		random := rand.New(rand.NewPCG(1, 1))
		var covered float64
		var misses, reaches []float64
		for range runs {
			for _, p := range simulated(random, s, elo).Summary().Players[:5] {
				low, high := p.RatingInterval[0], p.RatingInterval[1]
				if low < elo[p.Name] && elo[p.Name] < high {
					covered++
				}
				misses, reaches = append(misses, math.Abs(p.Rating.Rating-elo[p.Name])), append(reaches, (high-low)/2)
			}
		}
		// Medians, as a rare clean sweep has an interval without an end.
		slices.Sort(misses)
		slices.Sort(reaches)
		const medianMiss = 0.6745 // standard deviations
		share, width := covered/(5*runs), reaches[len(reaches)/2]/1.96/(misses[len(misses)/2]/medianMiss)
		if t.Logf("%s: %.1f%%, at %.2f times the width needed", name, 100*share, width); share < 0.93 || share > 0.985 || width > 1.25 {
			t.Errorf("%s: %g are covered, by intervals %g times as wide as needed", name, share, width)
		}
	}
}

func TestAPlayerWithoutAWinIsSurelyBelowTheRest(t *testing.T) {
	summary := simulated(rand.New(rand.NewPCG(1, 1)), settingsFor(50, "a", "b", "broken"), map[string]float64{"broken": -1e5}).Summary()
	// No win in 100 games has a chance of 2.5% at a win rate of 3.6%.
	if p := summary.Players[2]; math.Abs(p.RatingInterval[1]-stats.Elo(0.0362)) > 10 || p.Rating.Rating > p.RatingInterval[1] {
		t.Errorf("got %g in %v", p.Rating.Rating, p.RatingInterval)
	}
}

func TestManyBrokenEntriesDoNotBlurTheRest(t *testing.T) {
	// Those that crash in every game trade wins too, but sink nothing.
	tally := NewTally(settingsFor(40, "a", "b", "crash 1", "crash 2", "crash 3"))
	for number := 1; number <= tally.total(); number++ {
		seating := tally.seating(number)
		g := &Game{Number: number, Sides: [2]Side{{Player: seating[0]}, {Player: seating[1]}}}
		if crashes := slices.IndexFunc(seating[:], func(player int) bool { return player > 1 }); crashes >= 0 {
			g.Winner, g.Sides[crashes].Verdict = 1-crashes, &Verdict{Cause: Crash}
		}
		must(t, tally.Add(g))
	}
	// Each lies half their difference from the mean, and 40 games tell that to ±108.
	if a := tally.Summary().Players[0]; math.Abs(a.Rating.Rating) > 1 || math.Abs(a.RatingInterval[1]-54) > 2 {
		t.Errorf("got %g in %v", a.Rating.Rating, a.RatingInterval)
	}
}

func TestALateEntrantIsRatedByWhomItMet(t *testing.T) {
	elo := map[string]float64{"a": 300, "b": 0, "c": -300, "late": 100}
	random := rand.New(rand.NewPCG(1, 1))
	league, late := simulated(random, settingsFor(2000, "a", "b", "c"), elo).League, gauntlet(2000, "late", "a")
	must(t, league.Join(late))
	simulate(random, league.Matches[1], elo)
	summary := league.Summary()
	order, _ := summary.Ranking()
	b, entrant := summary.Players[1], summary.Players[3]
	if lead := entrant.Rating.Rating - b.Rating.Rating; order[1] != 3 || entrant.WinRate > b.WinRate || math.Abs(lead-100) > 40 || summary.Games != 8000 {
		t.Errorf("the order is %v, with a lead of %g", order, lead)
	}
	for want, s := range map[string]Settings{
		`"late" and "a" have met already`: gauntlet(10, "late", "b", "a"),
		"no player in common":             settingsFor(10, "x", "y"),
		"games 10, not 2000":              settingsFor(10, "a", "b", "c"),
	} {
		if err := league.Join(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAmountsOfMemory(t *testing.T) {
	for text, want := range map[string]Bytes{"64MB": 64 << 20, "1.5g": 3 << 29, "32768 KiB": 32 << 20, "64": 0, "-1MB": 0, "1e3MB": 0, "MB": 0, "1MB": 1 << 20, "1023KB": 0} {
		var got Bytes
		if err := got.Set(text); (err == nil) != (want > 0) || err == nil && got != want {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
}
