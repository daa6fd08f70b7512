package odds

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/battleship/game"
)

// densePresets holds the exact numbers of fleets on the empty boards that are sampled.
var densePresets = []struct {
	name   string
	fleets float64
}{
	{"russian", 1_855_545_978_831_780},
	{"german", 26_509_655_816_984},
	{"gamepigeon-8", 382_820_608},
	{"gamepigeon-9", 213_723_152},
}

func relativeError(fleets *big.Int, want float64) float64 {
	got, _ := fleets.Float64()
	return math.Abs(got/want - 1)
}

func checkDensePreset(tb testing.TB, got *Odds, fleets float64) {
	tb.Helper()
	if got.Exact || !(got.StdErr > 0 && got.StdErr <= 0.005) || relativeError(got.Fleets, fleets) > 0.02 {
		tb.Errorf("%v fleets, error %g, exact %v; want about %.0f, sampled to 0.005", got.Fleets, got.StdErr, got.Exact, fleets)
	}
}

func TestDensePresetsAreSampledPrecisely(t *testing.T) {
	for _, preset := range densePresets {
		t.Run(preset.name, func(t *testing.T) {
			checkDensePreset(t, mustCompute(t, mustParse(t, "rules: "+preset.name), Options{Seed: 1}), preset.fleets)
		})
	}
}

func mustSample(t *testing.T, position *game.Position, prior Prior, seed uint64) *Odds {
	t.Helper()
	m, err := newMixture(position, prior)
	if err != nil {
		t.Fatal(err)
	}
	odds, err := m.sample(t.Context(), seed)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

// The stated error is that of the least precise cell. So in its units no cell
// may be far off, and the root mean square over all cells must be below 1, yet
// not so far below that the figure says nothing.
func TestStatedErrorIsHonest(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	var squares, cells float64
	for _, c := range []struct {
		record string
		shots  int
	}{
		{"rules: classic", 5}, {"announce: hit; touch: corners", 30}, {"rules: hasbro", 20},
		{"rules: gamepigeon-8", 10}, {"rules: gamepigeon-9", 15}, {"rules: russian", 50}, {"rules: german", 35},
	} {
		position := randomPosition(t, rng, mustParse(t, c.record).Rules(), c.shots, false)
		for _, prior := range []Prior{nil, Default(position.Rules())} {
			want := mustCompute(t, position, Options{Prior: prior, Exact: true})
			got := mustSample(t, position, prior, rng.Uint64())
			if fleets, _ := want.Fleets.Float64(); got.Exact || relativeError(got.Fleets, fleets) > 0.02 {
				t.Errorf("%s: %v fleets, exact %v; want an estimate of %v", c.record, got.Fleets, got.Exact, want.Fleets)
			}
			for _, cell := range position.Rules().Cells().List() {
				z := (got.Cell(cell) - want.Cell(cell)) / got.StdErr
				if p := want.Cell(cell); p > 0 && p < 1 {
					squares, cells = squares+z*z, cells+1
				}
				if !(math.Abs(z) < 4) {
					t.Errorf("%s: %s is %.1f stated errors off", c.record, cell, z)
				}
			}
		}
	}
	if rms := math.Sqrt(squares / cells); rms < 0.4 || rms > 1 {
		t.Errorf("cells are typically %.2f stated errors off, want 0.4 to 1", rms)
	}
}

func TestSamplingFollowsTheSeed(t *testing.T) {
	position := mustParse(t, "rules: line; A3 hit")
	first := mustSample(t, position, nil, 1).chances
	if !slices.Equal(first, mustSample(t, position, nil, 1).chances) || slices.Equal(first, mustSample(t, position, nil, 2).chances) {
		t.Error("want the same figures for the same seed, and others for another")
	}
}

func TestFindingNothingIsNotImpossibility(t *testing.T) {
	// Ten rows of two ships each fit, but hardly ever by chance.
	position := mustParse(t, "size: 10x10; fleet: 5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5")
	if err := Check(t.Context(), position); err != nil {
		t.Errorf("Check: %v", err)
	}
	if _, err := Compute(t.Context(), position, Options{}); err != nil && !errors.Is(err, ErrNotFound) {
		t.Errorf("Compute: %v, want odds or that none were found", err)
	}
}
