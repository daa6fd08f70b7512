package terminal

import (
	"fmt"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

func TestAdviceSaysWhenTheBestShotIsNotTheLikeliest(t *testing.T) {
	record, err := notation.Read(strings.NewReader("size: 1x3\nfleet: 2"), nil)
	if err != nil {
		t.Fatal(err)
	}
	a, err := board.Odds(t.Context(), record, board.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for column, want := range []bool{true, false, true} {
		a.Best = &board.Cell{Cell: game.At(0, column)}
		if text := Advice(a); strings.Contains(text, "Not the likeliest") != want {
			t.Errorf("with %v as the best shot:\n%s", a.Best, text)
		}
	}
}

func TestPercentShowsCertaintyOnlyWhenCounted(t *testing.T) {
	for _, test := range []struct {
		p     float64
		exact bool
		want  string
	}{
		{0, true, "0"}, {1, true, "100"}, {0.004, true, "<1"}, {0.996, true, ">99"}, {0.5, true, "50"},
		{0, false, "<1"}, {1, false, ">99"},
	} {
		if got := Percent(test.p, 0, test.exact); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestShadesRunFromTheLowestFigureToTheHighest(t *testing.T) {
	got := HeatGrid(game.Rules{Rows: 1, Columns: 4}, [][]float64{{0, 2, 4, 6}}, false, func(x float64) string { return fmt.Sprint(x) })
	if !strings.HasSuffix(got, " A   0    2    4▒   6█\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestLuckIsWordedByItsDeviations(t *testing.T) {
	for extra, want := range map[float64]string{-4: "very unlucky", -2: "unlucky", 1.9: "ordinary luck", 2: "lucky", 4: "very lucky"} {
		if got := luckSummary(&board.Report{Luck: board.Luck{Extra: extra, Deviation: 2}}, ""); !strings.Contains(got, "): "+want+".") {
			t.Errorf("want %q in %s", want, got)
		}
	}
}
