package main

import (
	"go/parser"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/player"
)

func TestAFitIsWrittenAsGo(t *testing.T) {
	source, err := fitHidden(size{1, 30, 1})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := parser.ParseExpr(strings.TrimPrefix(source, berthsImport+"var hidden = ")); err != nil || !strings.Contains(source, "0.") {
		t.Errorf("error %v, source\n%s", err, source)
	}
}

func TestAThirdOfTheSparringPartnersIsInNoFit(t *testing.T) {
	p, err := boldPool(size{1, 2, 1}, game.Classic(), nil)
	if err != nil {
		t.Fatal(err)
	}
	unmet := slices.DeleteFunc(player.Sparring(), func(name string) bool {
		return slices.ContainsFunc(p.members, func(m *member) bool { return m.name == name })
	})
	if 3*len(unmet) < len(player.Sparring()) {
		t.Errorf("only %v are held out", unmet)
	}
}
