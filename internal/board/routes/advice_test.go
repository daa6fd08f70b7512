package routes

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// lineGame is a finished game whose second shot is certain to miss.
const lineGame = "rules: line\nA2 miss\nA1 miss\nA4 hit\nA5 hit\nA6 sunk\nA9 hit\nA10 sunk\n"

func TestAnalyzeAnswersAsTheCommandDoes(t *testing.T) {
	const text = "E5 miss\nF6 hit\n"
	record, err := notation.Read(strings.NewReader(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	direct, err := board.Analyze(t.Context(), record, board.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var want object
	if data, err := json.Marshal(direct); err != nil || json.Unmarshal(data, &want) != nil {
		t.Fatalf("cannot encode the analysis: %v", err)
	}
	got := post[object](t, new(board.Table), "analyze", object{"record": text})
	want["seconds"] = got["seconds"]
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestOddsOfEachShip(t *testing.T) {
	// A miss at A4 leaves A1-A3 and A5-A10: 5 + 8 layouts with a ship on each side, 2 with both on the right.
	got := post[oddsReply](t, new(board.Table), "odds", object{"record": "rules: line\nA4 miss\nA1 hit", "at": 1, "prior": "uniform"})
	if !got.Exact || got.Fleets != "15" || len(got.Ships) != 2 {
		t.Fatalf("got %+v, want 15 fleets of 2 kinds of ship, counted", got)
	}
	for i, want := range []float64{4.0 / 15, 5.0 / 15} {
		if p := got.Ships[i].Probability[0][0]; math.Abs(p-want) > 1e-9 {
			t.Errorf("the %s is on A1 with chance %v, want %v", got.Ships[i].Name, p, want)
		}
	}
}

func TestBestIsNamedAsInTheRecord(t *testing.T) {
	// The ship can only lie on the last two cells of the row.
	got := post[bestReply](t, new(board.Table), "best", object{"record": "size: 1x3\nfleet: 2\nА1 мимо\nБ1 ранил"})
	if got.Best != "В1" {
		t.Errorf("the best shot is %q, want В1", got.Best)
	}
}

func TestBestAndAdviceBothHeedWhatCountingHasProved(t *testing.T) {
	text, err := os.ReadFile("../../../testdata/crowded-late.txt")
	if err != nil {
		t.Fatal(err)
	}
	question := object{"record": string(text), "prior": "uniform", "effort": "fast"}
	got := post[adviceReply](t, new(board.Table), "advice", question)
	if best, _ := game.ParseCell(got.Best); !got.Exact || got.Probability[best.Row()][best.Column()] != 1 {
		t.Errorf("the best shot is %q, which is no certain hit", got.Best)
	}
	if best := post[bestReply](t, new(board.Table), "best", question); !reflect.DeepEqual(best, got.bestReply) {
		t.Errorf("best names %v, and advice %v", best, got.bestReply)
	}
}

func TestReviewMarksAWastedShot(t *testing.T) {
	got := post[struct{ Worst []int }](t, new(board.Table), "review", object{"record": lineGame})
	if len(got.Worst) == 0 || got.Worst[0] != 2 {
		t.Errorf("the worst shots are %v, want 2 first", got.Worst)
	}
}
