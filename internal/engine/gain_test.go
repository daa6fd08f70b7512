package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/odds"
)

// A trialGround plays classic games against uniform fleets, knowing that they are.
type trialGround struct {
	*Thinker
	start   *game.Position
	sampler *odds.Sampler
}

func newTrialGround(tb testing.TB, rules game.Rules) trialGround {
	tb.Helper()
	start, _ := game.NewPosition(rules)
	model, err := estimate.NewModel(rules, odds.Uniform()...)
	if err != nil {
		tb.Fatal(err)
	}
	sampler, _ := odds.NewSampler(rules, odds.Uniform()[0])
	return trialGround{NewThinker(start, model), start, sampler}
}

func (g trialGround) shot(position *game.Position, budget Budget) game.Cell {
	cell, _ := g.Shot(context.Background(), position, budget, nil)
	return cell
}

// shotsLeft returns the shots, summed over the layouts, of firing at the cell and playing on at Fast.
func (g trialGround) shotsLeft(position *game.Position, cell game.Cell, layouts []game.Layout) int {
	rules, split := position.Rules(), map[game.Answer][]game.Layout{}
	for _, layout := range layouts {
		var answer game.Answer
		for ship, b := range layout {
			if b.Cells().Has(cell) {
				answer = rules.Announce.AnswerAt(rules.Fleet[ship], b, b.Cells().Minus(position.Hits()).Len() == 1)
			}
		}
		split[answer] = append(split[answer], layout)
	}
	shots := len(layouts)
	for answer, alike := range split {
		if after := position.Clone(); after.Add(game.Shot{Cell: cell, Answer: answer}) == nil && !after.Finished() {
			shots += g.shotsLeft(after, g.shot(after, Fast), alike)
		}
	}
	return shots
}

// advantage returns the shots that one cell saves over another, on a sample of
// the layouts left.
func (g trialGround) advantage(position *game.Position, better, worse game.Cell, reach int, random *rand.Rand) float64 {
	const most = 1500
	var sample []game.Layout
	seen := 0
	g.walker.Walk(position.Hits(), reachMargin*reach, func(layout game.Layout) bool {
		if seen++; len(sample) < most {
			sample = append(sample, append(game.Layout{}, layout...))
		} else if i := random.IntN(seen); i < most {
			copy(sample[i], layout)
		}
		return true
	})
	return float64(g.shotsLeft(position, worse, sample)-g.shotsLeft(position, better, sample)) / float64(len(sample))
}

// BenchmarkSearchGain measures the shots that a search saves in a game: the sum
// of the advantages of the moves that it changed. That has a hundredth of the
// error of comparing whole games.
func BenchmarkSearchGain(b *testing.B) {
	for name, budget := range map[string]Budget{"normal": Normal, "deep": Deep} {
		b.Run(name, func(b *testing.B) {
			g, random := newTrialGround(b, game.Classic()), rand.New(rand.NewPCG(79, 1))
			// Without a search, so that nothing else differs.
			plain := Budget{covers: budget.covers}
			var gains []float64
			var searching, playing time.Duration
			for b.Loop() {
				referee, _ := game.NewReferee(game.Classic(), g.sampler.Draw(random))
				gain := 0.0
				for position := g.start.Clone(); !position.Finished(); {
					began := time.Now()
					usual, between := g.shot(position, plain), time.Now()
					searched := g.shot(position, budget)
					playing, searching = playing+between.Sub(began), searching+time.Since(between)
					if searched != usual {
						gain += g.advantage(position, searched, usual, budget.reach, random)
					}
					_ = position.Add(game.Shot{Cell: searched, Answer: referee.Fire(searched)})
				}
				gains = append(gains, gain)
			}
			mean, deviation := stat.MeanStdDev(gains, nil)
			b.ReportMetric(mean, "shots-saved")
			b.ReportMetric(deviation/math.Sqrt(float64(len(gains))), "error")
			b.ReportMetric(float64(searching)/float64(playing), "x-CPU")
		})
	}
}
