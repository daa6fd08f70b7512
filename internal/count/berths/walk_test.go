package berths_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
	"example.com/battleship/internal/trial"
	"example.com/battleship/odds"
)

func walk(position *game.Position, need game.Cells, budget int) (count int64, whole bool) {
	start, _ := game.NewPosition(position.Rules())
	walker := berths.NewGameWalker(start)
	walker.Follow(position)
	whole = berths.Exhausted == walker.Walk(need, budget, func(layout game.Layout) bool {
		if _, err := game.NewReferee(position.Rules(), layout); err != nil {
			return false
		}
		count++
		return true
	})
	return count, whole
}

func TestWalkVisitsEachLayoutOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		position := trial.Position(t, random, trial.Rules(random, 5), random.IntN(12))
		exact, err := odds.Compute(t.Context(), position, odds.Options{Exact: true})
		if err != nil {
			t.Fatal(err)
		}
		all, _ := walk(position, position.Hits(), math.MaxInt)
		cell := position.Untried().First()
		over, _ := walk(position, position.Hits().With(cell), math.MaxInt)
		if all != exact.Fleets.Int64() || math.Abs(float64(over)/float64(all)-exact.Cell(cell)) > 1e-9 {
			t.Fatalf("%v after %v: %d layouts and %d over %s, want %s and a share of %g",
				position.Rules(), position.Shots(), all, over, cell, exact.Fleets, exact.Cell(cell))
		}
	}
}

func TestWalkStopsAtItsBudget(t *testing.T) {
	start := trial.Position(t, rand.New(rand.NewPCG(1, 1)), game.Classic(), 0)
	if count, whole := walk(start, game.Cells{}, 10_000); whole || count > 10_000 {
		t.Errorf("visited %d layouts, whole: %v", count, whole)
	}
}

func TestALayoutWeighsWhatEachPartThatAllowsItGives(t *testing.T) {
	rules := game.Rules{Rows: 4, Columns: 4, Fleet: []game.Ship{{Name: "raft", Length: 1}, {Name: "tug", Length: 2}}}
	triple := func(game.Ship, game.Berth) float64 { return 3 }
	table, err := berths.NewTable(rules, odds.Prior{{Scale: 1, Weight: triple}, {Scale: 10, Touch: game.TouchCorners}, {Scale: 100, Touch: game.TouchNone}}...)
	if err != nil {
		t.Fatal(err)
	}
	for raft, want := range map[game.Cell]float64{game.At(0, 2): 9, game.At(1, 2): 19, game.At(2, 2): 119} {
		if got := table.Weigh(game.Layout{{Origin: raft, Length: 1}, {Length: 2}}); got != want {
			t.Errorf("with the raft on %s: %g, want %g", raft, got, want)
		}
	}
}
