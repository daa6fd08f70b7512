package routes

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/battleship/internal/board"
)

// laid makes the changes as the page does. A change is an action, any ship's index, and cells or a preset.
func laid(t *testing.T, changes string) (reply layoutReply, ships string) {
	t.Helper()
	for change := range strings.SplitSeq(changes, "; ") {
		words := strings.Fields(change)
		request := object{"history": reply.History, "action": words[0], "cells": words[1:]}
		switch words[0] {
		case "rules":
			request["rules"], request["cells"] = object{"preset": words[1]}, nil
		case "put", "choose":
			request["ship"], _ = strconv.Atoi(words[1])
			request["cells"] = words[2:]
		}
		reply = post[layoutReply](t, new(board.Table), "layout", request)
	}
	return reply, shipsText(reply.Ships)
}

func shipsText(berths []*berth) (text string) {
	for _, b := range berths {
		if b == nil {
			text += " -"
		} else {
			text += " " + b.value().String()
		}
	}
	return strings.TrimSpace(text)
}

func TestLayingAFleet(t *testing.T) {
	const all, five = "tap A1; tap B1; tap C1; tap D1; tap E1", "E1-E2 D1-D3 C1-C3 B1-B4 A1-A5"
	for _, c := range []struct {
		changes, ships string
		chosen         int
	}{
		{"tap J10", "- - - - J6-J10", 3},
		{"turn; tap J10; tap A1", "- - - A1-D1 F10-J10", 2},
		{"tap J1; tap J2", "- - - - J1-J5", 4},
		{"tap J1; tap J2; tap J2", "- - - - F1-J1", 4},
		{"tap J1; tap J2; tap C3", "- - - - C3-C7", 3},
		{"choose 0; tap A1", "A1-A2 - - - -", 4},
		{"tap C3; put 4 E6 C5; put 0 A1", "A1-A2 - - - E4-E8", 3},
		{"tap C3; put 4 A1 C7", "- - - - A1-A5", 3},
		{all, five, -1},
		{all + "; clear; undo", five, -1},
		{"tap A1; tap B1; choose 0; undo; undo; redo", "- - - - A1-A5", 3},
		{all + "; rules hasbro; rules russian; rules line; rules salvo", five, -1},
		{all + "; rules russian; rules line; undo", five, -1},
		{"rules line; turn; tap A1", "- A1-A3", 0},
	} {
		if reply, ships := laid(t, c.changes); ships != c.ships || reply.Chosen != c.chosen || reply.Ready != (c.chosen < 0) {
			t.Errorf("%s: %s with ship %d chosen, want %s and %d", c.changes, ships, reply.Chosen, c.ships, c.chosen)
		}
	}
	if reply, _ := laid(t, "turn"); !reply.Vertical || reply.Undo || *reply.Ghosts[9][3] != (berth{5, 3, 5, true}) {
		t.Errorf("after a turn, the ghost at J4 is %v", reply.Ghosts[9][3])
	}
	for _, action := range []string{"random", "hide"} {
		if reply, _ := laid(t, action); !reply.Ready || !reply.Undo {
			t.Errorf("%s gives the faults %q", action, reply.Faults)
		}
	}
}

func TestWhatIsStillLegalStaysLaid(t *testing.T) {
	keep := []*berth{{0, 0, 2, false}, {1, 0, 3, false}, {9, 0, 3, false}, {3, 4, 4, true}, {0, 9, 5, true}, {-1, 0, 1, false}, nil}
	for change, want := range map[[2]string]string{
		{"turn", "again"}: "A1-A2 B1-B3 J1-J3 D5-G5 A10-E10", {"touch", "none"}: "- B1-B3 J1-J3 D5-G5 A10-E10",
		{"size", "9x9"}: "A1-A2 - B1-B3 D5-G5 -", {"fleet", "1,3,5"}: "- J1-J3 A10-E10",
	} {
		if got := shipsText(post[layoutReply](t, new(board.Table), "layout", object{"rules": object{change[0]: change[1]}, "keep": keep}).Ships); got != want {
			t.Errorf("%v keeps %s, want %s", change, got, want)
		}
	}
}

func TestLayoutFaults(t *testing.T) {
	got := post[layoutReply](t, new(board.Table), "layout", object{
		"rules": object{"fleet": "1,2,2,3,4", "touch": "none"},
		"ships": []*berth{{0, 0, 1, false}, {1, 1, 2, true}, nil, {5, 8, 3, false}, {9, 0, 4, false}},
	})
	want := []string{"the 1-ship at A1 touches the 2-ship", "the 2-ship at B2 touches the 1-ship", "", "the 3-ship at F9 runs off the board", ""}
	if !slices.Equal(got.Faults, want) || got.Ready {
		t.Errorf("faults %q and ready %v, want %q", got.Faults, got.Ready, want)
	}
}

func TestAFleetsHistoryWithoutAVersionOpens(t *testing.T) {
	const history = `{"states": [{"rules": {"preset": "line"}, "ships": [null, {"row": 0, "column": 4, "length": 3, "vertical": false}]}], "at": 0}`
	if got := post[layoutReply](t, new(board.Table), "layout", `{"history": `+history+`}`); shipsText(got.Ships) != "- A5-A7" || got.Chosen != 0 {
		t.Errorf("it opens as %s", shipsText(got.Ships))
	}
}
