package hiding

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/engine"
)

// A prior has only the berths' weights. This engine also weighs a berth by the
// terms that it would share with the ships hit so far.
func BenchmarkHiddenAgainstOneWhoKnowsItsTerms(b *testing.B) {
	rules, random := game.Classic(), rand.New(rand.NewPCG(24, 0))
	way := Hidden(rules).Way(rules)
	place, _ := way.Placer(rules)
	start, _ := game.NewPosition(rules)
	model, _ := estimate.NewModel(rules, way.Alone(rules))
	model.Bias = func(e *berths.Entry, around game.Cells) float64 {
		sum := -way.Fleet[wake] * float64(e.Zones[game.TouchNone].And(around).Len()) / 10
		if meets := e.Body().Meets(around); meets && e.Ship == 0 {
			sum += way.Fleet[FirstSideBySide+near]
		} else if meets {
			sum += way.Fleet[near]
		}
		return math.Exp(sum)
	}
	thinker := engine.NewThinker(start, model)
	var lasted []float64
	for b.Loop() {
		referee, _ := game.NewReferee(rules, place(random))
		position := start.Clone()
		for !referee.Defeated() {
			cell, err := thinker.Shot(b.Context(), position, engine.Fast, random)
			if err != nil || position.Add(game.Shot{Cell: cell, Answer: referee.Fire(cell)}) != nil {
				b.Fatalf("after %v: %v", position.Shots(), err)
			}
		}
		lasted = append(lasted, float64(len(position.Shots())))
	}
	mean, deviation := stat.MeanStdDev(lasted, nil)
	b.ReportMetric(mean, "shots")
	b.ReportMetric(stat.StdErr(deviation, float64(len(lasted))), "stderr")
}
