package routes

import (
	"strings"
	"testing"

	"example.com/battleship/internal/board"
)

func TestAPositionAtAShotKeepsTheWholeRecord(t *testing.T) {
	const record = "rules: classic\n\nA1 miss\nB2 miss\n"
	got := post[position](t, new(board.Table), "position", object{"record": record, "at": 1})
	if got.Record != record || got.At != 1 || len(got.Shots) != 2 || got.Cells[0][0].Mark != "miss" || got.Cells[1][1].Mark != "" {
		t.Errorf("got %+v", got)
	}
	if got := post[position](t, new(board.Table), "position", object{"rules": object{"preset": "russian"}}); got.Record != "rules: russian\n\n" {
		t.Errorf("the empty board is %q", got.Record)
	}
}

func TestMarks(t *testing.T) {
	symbols := map[string]string{"": ".", "miss": "o", "hit": "x", "sunk": "#"}
	for record, want := range map[string]string{
		"A1 miss\nA3 hit\nA4 sunk destroyer\nA6 hit":                     "o.##.x....",
		"A3 hit\nA5 hit\nA4 sunk destroyer":                              "..x#x.....",
		"rules: russian\nA1 hit\nA2 hit\nA3 sunk\nA5 sunk\nA7 hit":       "###-#-x...",
		"rules: line\nannounce: hit\nA1 hit\nA2 hit\nA3 miss\nA10 hit\n": "xxo......x",
		"rules: line\n##o.x.....":                                        "##o.x.....",
		"rules: hackerrank\nA3 hit\nA5 hit\nA4 sunk A4-A5":               "..x##.....",
	} {
		got := ""
		for _, cell := range post[position](t, new(board.Table), "position", object{"record": record}).Cells[0] {
			if got += symbols[cell.Mark]; cell.Water {
				got = got[:len(got)-1] + "-"
			}
		}
		if got != want {
			t.Errorf("%q is drawn %s, want %s", record, got, want)
		}
	}
}

func TestSunkShips(t *testing.T) {
	for record, want := range map[string]string{
		"A1 hit\nA2 hit\nA3 sunk submarine":                         "submarine",
		"rules: russian\nA1 hit\nA2 hit\nA3 sunk\nA5 sunk\nA7 sunk": "1-ship 1-ship 3-ship",
		"rules: hackerrank\nA1 hit\nA2 hit\nA3 sunk A2-A3":          "2-ship",
		"announce: sunk\nA1 hit\nA2 sunk":                           "destroyer",
		"announce: sunk\nA1 hit\nA2 hit\nA3 sunk":                   "",
		"fleet: 1,1\nannounce: hit\nA1 hit\nA2 hit":                 "1-ship 1-ship",
	} {
		var sunk []string
		for _, ship := range post[position](t, new(board.Table), "position", object{"record": record}).Ships {
			if ship.Sunk {
				sunk = append(sunk, ship.Name)
			}
		}
		if got := strings.Join(sunk, " "); got != want {
			t.Errorf("%q has sunk %q, want %q", record, got, want)
		}
	}
}
