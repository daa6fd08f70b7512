package routes

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
)

func start(t *testing.T, table *board.Table, preset, opponent string) duelReply {
	t.Helper()
	rules := object{"preset": preset}
	layout := post[layoutReply](t, table, "layout", object{"rules": rules, "placer": "uniform"})
	return post[duelReply](t, table, "duel", object{"rules": rules, "opponent": opponent, "ships": layout.Ships})
}

func move(t *testing.T, table *board.Table, g duelReply, action string, cells ...string) duelReply {
	t.Helper()
	return post[duelReply](t, table, "duel", object{"saved": g.Saved, "action": action, "cells": cells})
}

// next fires in reading order, or lets the opponent reply.
func next(t *testing.T, table *board.Table, g duelReply) duelReply {
	t.Helper()
	if g.Turn == "opponent" {
		return move(t, table, g, "reply")
	}
	var cells []string
	for _, square := range slices.Concat(g.Theirs.Position.Cells...)[g.Theirs.Position.At:][:g.Volley] {
		cells = append(cells, square.Name)
	}
	return move(t, table, g, "fire", cells...)
}

// playOut plays until the game is over, and checks the turns.
func playOut(t *testing.T, table *board.Table, g duelReply) duelReply {
	t.Helper()
	for g.Winner == "" {
		if g.Theirs.Ships != nil {
			t.Fatal("the opponent's fleet is shown during the game")
		}
		mover, target := g.Turn, map[string]*waters{"you": &g.Theirs, "opponent": &g.Yours}[g.Turn]
		g = next(t, table, g)
		last := target.Latest[len(target.Latest)-1]
		again := target.Position.Rules["turn"] == "again" && last.Result != "miss"
		if won := target.Position.Finished; won != (g.Winner == mover) || !won && again != (g.Turn == mover) {
			t.Fatalf("after %v by %s, the turn is %q and the winner %q", last, mover, g.Turn, g.Winner)
		}
	}
	return g
}

func TestWholeGames(t *testing.T) {
	s := &board.Table{Seed: 1}
	pairs := [][2]string{{"classic", "hunter"}, {"hasbro", "random"}, {"russian", "density"}, {"salvo", "hunter"}, {"hackerrank", "density"}}
	for _, opponent := range board.Opponents() {
		pairs = append(pairs, [2]string{"line", opponent})
	}
	for _, pair := range pairs {
		rules, _ := game.Preset(pair[0])
		g := playOut(t, s, start(t, s, pair[0], pair[1]))

		// The fleet that is revealed is the one that gave the answers.
		layout, _ := layoutOf(rules, g.Theirs.Ships)
		referee, err := game.NewReferee(rules, layout)
		if err != nil {
			t.Fatal(err)
		}
		for i, shot := range g.Theirs.Position.Shots {
			if truth := referee.Fire(rules.Cells().List()[i]); truth.String() != shot.Answer {
				t.Errorf("%v: %v, but the fleet says %s", pair, shot, truth)
			}
		}
	}
}

// Each move of one duel goes to a new table, as after a restart, and the other duel is never saved.
func TestASavedDuelPlaysOnAsIfItHadNeverStopped(t *testing.T) {
	for _, pair := range [][2]string{{"classic", "hunter"}, {"russian", "density"}, {"salvo", "random"}, {"line", "engine"}} {
		rules, _ := game.Preset(pair[0])
		table := &board.Table{Seed: 1}
		fleet, _ := table.DrawFleet(rules, "uniform")
		live, err := table.NewDuel(fleet, pair[1], "")
		g := start(t, &board.Table{Seed: 1}, pair[0], pair[1])
		for ; g.Winner == "" && err == nil; g = next(t, &board.Table{Seed: 2}, g) {
			if live.Turn() == board.You {
				live, err = live.Fire(rules.Cells().List()[g.Theirs.Position.At:][:g.Volley]...)
			} else {
				live, err = table.Reply(live)
			}
		}
		if saved, _ := saveDuel(live); err != nil || string(saved) != string(g.Saved) {
			t.Errorf("%v: the duels differ, with the error %v", pair, err)
		}
	}
}

func TestASeedReplaysAGame(t *testing.T) {
	play := func(seed uint64) waters {
		s := &board.Table{Seed: seed}
		return playOut(t, s, start(t, s, "line", "hunter")).Yours
	}
	if first := play(1); !reflect.DeepEqual(first, play(1)) || reflect.DeepEqual(first, play(2)) {
		t.Error("want the same game from the same seed, and another from another")
	}
}

// Whatever field but the saved game a leak took, it would make two games with different fleets differ.
func TestAGameShowsOnlyItsAnswers(t *testing.T) {
	s := &board.Table{Seed: 1}
	request := object{"opponent": "random", "rules": object{"fleet": "2,3"}, "ships": []berth{{0, 0, 2, false}, {5, 5, 3, true}}}
	replies, fleets := map[string]bool{}, map[berth]bool{}
	for range 20 {
		if g := move(t, s, post[duelReply](t, s, "duel", request), "tap", "A1"); g.Theirs.Latest[0].Result == "miss" {
			fleets[*move(t, s, g, "resign").Theirs.Ships[0]], g.Saved = true, nil
			text, _ := json.Marshal(g)
			replies[string(text)] = true
		}
	}
	if len(fleets) < 10 || len(replies) != 1 {
		t.Errorf("%d fleets gave %d different replies to one miss, want many fleets and one reply", len(fleets), len(replies))
	}
}

