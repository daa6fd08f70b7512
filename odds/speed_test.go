package odds

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
)

// race times work and the baseline in turns, and reports the ratio of their best
// times both ways: how many times faster the work is, and its cost in baselines.
func race(b *testing.B, misses game.Cells, jobs int, work func()) {
	b.Helper()
	timed := func(f func()) float64 {
		start := clock()
		f()
		return (clock() - start).Seconds()
	}
	ours, theirs := math.Inf(1), math.Inf(1)
	for i := 0; b.Loop(); i++ {
		if i < 5 {
			b.StopTimer()
			theirs = min(theirs, timed(func() { baseline(misses) }))
			b.StartTimer()
		}
		ours = min(ours, timed(work)/float64(jobs))
	}
	b.ReportMetric(1000*ours, "ms")
	b.ReportMetric(theirs/ours, "x-faster")
	b.ReportMetric(ours/theirs, "baselines")
}

func BenchmarkOpening(b *testing.B) {
	for _, c := range []struct{ name, record string }{{"empty", ""}, {"E5-F7", "E5 miss; F7 miss"}} {
		b.Run(c.name, func(b *testing.B) {
			position := mustParse(b, c.record)
			var got *Odds
			race(b, position.Misses(), 1, func() { got = mustCompute(b, position, Options{}) })
			fleets, cover := baseline(position.Misses())
			for _, cell := range position.Rules().Cells().List() {
				if !got.Exact || got.Fleets.Int64() != int64(fleets) || got.Cell(cell) != float64(cover(cell))/float64(fleets) {
					b.Fatalf("%v fleets and %g on %s, want %d and %d of them", got.Fleets, got.Cell(cell), cell, fleets, cover(cell))
				}
			}
		})
	}
}

// checkCells fails unless the odds are exact and add up to the fleet's cells.
func checkCells(tb testing.TB, position *game.Position, odds *Odds) {
	tb.Helper()
	sum := 0.0
	for _, c := range position.Rules().Cells().List() {
		sum += odds.Cell(c)
	}
	for _, ship := range position.Rules().Fleet {
		sum -= float64(ship.Length)
	}
	if !odds.Exact || !(math.Abs(sum) < 1e-6) {
		tb.Fatalf("after %v: exact %v, and %g cells too many", position.Shots(), odds.Exact, sum)
	}
}

// withPriors runs a benchmark under the uniform prior and the default one.
func withPriors(b *testing.B, name string, rules game.Rules, run func(*testing.B, Options)) {
	b.Helper()
	b.Run(name+"/uniform", func(b *testing.B) { run(b, Options{}) })
	b.Run(name+"/default", func(b *testing.B) { run(b, Options{Prior: Default(rules)}) })
}

func BenchmarkPosition(b *testing.B) {
	for _, c := range []struct {
		name, record string
		fleets       int64
	}{
		{"empty", "", 30_093_975_536},
		{"five-hits", "C3 hit; C8 hit; H3 hit; H8 hit; E5 hit", 538_008},
		{"touch-none", "touch: none", 3_851_502_784},
		{"touch-corners", "touch: corners", 5_797_542_752},
		{"hackerrank", "rules: hackerrank", 65_441_575_782_576},
		{"hackerrank-miss", "rules: hackerrank; A2 miss", 56_828_036_733_876},
	} {
		position := mustParse(b, c.record)
		withPriors(b, c.name, position.Rules(), func(b *testing.B, options Options) {
			var got *Odds
			race(b, game.Cells{}, 1, func() { got = mustCompute(b, position, options) })
			if checkCells(b, position, got); got.Fleets.Int64() != c.fleets {
				b.Errorf("%v fleets, want %d", got.Fleets, c.fleets)
			}
		})
	}
}

// BenchmarkGame counts every position of games that fire at the likeliest cell.
func BenchmarkGame(b *testing.B) {
	for _, c := range []struct {
		preset string
		games  int
	}{{"classic", 20}, {"russian", 4}} {
		rules := mustParse(b, "rules: "+c.preset).Rules()
		withPriors(b, c.preset, rules, func(b *testing.B, options Options) {
			race(b, game.Cells{}, c.games, func() {
				sampler, rng := mustSampler(b, rules, Part{}), rand.New(rand.NewPCG(1, 0))
				for range c.games {
					playLikeliest(b, mustParse(b, "rules: "+c.preset), sampler.Draw(rng), options)
				}
			})
		})
	}
}

func playLikeliest(b *testing.B, position *game.Position, layout game.Layout, options Options) {
	b.Helper()
	referee, err := game.NewReferee(position.Rules(), layout)
	for err == nil && !referee.Defeated() {
		odds, best := mustCompute(b, position, options), position.Untried().First()
		checkCells(b, position, odds)
		for _, c := range position.Untried().List() {
			if odds.Cell(c) > odds.Cell(best) {
				best = c
			}
		}
		err = position.Add(game.Shot{Cell: best, Answer: referee.Fire(best)})
	}
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkSweep(b *testing.B) {
	for _, preset := range densePresets {
		position := mustParse(b, "rules: "+preset.name)
		withPriors(b, preset.name, position.Rules(), func(b *testing.B, options Options) {
			var got *Odds
			b.ReportAllocs()
			race(b, game.Cells{}, 1, func() { got = mustCompute(b, position, options) })
			if checkCells(b, position, got); got.Fleets.Int64() != preset.fleets {
				b.Errorf("%v fleets, want %d", got.Fleets, preset.fleets)
			}
		})
	}
}
