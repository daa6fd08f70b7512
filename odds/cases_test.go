package odds

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"example.com/battleship/game"
)

// A reference is a position that was counted by plain enumeration.
type reference struct {
	Record string
	Fleets int64
	Cover  []int64
}

func references(t *testing.T, name string) (all []reference) {
	t.Helper()
	data, err := os.ReadFile("../testdata/" + name + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var r reference
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

// parse reads a tidy record whose lines end in newlines or semicolons.
func parse(record string) (*game.Position, error) {
	rules := game.Classic()
	var shots []game.Shot
	for _, line := range strings.FieldsFunc(record, func(r rune) bool { return r == '\n' || r == ';' }) {
		var err error
		switch key, value, header := strings.Cut(strings.TrimSpace(line), ": "); {
		case key == "rules":
			rules, err = game.Preset(value)
		case header:
			err = rules.Set(key, value)
		default:
			words := append(strings.SplitN(key, " ", 3), "")
			var column int
			column, err = strconv.Atoi(key[1:len(words[0])])
			result := map[string]game.Result{"hit": game.Hit, "sunk": game.Sunk}[words[1]]
			shots = append(shots, game.Shot{Cell: game.At(int(key[0]-'A'), column-1), Answer: game.Answer{Result: result, Ship: words[2]}})
		}
		if err != nil {
			return nil, err
		}
	}
	position, err := game.NewPosition(rules)
	for i := 0; err == nil && i < len(shots); i++ {
		err = position.Add(shots[i])
	}
	return position, err
}

func mustParse(tb testing.TB, record string) *game.Position {
	tb.Helper()
	position, err := parse(record)
	if err != nil {
		tb.Fatal(err)
	}
	return position
}

func mustCompute(tb testing.TB, position *game.Position, options Options) *Odds {
	tb.Helper()
	odds, err := Compute(tb.Context(), position, options)
	if err != nil {
		tb.Fatal(err)
	}
	return odds
}

func TestReferenceCounts(t *testing.T) {
	for _, name := range []string{"counts", "pitfalls"} {
		for i, want := range references(t, name) {
			t.Run(fmt.Sprint(name, i+1), func(t *testing.T) { checkReference(t, want) })
		}
	}
}

func checkReference(t *testing.T, want reference) {
	position, err := parse(want.Record)
	if want.Fleets == 0 && errors.Is(err, game.ErrNoRoom) {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	got, err := Compute(t.Context(), position, Options{})
	checked := Check(t.Context(), position)
	if want.Fleets == 0 {
		if !errors.Is(err, game.ErrImpossible) || !errors.Is(checked, game.ErrImpossible) {
			t.Fatalf("Compute: %v; Check: %v; want both impossible", err, checked)
		}
		return
	}
	if err != nil || checked != nil {
		t.Fatalf("Compute: %v; Check: %v", err, checked)
	}
	if !got.Exact || got.Fleets.Int64() != want.Fleets {
		t.Fatalf("%v fleets, exact %v; want exactly %d", got.Fleets, got.Exact, want.Fleets)
	}
	for i, c := range position.Rules().Cells().List() {
		if cover := got.Cell(c) * float64(want.Fleets); math.Abs(cover-float64(want.Cover[i])) > 1e-4 {
			t.Errorf("%f fleets cover %s, want %d", cover, c, want.Cover[i])
		}
	}
}