func TestATurnIsToldWhole(t *testing.T) {
	for _, preset := range []string{"russian", "salvo"} {
		table, longest := &board.Table{Seed: 1}, 0
		g := start(t, table, preset, "density")
		for began := 0; g.Winner == ""; {
			if g.Turn == "you" {
				began, g = g.Yours.Position.At, next(t, table, g)
				continue
			}
			afloat := len(slices.DeleteFunc(g.Theirs.Position.Ships, func(s ship) bool { return s.Sunk }))
			g = next(t, table, g)
			latest := g.Yours.Latest
			if !reflect.DeepEqual(latest, g.Yours.Position.Shots[began:]) || preset == "salvo" && g.Winner == "" && len(latest) != afloat {
				t.Fatalf("%s: the turn from shot %d, with %d ships afloat, is told as %v", preset, began, afloat, latest)
			}
			longest = max(longest, len(latest))
		}
		if longest < 3 {
			t.Errorf("%s: no turn had more than %d shots", preset, longest)
		}
	}
}

func TestRefusedMoves(t *testing.T) {
	s := new(board.Table)
	fresh, salvo := start(t, s, "classic", "random"), start(t, s, "salvo", "random")
	fired := move(t, s, fresh, "tap", "A1")
	resigned := move(t, s, fired, "resign")
	if resigned.Winner != "opponent" || !resigned.Resigned || len(resigned.Theirs.Ships) != 5 {
		t.Errorf("after resigning, the game is %+v", resigned)
	}
	for _, c := range []struct {
		g            duelReply
		move, reason string
	}{
		{fresh, "reply", "turn is with"}, {fresh, "tap A11", "no cell"}, {fresh, "fire A1 A2", "only 1"}, {fired, "tap A2", "turn is with"},
		{move(t, s, fired, "reply"), "tap A1", "already fired"}, {resigned, "tap A2", "over"}, {resigned, "resign", "over"},
		{salvo, "fire A1", "takes 5"}, {salvo, "fire A1 A2 A3 A4 A1", "A1 is given twice"},
	} {
		words := strings.Fields(c.move)
		wantRefusal(t, s, "duel", object{"saved": c.g.Saved, "action": words[0], "cells": words[1:]}, c.reason)
	}
}

func TestAVolleyIsPickedChangedAndThenFired(t *testing.T) {
	table := new(board.Table)
	g := start(t, table, "salvo", "random")
	for cell := range strings.FieldsSeq("A1 B2 C3 B2 D4 E5 F6") {
		g = move(t, table, g, "tap", cell)
	}
	wantRefusal(t, table, "duel", object{"saved": g.Saved, "action": "tap", "cells": []string{"G7"}}, "only 5")
	if p := g.Theirs.Position; strings.Join(p.Picked, " ") != "A1 C3 D4 E5 F6" || p.At != 0 {
		t.Errorf("%v are picked, after %d shots", p.Picked, p.At)
	}
	if p := move(t, table, g, "fire").Theirs.Position; p.Picked != nil || p.At != 5 {
		t.Errorf("once fired, %v are picked, after %d shots", p.Picked, p.At)
	}
}

const savedSample = `{"version":1,"rules":{"announce":"sunk","fleet":"destroyer 2, submarine 3","size":"1x10","touch":"none","turn":"alternate"},` +
	`"opponent":"hunter","remembered":0,"seed":"7","fleets":[` +
	`[{"row":0,"column":0,"length":2,"vertical":false},{"row":0,"column":4,"length":3,"vertical":false}],` +
	`[{"row":0,"column":8,"length":2,"vertical":false},{"row":0,"column":1,"length":3,"vertical":false}]],"cells":"A9 A5 A10","resigned":false}`

func TestADuelOfTheFirstVersionOpens(t *testing.T) {
	g := post[duelReply](t, new(board.Table), "duel", object{"saved": []byte(savedSample)})
	if !strings.HasSuffix(g.Theirs.Position.Record, "A9 hit\nA10 sunk\n") || g.Turn != "opponent" || string(g.Saved) != savedSample {
		t.Errorf("it opens as %+v", g)
	}
	for change, reason := range map[[2]string]string{
		{`"version":1`, `"version":2`}: "newer program", {`A10"`, `A9"`}: "damaged: A9", {`}`, ``}: "damaged",
		{"hunter", "engine:effort=deep"}: "unknown opponent", {`"column":4`, `"column":2`}: "touches",
	} {
		wantRefusal(t, new(board.Table), "duel", object{"saved": []byte(strings.Replace(savedSample, change[0], change[1], 1))}, reason)
	}
}

func FuzzSavedDuel(f *testing.F) {
	f.Add([]byte(savedSample))
	table := new(board.Table)
	f.Fuzz(func(t *testing.T, saved []byte) {
		g, err := playDuel(t.Context(), table, duelRequest{Saved: saved})
		if again, _ := playDuel(t.Context(), table, duelRequest{Saved: g.Saved}); err == nil && !reflect.DeepEqual(again, g) {
			t.Errorf("%s changes when it is saved again", saved)
		}
	})
}
