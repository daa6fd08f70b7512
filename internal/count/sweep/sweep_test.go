package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/berths"
)

// Package odds compares the shares with plain enumeration.

var ample = Budget{Work: 1e10, Bytes: 1 << 30}

// emptyBoard returns the plan for laying ships[i] ships of length i+1.
func emptyBoard(t *testing.T, rows, columns int, touch game.Touch, ships ...int) *Plan {
	t.Helper()
	rules := game.Rules{Rows: rows, Columns: columns, Touch: touch}
	for i, n := range ships {
		rules.Fleet = append(rules.Fleet, slices.Repeat([]game.Ship{{Name: fmt.Sprint("ship", i), Length: i + 1}}, n)...)
	}
	position, err := game.NewPosition(rules)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := berths.NewTree(position, berths.Part{})
	if err != nil {
		t.Fatal(err)
	}
	return NewPlan(tree, &tree.Path()[0])
}

func mustBuild(t *testing.T, plan *Plan) *Graph {
	t.Helper()
	g, err := plan.Build(t.Context(), ample)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestASweepCountsTheLayoutsThatAWalkVisits(t *testing.T) {
	for _, plan := range []*Plan{emptyBoard(t, 5, 6, game.TouchNone, 2, 2, 1), emptyBoard(t, 4, 5, game.TouchCorners, 1, 2, 1), emptyBoard(t, 3, 4, game.TouchAny, 3, 2)} {
		want := 0.0
		plan.tree.NewWalker().Walk(game.Cells{}, math.MaxInt, func(game.Layout) bool {
			want++
			return true
		})
		g := mustBuild(t, plan)
		total, _, err := g.Weigh(t.Context(), plan.tree.Weight)
		if g.Release(); err != nil || total != want {
			t.Errorf("ships %v: %g layouts and %v, want %g", plan.root.Left, total, err, want)
		}
	}
}

func TestEveryMachineRoundsAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, plan := range []*Plan{
		emptyBoard(t, 7, 7, game.TouchNone, 4, 3, 2, 1), emptyBoard(t, 4, 9, game.TouchCorners, 2, 2, 2),
		emptyBoard(t, 5, 5, game.TouchAny, 4, 2, 2, 1, 1), emptyBoard(t, 1, 1, game.TouchAny, 1),
	} {
		weights := make([]float64, len(plan.tree.Berths))
		for i := range weights {
			weights[i] = rng.Float64()
		}
		g := mustBuild(t, plan)
		total, shares, err := g.Weigh(t.Context(), weights)
		want, wantShares, wantErr := weigh(t.Context(), g, make([]block[float64], len(g.firsts)), weights, portable[float64]())
		if g.Release(); err != nil || wantErr != nil || want == 0 || total != want || !slices.Equal(shares, wantShares) {
			t.Errorf("ships %v: total %v and %v, want %v and %v, and the same shares", plan.root.Left, total, err, want, wantErr)
		}
	}
}

func TestNarrowBoardsAreSweptTheLongWay(t *testing.T) {
	wide, tall := mustBuild(t, emptyBoard(t, 4, 16, game.TouchNone, 2, 2, 2, 2)), mustBuild(t, emptyBoard(t, 16, 4, game.TouchNone, 2, 2, 2, 2))
	defer wide.Release()
	defer tall.Release()
	if len(wide.firsts) != len(tall.firsts) {
		t.Errorf("%d blocks for a wide board, but %d for a tall one", len(wide.firsts), len(tall.firsts))
	}
}

func TestGraphsPastTheBudgetAreRefused(t *testing.T) {
	russian := emptyBoard(t, 10, 10, game.TouchNone, 4, 3, 2, 1)
	for name, c := range map[string]struct {
		plan   *Plan
		budget Budget
	}{
		"work":   {russian, Budget{Work: 1e6, Bytes: ample.Bytes}},
		"bytes":  {russian, Budget{Work: ample.Work, Bytes: 1 << 20}},
		"loads":  {emptyBoard(t, 16, 16, game.TouchAny, slices.Repeat([]int{1}, 15)...), ample},
		"window": {emptyBoard(t, 16, 16, game.TouchNone, 0, 0, 0, 1), ample},
	} {
		if _, err := c.plan.Build(t.Context(), c.budget); !errors.Is(err, ErrTooLarge) || len(places[0])+len(places[1]) > 0 {
			t.Errorf("%s: got %v, want too large and no place held", name, err)
		}
	}
}

func TestGraphsWaitForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := places
		defer func() { places = shared }()
		places = [...]chan struct{}{make(chan struct{}, 3), make(chan struct{}, 1)}
		ctx, cancel := context.WithCancel(t.Context())
		start := func(bytes int) (*meter, chan error) {
			m, done := &meter{budget: ample, bytes: bytes}, make(chan error, 1)
			go func() { done <- m.check(ctx) }()
			synctest.Wait()
			return m, done
		}
		large, first := start(smallBytes + 1)
		_, second := start(smallBytes + 1)
		_, small := start(smallBytes)
		if len(first) != 1 || len(second) != 0 || len(small) != 1 {
			t.Fatal("want the second large graph to wait, and no other")
		}
		large.release()
		if err := <-second; err != nil {
			t.Fatal(err)
		}
		start(0)
		_, fourth := start(0)
		if cancel(); !errors.Is(<-fourth, context.Canceled) {
			t.Error("want a graph that finds no place to wait until it is cancelled")
		}
	})
}
