package main

import (
	"go/parser"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/player"
)

func TestAFitIsWrittenAsGo(t *testing.T) {
	source := fitWary(size{1, 30, 1})
	if _, err := parser.ParseExpr(strings.TrimPrefix(source, berthsImport+"var wary = ")); err != nil || !strings.Contains(source, "0.") {
		t.Errorf("error %v, source\n%s", err, source)
	}
}

func TestAThirdOfTheSparringPartnersIsInNoFit(t *testing.T) {
	p := boldPool(size{1, 2, 1}, game.Classic(), nil)
	unmet := slices.DeleteFunc(player.Sparring(), func(name string) bool {
		return slices.ContainsFunc(p.members, func(m *member) bool { return m.name == name })
	})
	if 3*len(unmet) < len(player.Sparring()) {
		t.Errorf("only %v are held out", unmet)
	}
}

func TestAShooterGainsSayOnlyWhileItBeatsItsFloor(t *testing.T) {
	p := &pool{size: size{1, 20, 1}, rules: game.Classic(), worth: func(shots float64) float64 { return shots }}
	p.addNamed("hunter", 1, 100)
	p.addNamed("random", 1, 20)
	scores := must(p.score(0, nil, arena.Fleets(must(player.NamedPlacer("uniform", p.rules)), p.games, 1)))
	if hunter, random := p.members[0], p.members[1]; hunter.extraSay < 10 || random.extraSay != 0 || math.Abs(stat.Mean(scores, nil)-52) > 7 {
		t.Errorf("extra says of %g and %g, and a mean score of %.1f", hunter.extraSay, random.extraSay, stat.Mean(scores, nil))
	}
}
