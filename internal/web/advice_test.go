package web

import (
	"encoding/json"
	"math"
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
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
	direct, err := analysis.Analyze(t.Context(), record, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var want object
	if data, err := json.Marshal(direct); err != nil || json.Unmarshal(data, &want) != nil {
		t.Fatalf("cannot encode the analysis: %v", err)
	}
	got := post[object](t, New(Options{}), "analyze", object{"record": text})
	want["seconds"] = got["seconds"]
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestOddsOfEachShip(t *testing.T) {
	// A miss at A4 leaves A1-A3 and A5-A10: 5 + 8 layouts with a ship on each side, 2 with both on the right.
	got := post[oddsView](t, New(Options{}), "odds", object{"record": "rules: line\nA4 miss\nA1 hit", "at": 1, "prior": "uniform"})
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
	got := post[bestView](t, New(Options{}), "best", object{"record": "size: 1x3\nfleet: 2\nА1 мимо\nБ1 ранил"})
	if got.Best != "В1" {
		t.Errorf("the best shot is %q, want В1", got.Best)
	}
}

func TestAdviceHeedsWhatCountingHasProved(t *testing.T) {
	text, err := os.ReadFile("../../testdata/crowded-late.txt")
	if err != nil {
		t.Fatal(err)
	}
	got := post[struct {
		oddsView
		bestView
	}](t, unhurried(), "advice", object{"record": string(text), "prior": "uniform"})
	if best, _ := game.ParseCell(got.Best); !got.Exact || got.Probability[best.Row()][best.Column()] != 1 {
		t.Errorf("the best shot is %q, which is no certain hit", got.Best)
	}
}

func TestReviewMarksAWastedShot(t *testing.T) {
	got := post[struct{ Worst []int }](t, New(Options{}), "review", object{"record": lineGame})
	if len(got.Worst) == 0 || got.Worst[0] != 2 {
		t.Errorf("the worst shots are %v, want 2 first", got.Worst)
	}
}

func TestBadRequests(t *testing.T) {
	s := New(Options{})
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
		{"position", `{"record": "", "cell": "K1"}`, "no cell"},
		{"position", `{"record": "", "answer": "hit"}`, "needs a cell"},
		{"position", `{"record": "", "cell": "A1", "answer": "sunk destroyer"}`, "no layout"},
		{"position", `{"record": "E5 hit\nE6 sunk destroyer", "cell": "E5", "answer": "miss"}`, "no layout"},
		{"position", `{"record": "", "cell": "A1", "answer": "splash"}`, "splash"},
		{"rules", `{"fleet": "2 x 3"}`, "fleet"},
		{"best", `{"record": "", "volley": 21}`, "1 to 20"},
		{"open", `{"text": "# ours\n\nE5 miss\n# oops\nE6 sunk destroyer"}`, "line 5"},
		{"file", "# ours\n\nE5 miss\n# oops\nE6 sunk destroyer", "line 5"},
		{"layout", `{"rules": {"size": "3x3", "fleet": "3,3,1", "touch": "corners"}}`, "does not fit"},
		{"layout", `{"placer": "nobody"}`, "nobody"},
		{"layout", `{"placer": "uniform", "ships": [null]}`, "not both"},
		{"layout", `{"ships": [null]}`, "5 ships, not 1"},
		{"layout", `{"rules": {"fleet": "2"}, "ships": [{"row": 16, "length": 2}]}`, "off the board"},
		{"layout", `{"rules": {"fleet": "2"}, "ships": [{"length": 258}]}`, "length 2, not 258"},
		{"games", `{"rules": {"fleet": "2"}, "ships": [null]}`, "not laid"},
		{"games", `{"rules": {"fleet": "1,1"}, "ships": [{"length": 1}, {"length": 1}]}`, "overlaps"},
		{"games", `{"opponent": "engine:effort=deep"}`, "unknown opponent"},
		{"games", `{"opponent": "cmd:true"}`, "unknown opponent"},
		{"file", `{"format": "other"}` + "\n", "not a results file"},
		{"file?from=x", ``, "not the number of a game"},
	} {
		t.Run(c.route+" "+c.reason, func(t *testing.T) {
			wantRefusal(t, send(s, http.MethodPost, c.route, c.body), http.StatusBadRequest, c.reason)
		})
	}
	wantRefusal(t, send(s, http.MethodGet, "analyze", ""), http.StatusMethodNotAllowed, "POST")
	wantRefusal(t, send(s, http.MethodPost, "nothing", ""), http.StatusNotFound, "no route")
	wantRefusal(t, send(s, http.MethodGet, "games/nothing", ""), http.StatusNotFound, "no such game")
}

func FuzzRequests(f *testing.F) {
	routes := []string{"position", "layout", "file"}
	f.Add(uint8(0), `{"record": "rules: line\nA1 hit\nA1 hit\nA2 sunk", "at": 2, "cell": "A1", "answer": "miss"}`)
	f.Add(uint8(0), `{"record": "rules: line\n##o.x.....", "cell": "A6"}`)
	f.Add(uint8(1), `{"rules": {"preset": "line"}, "ships": [null, {"row": 0, "column": 9, "length": 3, "vertical": true}]}`)
	f.Add(uint8(2), lineGame)
	s := New(Options{})
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		response := send(s, http.MethodPost, routes[int(route)%len(routes)], body)
		if (response.Code != http.StatusOK && response.Code != http.StatusBadRequest) || !json.Valid(response.Body.Bytes()) {
			t.Errorf("status %d: %s", response.Code, response.Body)
		}
	})
}

// unhurried returns a server whose limits on time a busy machine does not reach.
func unhurried() *Server {
	limits := defaultLimits()
	limits.wait, limits.work = time.Hour, time.Hour
	return newServer(Options{}, limits)
}
