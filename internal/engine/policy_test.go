package engine

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/trial"
	"example.com/battleship/odds"
)

func TestFittedNetworkHasTheShapeOfTheTraits(t *testing.T) {
	if want := Hidden*(1+StageSize) + TraitCount*(1+Hidden); len(fitted) != want {
		t.Errorf("%d weights, want %d: fit the network again", len(fitted), want)
	}
}

func TestScoresAreFiniteUnderAnyRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		rules := trial.Rules(random, 10)
		position := trial.Position(t, random, rules, random.IntN(50))
		model, err := estimate.NewModel(rules, odds.Uniform()...)
		if err != nil {
			t.Fatal(err)
		}
		r := NewPolicy(model, nil)
		if rules.Fleet[0].Length >= shortest {
			r = NewPolicy(model, fitted)
		}
		if !r.Read(position) || len(r.Rank()) == 0 {
			t.Fatalf("%v after %v: no candidate", rules, position.Shots())
		}
		for _, c := range r.Rank() {
			if math.IsNaN(c.Score) || math.IsInf(c.Score, 0) || !position.Untried().Has(c.Cell) {
				t.Fatalf("%v after %v: %s scores %g", rules, position.Shots(), c.Cell, c.Score)
			}
		}
	}
}

func TestCrowdedBoardsGetNoNetwork(t *testing.T) {
	for name, want := range map[string]bool{"classic": true, "hasbro": true, "russian": false, "german": false, "gamepigeon-8": false, "line": false} {
		rules, err := game.Preset(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := NetFor(rules) != nil; got != want {
			t.Errorf("%s has a network: %v", name, got)
		}
	}
}
