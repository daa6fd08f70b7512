package routes

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/battleship/internal/board"
)

type object = map[string]any

// send returns the reply to a request. A body that is not a string is sent as JSON.
func send(t testing.TB, table *board.Table, route string, body any) (reply []byte, refusal Refusal) {
	t.Helper()
	text, isText := body.(string)
	if !isText {
		data, _ := json.Marshal(body)
		text = string(data)
	}
	reply = Answer(t.Context(), table, route, []byte(text))
	if err := json.Unmarshal(reply, &refusal); err != nil {
		t.Fatalf("%v in %s", err, reply)
	}
	return reply, refusal
}

// post returns the reply to a request that must succeed.
func post[T any](t testing.TB, table *board.Table, route string, body any) (out T) {
	t.Helper()
	reply, refusal := send(t, table, route, body)
	if err := json.Unmarshal(reply, &out); err != nil || refusal.Error != "" {
		t.Fatalf("%s %.300s: %v %s", route, fmt.Sprint(body), err, refusal.Error)
	}
	return out
}

func wantRefusal(t testing.TB, table *board.Table, route string, body any, reason string) Refusal {
	t.Helper()
	_, refusal := send(t, table, route, body)
	if !strings.Contains(refusal.Error, reason) || strings.Contains(refusal.Error, " --") {
		t.Errorf("the error is %q, want %q in it and no flag", refusal.Error, reason)
	}
	return refusal
}

func TestBadRequests(t *testing.T) {
	s := new(board.Table)
	for _, c := range []struct{ route, body, reason string }{
		{"analyze", ``, "no record"},
		{"analyze", `null`, "no record"},
		{"analyze", `{"record": "E5 miss"`, "cannot read the request as JSON"},
		{"analyze", `[]`, "not an object"},
		{"rules", `{"size": 10}`, "must be a string"},
		{"analyze", `{"record": 5}`, `record" cannot be a JSON number`},
		{"analyze", `{"shots": ""}`, `unknown field "shots"`},
		{"analyze", `{"record": ""} {}`, "goes on after"},
		{"analyze", `{"record": "E5 miss\nZ9 hit"}`, "line 2"},
		{"analyze", `{"record": "E5 miss\n\nE6 sunk destroyer"}`, "line 3"},
		{"analyze", `{"record": "", "prior": "lucky"}`, "unknown prior"},
		{"analyze", `{"record": "", "effort": "huge"}`, "unknown effort"},
		{"analyze", `{"record": "` + strings.Repeat(`A1 miss\n`, 513) + `"}`, "more than 512 shots"},
		{"odds", `{"record": "E5 miss", "at": 2}`, "has 1 shots"},
		{"odds", `{"record": "E5 miss", "at": -1}`, "at is -1"},
		{"best", `{"record": "size: 1x1\nfleet: 1\nA1 sunk"}`, "every ship is sunk"},
		{"review", `{"record": ""}`, "no shots"},
		{"position", `{"record": "", "rules": {}}`, "not both"},
		{"position", `{"rules": {"size": "17x1"}}`, "size"},
		{"position", `{"rules": {"colour": "red"}}`, "unknown rule"},
		{"sheet", `{"action": "tap", "cells": ["K1"]}`, "no cell"},
		{"sheet", `{"record": "A1 miss", "action": "answer", "answer": "splash"}`, "splash"},
		{"sheet", `{"afloat": 6}`, "has 5 ships"},
		{"sheet", `{"prior": "lucky"}`, "unknown prior"},
		{"sheet", `{"action": "undo"}`, "nothing to undo"},
		{"sheet", `{"history": {"states": [{}], "at": 1}}`, "damaged"},
		{"sheet", `{"history": {"states": [5]}}`, "damaged"},
		{"sheet", `{"history": {"version": 2}}`, "newer program"},
		{"layout", `{"action": "choose", "ship": 5}`, "has 5 ships"},
		{"memory", `{"learned": ["{}"]}`, "not a memory file"},
		{"nothing", ``, "no route"},
		{"rules", `{"fleet": "2 x 3"}`, "fleet"},
		{"best", `{"record": "", "volley": 21}`, "1 to 20"},
		{"open", `{"text": "# ours\n\nE5 miss\n# oops\nE6 sunk destroyer"}`, "line 5"},
		{"file", "# ours\n\nE5 miss\n# oops\nE6 sunk destroyer", "line 5"},
		{"layout", `{"rules": {"size": "3x3", "fleet": "3,3,1", "touch": "corners"}}`, "does not fit"},
		{"layout", `{"placer": "nobody"}`, "nobody"},
		{"layout", `{"placer": "uniform", "rules": {"fleet": "2"}, "ships": [null]}`, "not both"},
		{"layout", `{"ships": [null]}`, "5 ships, not 1"},
		{"layout", `{"rules": {"fleet": "2"}, "ships": [{"row": 16, "length": 2}]}`, "off the board"},
		{"layout", `{"rules": {"fleet": "2"}, "ships": [{"length": 258}]}`, "length 2, not 258"},
		{"duel", `{"rules": {"fleet": "2"}, "ships": [null]}`, "not laid"},
		{"duel", `{"rules": {"fleet": "1,1"}, "ships": [{"length": 1}, {"length": 1}]}`, "overlaps"},
		{"duel", `{"opponent": "engine:effort=deep"}`, "unknown opponent"},
		{"duel", `{"opponent": "cmd:true"}`, "unknown opponent"},
		{"file?from=x", resultsFile(t, 1), "not the number of a game"},
	} {
		t.Run(c.route+" "+c.reason, func(t *testing.T) {
			wantRefusal(t, s, c.route, c.body, c.reason)
		})
	}
}

func FuzzRequests(f *testing.F) {
	routes := []string{"sheet", "layout", "file", "position", "memory"}
	f.Add(uint8(0), `{"record": "rules: line\nA1 hit\nA1 hit\nA2 sunk", "at": 2, "chosen": "A1", "action": "answer", "answer": "miss"}`)
	f.Add(uint8(0), `{"history": {"states": [{"record": "rules: line\nturn: salvo\nA1 miss, A2 miss", "assumed": ["A1"], "picked": ["A5"]}]}, "action": "fire"}`)
	f.Add(uint8(1), `{"rules": {"preset": "line"}, "ships": [null, {"row": 0, "column": 9, "length": 3, "vertical": true}], "action": "put", "cells": ["A1", "A9"]}`)
	f.Add(uint8(2), lineGame)
	table := new(board.Table)
	f.Fuzz(func(t *testing.T, route uint8, body string) { send(t, table, routes[int(route)%len(routes)], body) })
}
