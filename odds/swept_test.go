package odds

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"example.com/battleship/game"
)

var densePresets = []struct {
	name   string
	fleets int64
}{
	{"gamepigeon-8", 382_820_608},
	{"gamepigeon-9", 213_723_152},
	{"russian", 1_855_545_978_831_780},
	{"german", 26_509_655_816_984},
}

func TestDensePresetsAreCounted(t *testing.T) {
	for _, preset := range densePresets {
		position := mustParse(t, "rules: "+preset.name)
		got := mustCompute(t, position, Options{Prior: Default(position.Rules())})
		if !got.Exact || got.Fleets.Int64() != preset.fleets || got.StdErr != 0 || got.FleetsStdErr != 0 {
			t.Errorf("%s: %v fleets, exact %v; want exactly %d", preset.name, got.Fleets, got.Exact, preset.fleets)
		}
		// The sweep has a direction, which the odds must not show.
		last := position.Rules().Rows - 1
		for _, c := range position.Rules().Cells().List() {
			if turned := game.At(c.Column(), last-c.Row()); !(math.Abs(got.Cell(c)-got.Cell(turned)) < 1e-12) {
				t.Fatalf("%s: %s has chance %g, but %s has %g", preset.name, c, got.Cell(c), turned, got.Cell(turned))
			}
		}
	}
}

func TestDensePresetsAreCountedThroughoutAGame(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, preset := range densePresets {
		for announce := range game.AnnounceReveal + 1 {
			rules := mustParse(t, "rules: "+preset.name).Rules()
			rules.Announce = announce
			for _, shots := range []int{12, 30, 60} {
				position := randomPosition(t, rng, rules, shots, false)
				checkCells(t, position, mustCompute(t, position, Options{Prior: Human(rules)}))
			}
		}
	}
}

// The dispatcher gives most small games to the tree, so here the sweep gets them all.
func TestSweepMatchesEnumeration(t *testing.T) {
	for seed := range uint64(600) {
		rng := rand.New(rand.NewPCG(seed, 2))
		rules := randomRules(rng, 100_000)
		position := randomPosition(t, rng, rules, rng.IntN(1+rng.IntN(1+rules.Rows*rules.Columns/2)), true)
		part := randomPart(rng, rules)
		p, err := newProblem(position, part)
		if err != nil {
			t.Fatal(err)
		}
		d := dispatcher{allowance: usual}
		_, sweepErr := d.sweep(t.Context(), newSwept(p), p)
		got, err := d.solve(t.Context(), p, nil)
		d.close()
		want, about := enumeratedTruth(position, Prior{part}), fmt.Sprintf("seed %d, %+v, %v", seed, rules, position.Shots())
		if err := errors.Join(sweepErr, err); err != nil || (got.total > 0) != (want.weighty > 0) {
			t.Fatalf("%s: total %g and %v, want %d layouts", about, got.total, err, want.weighty)
		}
		if want.weighty == 0 {
			continue
		}
		if total := got.total * float64(p.Orders) * math.Exp(p.LogScale) * part.Scale; !(math.Abs(total/want.total-1) < 1e-12) {
			t.Fatalf("%s: the layouts weigh %g, want %g", about, total, want.total)
		}
		if fault := want.differs(position, &Odds{chances: got.chances}); fault != "" {
			t.Fatalf("%s: %s", about, fault)
		}
	}
}

func TestASweepThatNeverReachesTheEndFindsNoLayout(t *testing.T) {
	p, err := newProblem(mustParse(t, "size: 6x6; touch: none; announce: named; fleet: a 2, b 2, c 4; B2 hit b; F3 hit b"), Part{})
	if err != nil {
		t.Fatal(err)
	}
	d := dispatcher{allowance: usual}
	defer d.close()
	if got, err := d.sweep(t.Context(), newSwept(p), p); err != nil || got.total != 0 {
		t.Errorf("%g layouts and %v, want none", got.total, err)
	}
}

