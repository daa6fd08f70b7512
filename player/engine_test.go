package player

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/trial"
	"example.com/battleship/odds"
)

func mustEngine(t *testing.T, rules game.Rules, options Options) *Engine {
	t.Helper()
	engine, err := NewEngine(rules, options)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func stream(n int) *rand.Rand { return rand.New(rand.NewPCG(uint64(n), 7)) }

func TestEngineNeverFiresAtAProvablyEmptyCell(t *testing.T) {
	random := stream(1)
	for i := range 400 {
		rules := trial.Rules(random, 6)
		position, effort := trial.Position(t, random, rules, random.IntN(20)), Fast
		if i%16 == 0 {
			effort = Normal
		}
		best, err := mustEngine(t, rules, Options{Effort: effort}).Best(t.Context(), position)
		if err != nil {
			t.Fatal(err)
		}
		exact, err := odds.Compute(t.Context(), position, odds.Options{Exact: true})
		if err != nil {
			t.Fatal(err)
		}
		if exact.Cell(best) == 0 || !position.Untried().Has(best) {
			t.Fatalf("%v after %v: %s fires at %s", rules, position.Shots(), effort, best)
		}
	}
}

func TestEngineFinishesUnderEveryPresetAndOnTheLargestBoard(t *testing.T) {
	all := []game.Rules{rulesWith(t, "classic", "size", "16x16", "fleet", "16,9,8,7,6,5,5,4,4,4,3,3,3,3,2,2,2,1,1,1", "announce", "hit")}
	for _, name := range game.Presets() {
		all = append(all, rulesWith(t, name))
	}
	for _, rules := range all {
		strategy := mustName(t, "engine:placer=uniform,prior=uniform", rules)
		if shots := sinkFleet(t, rules, strategy.Place(stream(1)), strategy.NewShooter(stream(2))); len(shots) == rules.Cells().Len() && rules.Rows > 1 {
			t.Errorf("%v: fired at every cell", rules)
		}
	}
}

func TestEngineFinishesFleetsThatItsPriorRulesOut(t *testing.T) {
	rules := game.Classic()
	engine := mustEngine(t, rules, Options{Prior: odds.Prior{{Scale: 1, Touch: game.TouchNone}}, Effort: Fast})
	if shots := sinkFleet(t, rules, mustName(t, "random:placer=huddle", rules).Place(stream(1)), engine.NewShooter(stream(2))); len(shots) > 85 {
		t.Errorf("took %d shots", len(shots))
	}
}

func TestEngineReplaysBySeedAndVariesBetweenSeeds(t *testing.T) {
	rules := game.Classic()
	strategy := mustName(t, "engine", rules)
	layout := strategy.Place(stream(1))
	if a, b := sinkFleet(t, rules, layout, strategy.NewShooter(stream(2))), sinkFleet(t, rules, layout, strategy.NewShooter(stream(2))); !slices.Equal(a, b) {
		t.Errorf("one seed gave %v and %v", a, b)
	}
	openings := map[[6]game.Cell]bool{}
	for i := range 40 {
		var opening [6]game.Cell
		shooter := strategy.NewShooter(stream(i))
		for j := range opening {
			opening[j] = shooter.Aim()
			if err := shooter.Observe(game.Shot{Cell: opening[j]}); err != nil {
				t.Fatal(err)
			}
		}
		openings[opening] = true
	}
	if len(openings) < 8 {
		t.Errorf("only %d openings, fewer than the board has symmetries", len(openings))
	}
}

func TestEngineKeepsFiringThroughImpossibleAnswers(t *testing.T) {
	for _, answer := range []game.Answer{{}, {Result: game.Hit}, {Result: game.Sunk, Ship: "destroyer"}, {Result: game.Sunk, Ship: "canoe"}} {
		shooter, noticed := mustEngine(t, game.Classic(), Options{Effort: Fast}).NewShooter(stream(1)), false
		var fired game.Cells
		for range 100 {
			c := shooter.Aim()
			fired, noticed = fired.With(c), shooter.Observe(game.Shot{Cell: c, Answer: answer}) != nil || noticed
		}
		if fired != game.Classic().Cells() || !noticed {
			t.Errorf("always %q: %d different cells, noticed: %v", answer, fired.Len(), noticed)
		}
	}
}

func TestTimeLimitThatIsSpentPlaysAsFast(t *testing.T) {
	rules := game.Classic()
	layout := mustName(t, "engine", rules).Place(stream(3))
	hurried := sinkFleet(t, rules, layout, mustEngine(t, rules, Options{Effort: Deep, TimeLimit: time.Nanosecond}).NewShooter(stream(4)))
	if fast := sinkFleet(t, rules, layout, mustEngine(t, rules, Options{Effort: Fast}).NewShooter(stream(4))); !slices.Equal(hurried, fast) {
		t.Errorf("fired %v, want %v", hurried, fast)
	}
}

func TestBestSaysWhyThereIsNoShot(t *testing.T) {
	line := rulesWith(t, "line")
	cells := func(columns ...int) (set game.Cells) {
		for _, column := range columns {
			set = set.With(game.At(0, column))
		}
		return set
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx          context.Context
		misses, sunk game.Cells
		want         error
	}{
		{t.Context(), cells(), cells(0, 1, 3, 4, 5), ErrFinished},
		{t.Context(), cells(2, 5, 8), cells(), game.ErrImpossible},
		{cancelled, cells(), cells(), context.Canceled},
	} {
		position, err := game.DrawnPosition(line, c.misses, game.Cells{}, c.sunk)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := mustEngine(t, line, Options{Effort: Deep}).Best(c.ctx, position); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
		if _, err := mustEngine(t, game.Classic(), Options{}).Best(t.Context(), position); err == nil {
			t.Error("took a position under other rules")
		}
	}
}

func TestNewEngineRefusesAnInvalidPrior(t *testing.T) {
	for _, part := range []odds.Part{
		{Scale: -1}, {Scale: math.Inf(1)}, {Scale: 1, Touch: 3},
		{Scale: 1, Weight: func(game.Ship, game.Berth) float64 { return math.NaN() }},
	} {
		if _, err := NewEngine(game.Classic(), Options{Prior: odds.Prior{part}}); err == nil {
			t.Errorf("took %v", part)
		}
	}
}
