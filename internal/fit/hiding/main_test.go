package main

import (
	"strings"
	"testing"

	"example.com/battleship/game"
)

func TestFitLeavesTheMiddle(t *testing.T) {
	table, err := fit(plan{rounds: 1, games: 150, step: 0.2})
	if err != nil {
		t.Fatal(err)
	}
	var border, middle float64
	rules := game.Classic()
	for _, ship := range rules.Fleet {
		for _, berth := range rules.Berths(ship.Length) {
			if berth.Cells().Meets(rules.Border()) {
				border += *table.Entry(berth)
			} else {
				middle += *table.Entry(berth)
			}
		}
	}
	if border <= 0 || middle >= 0 {
		t.Errorf("the border gains %.2f and the middle %.2f", border, middle)
	}
	if source, err := render(table, "-seed 1"); err != nil || len(source) > 1500 || !strings.Contains(string(source), "var Fitted = Table{") {
		t.Errorf("error %v, source\n%s", err, source)
	}
}