func TestCountsPastTwoToThe53AreRightToTheLastDigit(t *testing.T) {
	// Misses down the diagonal leave the long ship the first row, and the others 224 cells.
	record := "size: 16x16; announce: hit; fleet: 16,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1; B1 miss"
	for i := 1; i < 16; i++ {
		record += fmt.Sprintf("; %s miss", game.At(i, i))
	}
	position := mustParse(t, record)
	for _, prior := range []Prior{nil, Human(position.Rules())} {
		got, want := mustCompute(t, position, Options{Prior: prior}), new(big.Int).Binomial(224, 19)
		if !got.Exact || got.Fleets.Cmp(want) != 0 {
			t.Errorf("%v fleets, exact %v; want exactly %v", got.Fleets, got.Exact, want)
		}
		for column := range 16 {
			if c := game.At(0, column); got.Cell(c) != 1 {
				t.Errorf("%s has chance %v, want 1", c, got.Cell(c))
			}
		}
	}
}

func mustLoad(tb testing.TB, name string) *game.Position {
	tb.Helper()
	record, err := os.ReadFile("../testdata/" + name + ".txt")
	if err != nil {
		tb.Fatal(err)
	}
	return mustParse(tb, string(record))
}

func TestCrowdedEndingsAreCounted(t *testing.T) {
	late := mustCompute(t, mustLoad(t, "crowded-late"), Options{Seed: 8})
	if d11 := late.Cell(game.At(3, 10)); !late.Exact || late.Fleets.Int64() != 9796 || math.Abs(d11-0.012) > 0.0005 {
		t.Errorf("%v fleets, D11 %g, exact %v; want exactly 9796, and 0.012", late.Fleets, d11, late.Exact)
	}
	if end := mustCompute(t, mustLoad(t, "crowded-finished"), Options{}); !end.Exact || end.Fleets.Int64() != 566_414 {
		t.Errorf("%v fleets, exact %v; want exactly 566414", end.Fleets, end.Exact)
	}
}

func TestASweepThatRunsOutIsTooLarge(t *testing.T) {
	m, err := newMixture(mustParse(t, "rules: russian"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := m.count(t.Context(), dispatcher{allowance: allowance{count: usual.count, giveUp: usual.giveUp, bytes: 1 << 20}}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v, want too large", err)
	}
}

func TestQuickOddsSampleWhatIsDearToCount(t *testing.T) {
	for record, exact := range map[string]bool{"": true, "rules: gamepigeon-9": true, "rules: german": false} {
		if got := mustCompute(t, mustParse(t, record), Options{Quick: true}); got.Exact != exact || !exact && got.StdErr > 0.01 {
			t.Errorf("%q: exact %v with an error of %g, want exact %v", record, got.Exact, got.StdErr, exact)
		}
	}
}

func TestPriorsMixByTheirShares(t *testing.T) {
	for _, record := range []string{"", "rules: gamepigeon-8"} {
		position := mustParse(t, record)
		rules := position.Rules()
		shares := []Share{{1, nil}, {0, Prior{{}}}, {1, Human(rules)}, {2, slices.Concat(Default(rules), Prior{{}})}}
		mixed, err := Mix(t.Context(), rules, shares...)
		if err != nil {
			t.Fatal(err)
		}
		var want [game.MaxCells]float64
		for _, s := range slices.Delete(shares, 1, 2) {
			alone := mustCompute(t, position, Options{Prior: s.Prior})
			for c := range want {
				want[c] += s.Share / 4 * alone.Cell(game.Cell(c))
			}
		}
		got := mustCompute(t, position, Options{Prior: mixed})
		for c, chance := range want {
			if !(math.Abs(got.Cell(game.Cell(c))-chance) < 1e-9) {
				t.Fatalf("%q: %s has chance %g, want %g", record, game.Cell(c), got.Cell(game.Cell(c)), chance)
			}
		}
	}
	for _, shares := range [][]Share{nil, {{0, nil}}, {{-1, nil}}, {{math.NaN(), nil}}, {{math.Inf(1), nil}}, {{1, Prior{{}}}}} {
		if _, err := Mix(t.Context(), game.Classic(), shares...); err == nil {
			t.Errorf("mixed %v", shares)
		}
	}
}
