package board

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/internal/store/memoryfile"
)

func setupOf(t *testing.T, preset, opponent string) Setup {
	t.Helper()
	rules := RuleKeys{presetKey: preset}
	laid, err := new(Table).layout(t.Context(), layoutRequest{Rules: rules, Placer: "uniform"})
	if err != nil {
		t.Fatal(err)
	}
	return Setup{Rules: rules, Opponent: opponent, Ships: laid.Ships}
}

// nextMove fires in reading order, or lets the opponent reply.
func nextMove(reply duelReply) duelRequest {
	request := duelRequest{Saved: reply.Saved, Action: "reply"}
	if reply.Turn == You.String() {
		request.Action = "fire"
		for _, square := range slices.Concat(reply.Theirs.Position.Cells...)[reply.Theirs.Position.At:][:reply.Volley] {
			request.Cells = append(request.Cells, square.Name)
		}
	}
	return request
}

func played(t *testing.T, table *Table, request duelRequest) duelReply {
	t.Helper()
	reply, err := table.playDuel(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

// Each move of one duel goes to a new table, as after a restart, and the other duel is never saved.
func TestASavedDuelPlaysOnAsIfItHadNeverStopped(t *testing.T) {
	for _, pair := range [][2]string{{"classic", "hunter"}, {"russian", "density"}, {"salvo", "random"}, {"line", "engine"}} {
		setup := setupOf(t, pair[0], pair[1])
		live, err := (&Table{Seed: 1}).Start(t.Context(), setup)
		if err != nil {
			t.Fatal(err)
		}
		reply := played(t, &Table{Seed: 1}, duelRequest{Setup: setup})
		for reply.Winner == "" && err == nil {
			request := nextMove(reply)
			reply, err = played(t, &Table{Seed: 2}, request), live.Act(request.Action, request.Cells...)
		}
		if view, _ := live.View(); err != nil || !reflect.DeepEqual(view, reply.DuelView) {
			t.Errorf("%v: the duels differ, with the error %v", pair, err)
		}
	}
}

func TestATurnIsToldWhole(t *testing.T) {
	for _, preset := range []string{"russian", "salvo"} {
		table, longest := &Table{Seed: 1}, 0
		reply := played(t, table, duelRequest{Setup: setupOf(t, preset, "density")})
		for began := 0; reply.Winner == ""; {
			if reply.Turn == You.String() {
				began = reply.Yours.Position.At
				reply = played(t, table, nextMove(reply))
				continue
			}
			afloat := len(slices.DeleteFunc(slices.Clone(reply.Theirs.Position.Ships), func(s Ship) bool { return s.Sunk }))
			reply = played(t, table, nextMove(reply))
			latest := reply.Yours.Latest
			if !reflect.DeepEqual(latest, reply.Yours.Position.Shots[began:]) || preset == "salvo" && reply.Winner == "" && len(latest) != afloat {
				t.Fatalf("%s: the turn from shot %d, with %d ships afloat, is told as %v", preset, began, afloat, latest)
			}
			longest = max(longest, len(latest))
		}
		if longest < 3 {
			t.Errorf("%s: no turn had more than %d shots", preset, longest)
		}
	}
}

func TestABadVolleyFiresNothing(t *testing.T) {
	d, err := new(Table).Start(t.Context(), setupOf(t, "salvo", "random"))
	if err != nil {
		t.Fatal(err)
	}
	for cells, reason := range map[string]string{"A1": "takes 5", "A1 A2 A3 A4 A1": "A1 twice", "A1 A2 A3 A4 K1": "no cell"} {
		if err := d.Act("fire", strings.Fields(cells)...); err == nil || !strings.Contains(err.Error(), reason) || len(d.Record(You).Moves) > 0 {
			t.Errorf("%s: the error is %v, want %q in it and no shot", cells, err, reason)
		}
	}
}

func TestAVolleyIsPickedChangedAndThenFired(t *testing.T) {
	table := new(Table)
	reply := played(t, table, duelRequest{Setup: setupOf(t, "salvo", "random")})
	tap := func(cell string) duelRequest {
		return duelRequest{Saved: reply.Saved, Action: "tap", Cells: []string{cell}}
	}
	for cell := range strings.FieldsSeq("A1 B2 C3 B2 D4 E5 F6") {
		reply = played(t, table, tap(cell))
	}
	if _, err := table.playDuel(t.Context(), tap("G7")); err == nil || !strings.Contains(err.Error(), "full") {
		t.Errorf("a sixth cell gives the error %v", err)
	}
	if view := reply.Theirs.Position; strings.Join(view.Picked, " ") != "A1 C3 D4 E5 F6" || view.At != 0 {
		t.Errorf("%v are picked, after %d shots", view.Picked, view.At)
	}
	if view := played(t, table, duelRequest{Saved: reply.Saved, Action: "fire"}).Theirs.Position; view.Picked != nil || view.At != 5 {
		t.Errorf("once fired, %v are picked, after %d shots", view.Picked, view.At)
	}
}

func TestTheEngineLearnsFromWhatThePageKeeps(t *testing.T) {
	path := filepath.Join(t.TempDir(), "memory.json")
	table, setup := &Table{Memory: Memory{Path: path}}, setupOf(t, "line", "engine")
	reply, last := played(t, table, duelRequest{Setup: setup}), duelRequest{}
	for reply.Winner == "" {
		last = nextMove(reply)
		reply = played(t, table, last)
	}
	setup.Learned = played(t, table, last).Learned // as when the first reply is lost
	if kept, err := memoryfile.Read(path); err != nil || len(kept.Games) != 1 {
		t.Errorf("the file has %v, with the error %v", kept, err)
	}
	if file, _ := os.ReadFile(path); string(file) != setup.Learned {
		t.Errorf("the page keeps %s, and the file has %s", setup.Learned, file)
	}
	if next := played(t, new(Table), duelRequest{Setup: setup}); next.Remembered != 1 {
		t.Errorf("the engine remembers %d games", next.Remembered)
	}
}

const savedSample = `{"version":1,"rules":{"announce":"sunk","fleet":"destroyer 2, submarine 3","size":"1x10","touch":"none","turn":"alternate"},` +
	`"opponent":"hunter","remembered":0,"seed":"7","fleets":[` +
	`[{"row":0,"column":0,"length":2,"vertical":false},{"row":0,"column":4,"length":3,"vertical":false}],` +
	`[{"row":0,"column":8,"length":2,"vertical":false},{"row":0,"column":1,"length":3,"vertical":false}]],"cells":"A9 A5 A10","resigned":false}`

func TestADuelOfTheFirstVersionOpens(t *testing.T) {
	reply := played(t, new(Table), duelRequest{Saved: []byte(savedSample)})
	if !strings.HasSuffix(reply.Theirs.Position.Record, "A9 hit\nA10 sunk\n") || reply.Turn != "opponent" || string(reply.Saved) != savedSample {
		t.Errorf("it opens as %+v", reply)
	}
	for change, reason := range map[[2]string]string{
		{`"version":1`, `"version":2`}: "newer program", {`A10"`, `A9"`}: `damaged at the shot "A9"`, {`}`, ``}: "damaged",
		{"hunter", "engine:effort=deep"}: "unknown opponent", {`"column":4`, `"column":2`}: "touches",
	} {
		request := duelRequest{Saved: []byte(strings.Replace(savedSample, change[0], change[1], 1))}
		if _, err := new(Table).playDuel(t.Context(), request); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("with %s the error is %v, want %q in it", change[1], err, reason)
		}
	}
}

func FuzzSavedDuel(f *testing.F) {
	f.Add([]byte(savedSample))
	table := new(Table)
	f.Fuzz(func(t *testing.T, saved []byte) {
		reply, err := table.playDuel(t.Context(), duelRequest{Saved: saved})
		if err == nil && !reflect.DeepEqual(played(t, table, duelRequest{Saved: reply.Saved}), reply) {
			t.Errorf("%s changes when it is saved again", saved)
		}
	})
}
