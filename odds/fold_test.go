package odds

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/battleship/game"
)

func TestFoldedPositionsMatchEnumeration(t *testing.T) {
	for record, mirrors := range map[string]int{
		"size: 5x5; touch: none; fleet: 1,1,1,2,3":           7,
		"size: 5x5; touch: corners; fleet: 1,3,3,3; C3 miss": 7,
		"size: 4x6; touch: corners; fleet: 2,2,3,4":          3,
		"size: 5x5; touch: corners; fleet: 2,2,3,4; B2 miss": 1,
		"size: 3x4; fleet: 1,1,1,2,2,3; A2 miss; C3 miss":    1,
		"size: 5x5; touch: corners; fleet: 2,2,3,4; A2 miss": 0,
		"size: 5x5; touch: corners; fleet: 2,2,3,4; C3 hit":  0,
		"size: 5x5; touch: corners; fleet: 2,2,3,3; C3 miss": 0,
	} {
		position := mustParse(t, record)
		prior := slices.Concat(Prior{{Scale: 3}}, Human(position.Rules()))
		if p, _ := newProblem(position, prior[1]); len(p.fold().mirrors) != mirrors {
			t.Errorf("%s: %d mirrors, want %d", record, len(p.fold().mirrors), mirrors)
		}
		got, want := mustCompute(t, position, Options{Prior: prior}), enumeratedTruth(position, prior)
		if fault := want.differs(position, got); fault != "" || got.Fleets.Int64() != want.fleets {
			t.Errorf("%s: %v fleets, want %d; %s", record, got.Fleets, want.fleets, fault)
		}
	}
}

func TestFoldedCountsPastTwoToThe53AreRightToTheLastDigit(t *testing.T) {
	want := new(big.Int).Binomial(98, 12)
	want.Mul(want, big.NewInt(180))
	if got := mustCompute(t, mustParse(t, "fleet: 2,1,1,1,1,1,1,1,1,1,1,1,1"), Options{}); !got.Exact || got.Fleets.Cmp(want) != 0 {
		t.Errorf("%v fleets, exact %v; want exactly %v", got.Fleets, got.Exact, want)
	}
}

func TestHackerRankIsCountedThroughoutAGame(t *testing.T) {
	// Its two ships of one cell take any two cells that the other five leave.
	for misses, record := range []string{"", "; A2 miss"} {
		left := int64(100 - 16 - misses)
		want := mustCompute(t, mustParse(t, "fleet: 2,2,3,4,5"+record), Options{}).Fleets.Int64() * left * (left - 1) / 2
		position := mustParse(t, "rules: hackerrank"+record)
		if got := mustCompute(t, position, Options{Prior: Default(position.Rules())}); !got.Exact || got.Fleets.Int64() != want {
			t.Errorf("%q: %v fleets, exact %v; want exactly %d", record, got.Fleets, got.Exact, want)
		}
	}
	rng, rules := rand.New(rand.NewPCG(5, 6)), mustParse(t, "rules: hackerrank").Rules()
	for rules.Announce = range game.AnnounceReveal + 1 {
		for _, shots := range []int{12, 30, 60} {
			position := randomPosition(t, rng, rules, shots, false)
			checkCells(t, position, mustCompute(t, position, Options{Prior: Default(rules)}))
		}
	}
}
