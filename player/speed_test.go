package player

import (
	"testing"

	"example.com/battleship/game"
)

// BenchmarkGame plays whole games against uniform fleets. Its times are best
// read beside BenchmarkOpening of package odds, from the same run.
func BenchmarkGame(b *testing.B) {
	rules := game.Classic()
	for _, options := range []string{"prior=uniform,effort=fast", "effort=fast", "prior=uniform,effort=normal", "effort=normal", "effort=deep"} {
		b.Run(options, func(b *testing.B) {
			strategy, games, slowest := mustName(b, "engine:placer=uniform,"+options, rules), 0, 0.0
			for b.Loop() {
				before := b.Elapsed()
				sinkFleet(b, rules, strategy.Place(stream(games)), strategy.NewShooter(stream(-1-games)))
				games, slowest = games+1, max(slowest, (b.Elapsed()-before).Seconds())
			}
			b.ReportMetric(1000*slowest, "ms-slowest")
		})
	}
}
