package arena

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/stats"
	"example.com/battleship/internal/store/results"
	"example.com/battleship/player"
)

// A walker fires along a row in steps.
type walker struct{ next, step int }

func (w *walker) Aim() game.Cell { return game.At(0, w.next) }

func (w *walker) Observe(game.Shot) error {
	w.next += w.step
	return nil
}

func walking(name string, from, step int) Entrant {
	return Entrant{name, Builtin(player.Strategy{NewShooter: func(*rand.Rand) player.Shooter { return &walker{from, step} }})}
}

// oneShip is a bench whose one cell of ship lies on each column in turn.
func oneShip(columns []int, entrants ...Entrant) Bench {
	rules := game.Rules{Rows: 1, Columns: 4, Fleet: []game.Ship{{Name: "buoy", Length: 1}}}
	place := func(*rand.Rand) game.Layout {
		column := columns[0]
		columns = columns[1:]
		return game.Layout{{Origin: game.At(0, column), Length: 1}}
	}
	return Bench{Rules: rules, Entrants: entrants, PlacerName: "listed", Opponent: Steady(place), Games: len(columns), Jobs: 1}
}

func mustRun(t *testing.T, b Bench) BenchResult {
	t.Helper()
	result, err := b.Run(t.Context(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func sampleResult(t *testing.T) BenchResult {
	return mustRun(t, oneShip([]int{0, 0, 1, 3}, walking("rightwards", 0, 1), walking("leftwards", 3, -1)))
}

func TestStatistics(t *testing.T) {
	// The games take 1, 1, 2 and 4 shots rightwards, and 4, 4, 3 and 1 leftwards.
	result := sampleResult(t)
	s, d := result.Shooters[0], result.Differences[0]
	if s.Name != "rightwards" || !s.is(2, math.Sqrt(2.0/4), 4) || s.Min != 1 || s.Max != 4 || !slices.Equal(s.Histogram, []int{0, 2, 1, 0, 1}) ||
		!maps.Equal(s.Percentiles, map[string]int{"5": 1, "25": 1, "50": 1, "75": 2, "95": 4}) {
		t.Errorf("got %+v", s)
	}
	if d.Shooter != "leftwards" || d.Minus != "rightwards" || !d.is(1, math.Sqrt(8.0/4), 4) {
		t.Errorf("got %+v", d)
	}
}

func (f Figure) is(mean stats.Number, stdErr float64, games int) bool {
	return f.Mean == mean && f.StdErr == stdErr && f.Games == games
}

// hasAll reports whether decoded JSON has all that another has, and perhaps more fields.
func hasAll(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			if !hasAll(got[key], want[key]) {
				return false
			}
		}
		return true
	case []any:
		got, _ := got.([]any)
		return slices.EqualFunc(got, want, hasAll)
	}
	return got == want
}

func TestJSONKeepsEveryFieldOfVersion1(t *testing.T) {
	text, err := json.Marshal(sampleResult(t))
	var got, want any
	must(t, errors.Join(err, json.Unmarshal(text, &got), json.Unmarshal(readFile(t, "testdata/result-v1.json"), &want)))
	if !hasAll(got, want) {
		t.Errorf("got %s", text)
	}
}

func TestShootersMeetTheSameFleets(t *testing.T) {
	b, err := NewBench(Terms{Rules: game.Classic()}, "uniform", "hunter", "random", "hunter")
	if err != nil {
		t.Fatal(err)
	}
	b.Games, b.Jobs = 50, 3
	result := mustRun(t, b)
	if itself := result.Differences[1]; !itself.is(0, 0, 50) {
		t.Errorf("a shooter differs from itself: %+v", itself)
	}
	if b.Seed++; mustRun(t, b).Signature == result.Signature {
		t.Error("another seed plays the same games")
	}
}

func TestInterruptKeepsFinishedGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	result, err := oneShip([]int{2, 0, 0}, walking("rightwards", 0, 1)).Run(ctx, cancel)
	if !errors.Is(err, context.Canceled) || result.Games != 1 || result.Shooters[0].Mean != 3 {
		t.Errorf("error %v, result %+v", err, result)
	}
}

func TestAForfeitCountsInNoFigure(t *testing.T) {
	// The stuck shooter sinks only the fleets on the first column, in one shot.
	result := mustRun(t, oneShip([]int{2, 0, 3, 0}, walking("leftwards", 3, -1), walking("stuck", 0, 0), walking("overboard", 4, 1)))
	stuck, overboard := result.Shooters[1], result.Shooters[2]
	if !stuck.is(1, 0, 2) || stuck.Verdicts[results.TooManyShots] != 2 || !result.Differences[0].is(-3, 0, 2) {
		t.Errorf("got %+v", result)
	}
	text, err := json.Marshal(overboard)
	if err != nil || !strings.Contains(string(text), `"mean":null`) || overboard.Verdicts[results.OffBoard] != 4 {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestUnderSalvoVolleysAreOfTheFleetsSize(t *testing.T) {
	// Two ships on columns 1 and 5 fall to the volleys 1 2, 3 4 and 5 6.
	b := oneShip([]int{0}, walking("rightwards", 0, 1))
	b.Rules.Columns, b.Rules.Fleet, b.Rules.Turn = 8, slices.Repeat(b.Rules.Fleet, 2), game.TurnSalvo
	b.Opponent = listed([]game.Layout{{{Origin: 0, Length: 1}, {Origin: 4, Length: 1}}})
	if s := mustRun(t, b).Shooters[0]; s.Mean != 5 || s.Volleys.Mean != 3 {
		t.Errorf("got %+v, %+v", s, s.Volleys)
	}
}
