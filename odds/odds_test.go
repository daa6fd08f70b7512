package odds

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/battleship/game"
)

const huge = "size: 16x16; fleet: 2,2,3,3,4,4,5,5,6,6,7,7"

func TestExactRefusesLargePositions(t *testing.T) {
	for _, record := range []string{"rules: russian; size: 16x16", "rules: german; touch: any", huge + "; H8 hit"} {
		if _, err := Compute(t.Context(), mustParse(t, record), Options{Exact: true}); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: got %v, want too large", record, err)
		}
	}
}

// Five ships are always counted, and the corners rule is the hardest case.
func TestFiveShipsAreCounted(t *testing.T) {
	position := mustParse(t, "touch: corners; fleet: 1,2,2,3,4")
	if odds := mustCompute(t, position, Options{}); !odds.Exact {
		t.Error("the odds were sampled")
	}
}

// Plain backtracking is the reference on boards too large to enumerate, where
// long ships make large rings and hits have enough berths to be left to the series.
func TestSeriesMatchesBacktracking(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, record := range []string{
		"size: 7x8; fleet: 5,6,6,7", "size: 8x8; fleet: 4,4,4,4", "size: 9x8; fleet: 6,5,5,7; touch: none",
		"size: 3x16; fleet: 2,3,15,16", "size: 16x4; fleet: 1,3,9,16; touch: none", "size: 16x16; fleet: 13,14,15,16; touch: none",
		"size: 7x7; fleet: 2,3,4,5; touch: corners; D4 hit", "size: 7x7; fleet: 3,3,4,4; C3 hit; E5 hit; C5 hit",
	} {
		position := mustParse(t, record)
		p, err := newProblem(position, Part{})
		if err != nil {
			t.Fatal(err)
		}
		p.Even = false
		for _, id := range p.Open.AppendTo(nil, 0) {
			p.Weight[id] = 0.5 + rng.Float64()/2
		}
		got, err := newCounter(t.Context(), p).count(exactOnly.count)
		plain := newCounter(t.Context(), p)
		plain.ships = 0
		want, plainErr := plain.count(exactOnly.count)
		if err != nil || plainErr != nil || want.total == 0 {
			t.Fatalf("%s: %v, %v, total %g", record, err, plainErr, want.total)
		}
		for id, share := range want.share {
			if !(math.Abs(got.share[id]-share) <= 1e-10*want.total) {
				t.Fatalf("%s: %v has share %g, want %g", record, p.Berths[id], got.share[id], share)
			}
		}
	}
}

func TestLikeShipsOfManyNamesCountInEveryOrder(t *testing.T) {
	rules := game.Rules{Rows: 4, Columns: 5}
	for i := range game.MaxShips {
		rules.Fleet = append(rules.Fleet, game.Ship{Name: string(rune('a' + i)), Length: 1})
	}
	position, err := game.NewPosition(rules)
	if err != nil {
		t.Fatal(err)
	}
	const factorial20 = "2432902008176640000"
	if odds := mustCompute(t, position, Options{}); !odds.Exact || odds.Fleets.String() != factorial20 {
		t.Errorf("%v fleets, exact %v; want exactly %s", odds.Fleets, odds.Exact, factorial20)
	}
}

func TestInvalidPriorsAreRefused(t *testing.T) {
	constant := func(weight float64) Prior {
		return Prior{{Scale: 1, Weight: func(game.Ship, game.Berth) float64 { return weight }}}
	}
	position := mustParse(t, "rules: line")
	for want, prior := range map[string]Prior{
		"NaN": constant(math.NaN()), "+Inf": constant(math.Inf(1)), "-1": constant(-1), "under this prior": constant(0),
		"part 2": {{Scale: 1}, {Scale: -1}}, "touch rule": {{Scale: 1, Touch: 3}}, "every part": {{}},
	} {
		if _, err := Compute(t.Context(), position, Options{Prior: prior}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := NewSampler(position.Rules(), constant(math.NaN())[0]); err == nil {
		t.Error("NewSampler took a weight of NaN")
	}
	for _, weight := range []float64{1e-300, 1e300} {
		if got := mustCompute(t, position, Options{Prior: constant(weight)}).Cell(0); math.Abs(got-10.0/30) > 1e-12 {
			t.Errorf("with every weight %g, A1 has chance %g, want 10 in 30", weight, got)
		}
	}
}

// impatient is a context that is cancelled once it has been asked a few times.
type impatient struct {
	context.Context
	patience int
}

func (c *impatient) Err() error {
	if c.patience--; c.patience < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationStopsTheWork(t *testing.T) {
	for record, exact := range map[string]bool{"touch: corners": false, "rules: gamepigeon-8": true, "rules: german": false, huge: false} {
		ctx := &impatient{t.Context(), 10}
		_, err := Compute(ctx, mustParse(t, record), Options{Exact: exact})
		if !errors.Is(err, context.Canceled) || ctx.patience < -10 {
			t.Errorf("%s: got %v after asking %d times too often", record, err, -ctx.patience)
		}
	}
	if err := Check(&impatient{t.Context(), 0}, mustParse(t, "")); !errors.Is(err, context.Canceled) {
		t.Errorf("Check: got %v", err)
	}
}
