package routes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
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
	s, line := &board.Table{Memory: path}, object{"record": "rules: line"}
	blank := post[oddsReply](t, s, "odds", line)
	rememberLine(t, path, 1)
	one := post[oddsReply](t, s, "odds", line)
	rememberLine(t, path, 7)
	eight := post[oddsReply](t, s, "odds", line)
	if blank.Remembered != 0 || one.Remembered != 1 || eight.Remembered != 8 || blank.Probability[0][0] > 0.5 || eight.Probability[0][0] < 0.8 {
		t.Errorf("with no game %+v, with one %+v, with eight %+v", blank, one, eight)
	}
	if off := post[oddsReply](t, s, "odds", object{"record": "rules: line", "memory": false}); off.Probability[0][0] != blank.Probability[0][0] {
		t.Errorf("without memory: %+v", off)
	}
	if other := post[oddsReply](t, s, "odds", object{"record": "size: 1x5\nfleet: 2"}); other.Remembered != 0 {
		t.Errorf("under other rules: %+v", other)
	}
	review := post[struct{ Shots []struct{ Chance float64 } }](t, s, "review", object{"record": "rules: line\nA1 hit"})
	if review.Shots[0].Chance > 0.5 {
		t.Errorf("the review has hindsight: %+v", review)
	}

	if err := os.WriteFile(path, []byte("spoilt"), 0o666); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, s, "odds", line, "not a memory file")
}

func TestEachGameAgainstTheEngineIsRememberedOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "memory.json")
	s := &board.Table{Seed: 1, Memory: path}
	playOut(t, s, start(t, s, "line", "hunter"))
	first := playOut(t, s, start(t, s, "line", "engine"))
	post[duelReply](t, s, "duel", object{"saved": first.Saved})

	resign := func(preset string) duelReply {
		request := object{"saved": move(t, s, start(t, s, preset, "engine"), "fire", "A5").Saved, "action": "resign"}
		defer post[duelReply](t, s, "duel", request) // again, as when the reply is lost
		return post[duelReply](t, s, "duel", request)
	}
	second, other := resign("line"), resign("classic")
	if first.Remembered != 0 || second.Remembered != 1 || other.Remembered != 0 {
		t.Errorf("the engine remembered %d, %d and %d games", first.Remembered, second.Remembered, other.Remembered)
	}
	if second.Learned != "" || other.Learned == "" || !strings.Contains(strings.Join(other.Notes, ""), "other rules: line, not classic") {
		t.Errorf("the page is to keep %q and %q, with the notes %q", second.Learned, other.Learned, other.Notes)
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
	text, _ := os.ReadFile(path)
	if file := post[memoriesReply](t, s, "memory", "").File; file.Games != 2 || file.Learned != string(text) {
		t.Errorf("the file is offered as %+v", file)
	}
}

func TestTheEngineFiresByItsMemory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "memory.json")
	rememberLine(t, path, 8)
	s := &board.Table{Seed: 1, Memory: path}
	ships := []object{{"row": 0, "column": 0, "length": 2}, {"row": 0, "column": 7, "length": 3}}
	g := playOut(t, s, post[duelReply](t, s, "duel", object{"rules": object{"preset": "line"}, "ships": ships}))
	for _, shot := range g.Yours.Position.Shots {
		if shot.Result == "miss" {
			t.Errorf("the engine fired %v", g.Yours.Position.Shots)
		}
	}
}

func TestTheEngineRemembersWhatThePageKeepsNow(t *testing.T) {
	s := new(board.Table)
	ended := playOut(t, s, start(t, s, "line", "engine"))
	next := post[duelReply](t, s, "duel", object{"rules": object{"preset": "line"}, "ships": ended.Yours.Ships, "learned": ended.Learned})
	if cleared := post[duelReply](t, s, "duel", object{"saved": next.Saved}); next.Remembered != 1 || cleared.Remembered != 0 {
		t.Errorf("the engine remembers %d games, and %d once they are cleared", next.Remembered, cleared.Remembered)
	}
}

// learnedText returns a memory under the line preset, with a game of one miss at each cell.
func learnedText(t *testing.T, cells ...string) string {
	t.Helper()
	contents := &memoryfile.Contents{}
	contents.Rules, _ = game.Preset("line")
	for _, name := range cells {
		c, _ := game.ParseCell(name)
		contents.Games = append(contents.Games, memory.Game{Received: []game.Shot{{Cell: c}}})
	}
	text, err := memoryfile.Encode(contents)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestADownloadIsMergedWithWhatWasLearnedSince(t *testing.T) {
	s, five := new(board.Table), learnedText(t, "A1", "A2", "A2", "A3", "A4")
	other := strings.Replace(five, `"1x10"`, `"2x10"`, 1)
	got := post[memoriesReply](t, s, "memory", object{"learned": []string{five, other, learnedText(t, "A9")}})
	if six := learnedText(t, "A1", "A2", "A2", "A3", "A4", "A9"); len(got.Memories) != 2 || got.Memories[0].Learned != six || got.Memories[1].Games != 5 || got.File != nil {
		t.Fatalf("got %+v", got)
	}
	if again := post[memoriesReply](t, s, "memory", object{"learned": []string{five, got.Memories[0].Learned}}); again.Memories[0].Games != 6 {
		t.Errorf("opened twice, the download gives %d games", again.Memories[0].Games)
	}
}
