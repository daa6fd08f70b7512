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
		r := NewPolicy(model, fitted)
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

func TestShipsOfOneCellAreSoughtLast(t *testing.T) {
	rules := game.Rules{Rows: 1, Columns: 6, Fleet: []game.Ship{{Name: "raft", Length: 1}, {Name: "tug", Length: 2}}, Announce: game.AnnounceType}
	position, _ := game.NewPosition(rules)
	model, _ := estimate.NewModel(rules, odds.Uniform()...)
	policy, sunk := NewPolicy(model, fitted), rules.Announce.Answer(rules.Fleet[1], true)
	for _, step := range []struct {
		shot   game.Shot
		sought bool // the first cell, where only the raft fits
	}{{game.Shot{Cell: 1}, false}, {game.Shot{Cell: 3, Answer: game.Answer{Result: game.Hit}}, false}, {game.Shot{Cell: 4, Answer: sunk}, true}} {
		if err := position.Add(step.shot); err != nil || !policy.Read(position) || policy.Cell[0] > 0 != step.sought {
			t.Errorf("after %s the first cell has a chance of %g, error %v", step.shot, policy.Cell[0], err)
		}
	}
}

func TestAPlanPrefersTheCellsThatMeetMostBerths(t *testing.T) {
	rules := game.Rules{Rows: 1, Columns: 4, Fleet: []game.Ship{{Name: "tug", Length: 2}}}
	position, _ := game.NewPosition(rules)
	model, _ := estimate.NewModel(rules, odds.Uniform()...)
	policy := NewPolicy(model, fitted)
	policy.Read(position)
	policy.Rank()
	end, inner := policy.plans[0].cells[0], policy.plans[0].cells[1]
	if !(inner.odds > end.odds && end.odds > end.prior) {
		t.Errorf("odds of %g inside and %g at the end, which starts from %g", inner.odds, end.odds, end.prior)
	}
}
