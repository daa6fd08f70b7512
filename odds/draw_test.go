package odds

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/battleship/game"
)

// layoutKey names a layout, whatever the order of its twins.
func layoutKey(rules game.Rules, layout game.Layout) string {
	var ships []string
	for i, b := range layout {
		ships = append(ships, rules.Fleet[i].Name+b.String())
	}
	slices.Sort(ships)
	return fmt.Sprint(ships)
}

// checkFrequencies is Pearson's test, over whole layouts.
func checkFrequencies(t *testing.T, position *game.Position, prior Prior, layouts []game.Layout) {
	t.Helper()
	rules, weights, total := position.Rules(), map[string]float64{}, 0.0
	enumerate(rules, func(layout game.Layout) {
		if weight := weighLayout(rules, prior, layout); weight > 0 && replays(position, layout) {
			weights[layoutKey(rules, layout)], total = weight, total+weight
		}
	})
	seen := map[string]float64{}
	for _, layout := range layouts {
		key := layoutKey(rules, layout)
		if seen[key]++; weights[key] == 0 {
			t.Fatalf("drew %v, which does not fit or has no weight", layout)
		}
	}
	chi, freedom := 0.0, float64(len(weights)-1)
	for key, weight := range weights {
		expected := float64(len(layouts)) * weight / total
		chi += (seen[key] - expected) * (seen[key] - expected) / expected
	}
	if freedom < 20 || chi > freedom+4*math.Sqrt(2*freedom) {
		t.Errorf("chi-squared %.0f with %.0f degrees of freedom", chi, freedom)
	}
}

func TestDrawsFollowThePosterior(t *testing.T) {
	const draws = 12_000
	for name, record := range map[string]string{
		"tree":        "size: 4x4; fleet: 2,2,3; A2 hit; C3 miss",
		"tree, names": "size: 3x5; fleet: tug 2, raft 2, barge 3; B2 hit; A4 miss",
		"sweep":       "size: 5x6; fleet: 1,1,2,2,3,3; touch: none; announce: sunk; A1 sunk; C4 hit",
		"sweep, any":  "size: 3x4; fleet: 1,1,1,2,2,3; announce: hit; B2 hit; A4 miss",
		"folded":      "size: 4x4; fleet: 1,1,2,3; touch: corners",
	} {
		t.Run(name, func(t *testing.T) {
			position := mustParse(t, record)
			prior := slices.Concat(Prior{{Scale: 3}, {Scale: 30, Touch: game.TouchCorners}}, Human(position.Rules()))
			layouts, exact, err := Draw(t.Context(), position, draws, Options{Prior: prior})
			if err != nil || !exact || len(layouts) != draws {
				t.Fatalf("%d layouts, exact %v, %v", len(layouts), exact, err)
			}
			checkFrequencies(t, position, prior, layouts)
		})
	}
}

func TestSampledDrawsFollowThePosterior(t *testing.T) {
	position := mustParse(t, "size: 4x4; fleet: 2,2,3; A2 hit; C3 miss")
	prior, rng := Human(position.Rules()), rand.New(rand.NewPCG(1, 2))
	a := mustSample(t, position, prior, allowance{sample: 1e7, population: 100}, rng)
	var layouts []game.Layout
	for draw := a.surveys[1].drawer(); len(layouts) < 12_000; {
		if laid := draw(rng); laid != nil {
			layouts = append(layouts, a.problems[1].assign(rng, laid))
		}
	}
	checkFrequencies(t, position, prior, layouts)
}

func TestDrawsFitLargePositions(t *testing.T) {
	for record, wantExact := range map[string]bool{"E5 hit; E6 miss": true, "rules: gamepigeon-9; C3 hit": true, huge + "; H8 hit": false} {
		position := mustParse(t, record)
		layouts, exact, err := Draw(t.Context(), position, 30, Options{Seed: 1, Quick: true})
		if err != nil || exact != wantExact || len(layouts) != 30 {
			t.Fatalf("%s: %d layouts, exact %v, %v", record, len(layouts), exact, err)
		}
		for _, layout := range layouts {
			if !replays(position, layout) {
				t.Errorf("%s: %v does not fit", record, layout)
			}
		}
		if again, _, _ := Draw(t.Context(), position, 30, Options{Seed: 1, Quick: true}); !reflect.DeepEqual(layouts, again) {
			t.Errorf("%s: the same seed gave other layouts", record)
		}
	}
}

func TestDrawRefusesWhatCannotBeDrawn(t *testing.T) {
	if _, _, err := Draw(t.Context(), mustParse(t, "A1 hit; A2 miss; B1 miss"), 1, Options{}); !errors.Is(err, game.ErrImpossible) {
		t.Errorf("got %v, want impossible", err)
	}
	if _, _, err := Draw(t.Context(), mustParse(t, ""), -1, Options{}); err == nil {
		t.Error("drew -1 layouts")
	}
}

// BenchmarkDrawToFit reports the processor time of a layout, with the count shared among many.
func BenchmarkDrawToFit(b *testing.B) {
	const draws = 5000
	for _, preset := range []string{"classic", "gamepigeon-9", "german"} {
		b.Run(preset, func(b *testing.B) {
			position, start := mustParse(b, "rules: "+preset), clock()
			for b.Loop() {
				if _, exact, err := Draw(b.Context(), position, draws, Options{}); err != nil || !exact {
					b.Fatal(exact, err)
				}
			}
			b.ReportMetric((clock()-start).Seconds()*1e6/draws/float64(b.N), "µs/layout")
		})
	}
}
