package web

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/store/memoryfile"
)

// rememberLine adds games in which the ships of the line preset lay at its two ends.
func rememberLine(t testing.TB, path string, games int) {
	t.Helper()
	rules, _ := game.Preset("line")
	var g memory.Game
	for _, shot := range [][2]int{{0, 1}, {1, 2}, {7, 1}, {8, 1}, {9, 2}} {
		g.Fired = append(g.Fired, game.Shot{Cell: game.At(0, shot[0]), Answer: game.Answer{Result: game.Result(shot[1])}})
	}
	for range games {
		if err := memoryfile.Append(path, rules, g); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheAdvisorFollowsTheFileAsItGrows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "memory.json")
	s, line := New(Options{Memory: path}), object{"record": "rules: line"}
	blank := post[oddsView](t, s, "odds", line)
	rememberLine(t, path, 1)
	one := post[oddsView](t, s, "odds", line)
	rememberLine(t, path, 7)
	eight := post[oddsView](t, s, "odds", line)
	if blank.Remembered != 0 || one.Remembered != 1 || eight.Remembered != 8 || blank.Probability[0][0] > 0.5 || eight.Probability[0][0] < 0.8 {
		t.Errorf("with no game %+v, with one %+v, with eight %+v", blank, one, eight)
	}
	if off := post[oddsView](t, s, "odds", object{"record": "rules: line", "memory": false}); off.Probability[0][0] != blank.Probability[0][0] {
		t.Errorf("without memory: %+v", off)
	}
	if other := post[oddsView](t, s, "odds", object{"record": "size: 1x5\nfleet: 2"}); other.Remembered != 0 {
		t.Errorf("under other rules: %+v", other)
	}
	review := post[struct{ Shots []struct{ Chance float64 } }](t, s, "review", object{"record": "rules: line\nA1 hit"})
	if review.Shots[0].Chance > 0.5 {
		t.Errorf("the review has hindsight: %+v", review)
	}

	if err := os.WriteFile(path, []byte("spoilt"), 0o666); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, send(s, http.MethodPost, "odds", line), http.StatusInternalServerError, "not a memory file")
}

func TestEachGameAgainstTheEngineIsRememberedOnce(t *testing.T) {
	var log strings.Builder
	path := filepath.Join(t.TempDir(), "memory.json")
	s := New(Options{Seed: 1, Memory: path, Log: &log})
	rules, _ := game.Preset("line")
	playOut(t, s, start(t, s, "line", "hunter"), rules)
	first := playOut(t, s, start(t, s, "line", "engine"), rules)
	send(s, http.MethodGet, "games/"+first.ID, "")

	resign := func(preset string) gameView {
		g := start(t, s, preset, "engine")
		post[gameView](t, s, "games/"+g.ID+"/shot", object{"cell": "A5"})
		return post[gameView](t, s, "games/"+g.ID+"/resign", "")
	}
	if second, other := resign("line"), resign("classic"); first.Remembered != 0 || second.Remembered != 1 || other.Remembered != 0 {
		t.Errorf("the engine remembered %d, %d and %d games", first.Remembered, second.Remembered, other.Remembered)
	}
	contents, err := memoryfile.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	// The file has the engine's view: the person's shots are the ones received.
	if games := contents.Games; len(games) != 2 || len(games[0].Fired) != len(first.Yours.Position.Shots) ||
		len(games[1].Fired) != 0 || games[1].Received[0].Cell.String() != "A5" {
		t.Errorf("the file has %v", games)
	}
	if !strings.Contains(log.String(), "other rules: line, not classic") {
		t.Errorf("the log is %q", &log)
	}
}

func TestTheEngineFiresByItsMemory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "memory.json")
	rememberLine(t, path, 8)
	s := New(Options{Seed: 1, Memory: path})
	rules, _ := game.Preset("line")
	ships := []object{{"row": 0, "column": 0, "length": 2}, {"row": 0, "column": 7, "length": 3}}
	g := playOut(t, s, post[gameView](t, s, "games", object{"rules": object{"preset": "line"}, "ships": ships}), rules)
	for _, shot := range g.Yours.Position.Shots {
		if shot.Result == "miss" {
			t.Errorf("the engine fired %v", g.Yours.Position.Shots)
		}
	}
}
