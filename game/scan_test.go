package game_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
)

// drawnCells reads rows parted by slashes.
func drawnCells(rows string) game.Cells {
	var cells game.Cells
	for row, text := range strings.Split(rows, "/") {
		for column, symbol := range text {
			if symbol == '#' {
				cells = cells.With(game.At(row, column))
			}
		}
	}
	return cells
}

func scanRules(t *testing.T, size, fleet string, touch game.Touch) game.Rules {
	t.Helper()
	rules := game.Rules{Touch: touch, Announce: game.AnnounceType}
	if err := errors.Join(rules.Set("size", size), rules.Set("fleet", fleet)); err != nil {
		t.Fatal(err)
	}
	return rules
}

func ExampleScan() {
	rules, err := game.Preset("line")
	if err != nil {
		log.Fatal(err)
	}
	for _, drawing := range []string{".###....##", ".###......", ".####.##.."} {
		var ships game.Cells
		for column, symbol := range drawing {
			if symbol == '#' {
				ships = ships.With(game.At(0, column))
			}
		}
		finding, err := game.Scan(rules, ships)
		if err != nil {
			log.Fatal(err)
		}
		switch finding := finding.(type) {
		case game.Smash:
			fmt.Println("all there:", finding.Layout)
		case game.Verge:
			fmt.Println("missing:", finding.Missing[0].Name)
		case game.Fault:
			fmt.Println(finding)
		}
	}
	// Output:
	// all there: [A9-A10 A2-A4]
	// missing: destroyer
	// fault: the ship of length 4 at A2-A5 is not in the fleet
}

func TestScanNamesTheFault(t *testing.T) {
	for _, test := range []struct {
		fleet string
		touch game.Touch
		rows  string
		cause game.Cause
		berth string
	}{
		{"3,2", game.TouchNone, "#####", game.Foreign, "A1-A5"},
		{"3,2", game.TouchNone, "###..#", game.Foreign, "A6"},
		{"3,2", game.TouchNone, "##.##/./###", game.Surplus, "A4-A5"},
		{"3,2", game.TouchNone, "###/...##", game.Contact, "A1-A3"},
		{"3,2", game.TouchCorners, "###/..#/..#", game.Contact, "A1-A3"},
		{"3,2", game.TouchAny, ".#/###/.#", game.Tangle, "A2-C2"},
		{"3,2", game.TouchAny, "###.##/./##", game.Surplus, "C1-C2"},
		// The long ship could be the 4 and the 2, were they not drawn too.
		{"5,4,3,2", game.TouchAny, "######/./####.##/./###", game.Foreign, "A1-A6"},
	} {
		finding, err := game.Scan(scanRules(t, "6x8", test.fleet, test.touch), drawnCells(test.rows))
		if fault, ok := finding.(game.Fault); !ok || fault.Cause != test.cause || fault.Berth.String() != test.berth {
			t.Errorf("%s: got %v, %v; want cause %d at %s", test.rows, finding, err, test.cause, test.berth)
		}
	}
}

// coverable notes the cells of every legal way to lay some of the ships, and
// whether they can be all of them.
func coverable(rules game.Rules, ships []game.Ship, cells game.Cells, whole bool, found map[game.Cells]bool) {
	if len(ships) == 0 {
		found[cells] = found[cells] || whole
		return
	}
	coverable(rules, ships[1:], cells, false, found)
	for _, berth := range rules.Berths(ships[0].Length) {
		if !berth.Zone(rules.Touch).Meets(cells) {
			coverable(rules, ships[1:], cells.Or(berth.Cells()), whole, found)
		}
	}
}

func TestScanAgreesWithEnumerationOnEveryDrawing(t *testing.T) {
	for touch := range game.TouchNone + 1 {
		for _, fleet := range []string{"2,2,3", "1,1,a 2,b 2"} {
			rules := scanRules(t, "3x4", fleet, touch)
			if touch == game.TouchNone {
				rules.Fleet = rules.Fleet[:len(rules.Fleet)-1]
			}
			found := map[game.Cells]bool{}
			coverable(rules, rules.Fleet, game.Cells{}, true, found)
			for bits := range 1 << 12 {
				var drawn game.Cells
				for i, c := range rules.Cells().List() {
					if bits>>i&1 == 1 {
						drawn = drawn.With(c)
					}
				}
				whole, legal := found[drawn]
				checkScan(t, rules, drawn, whole, legal)
			}
		}
	}
}

func checkScan(t *testing.T, rules game.Rules, drawn game.Cells, whole, legal bool) {
	t.Helper()
	finding, err := game.Scan(rules, drawn)
	right := false
	switch finding := finding.(type) {
	case game.Smash:
		_, err = game.NewReferee(rules, finding.Layout)
		right = whole && err == nil && finding.Layout.Cells() == drawn
	case game.Verge:
		right = legal && !whole && len(finding.Missing) > 0 && finding.Found.Cells() == drawn
	case game.Fault:
		right = !legal && finding.Berth.Cells().Minus(drawn).Empty()
	}
	if !right {
		t.Fatalf("%v under touch %s: %v, %v", drawn.List(), rules.Touch, finding, err)
	}
}

func TestScanOfASolidBlockEnds(t *testing.T) {
	block := game.Rules{Rows: 10, Columns: 13}.Cells()
	finding, err := game.Scan(scanRules(t, "16x16", "2,2,2,4,4,4,4,6,6,6,6,6,8,8,8,10,10,10,12,12", game.TouchAny),
		block.Without(game.At(0, 0)).Without(game.At(9, 11)).With(game.At(10, 1)).With(game.At(10, 3)).
			Without(game.At(5, 5)).With(game.At(10, 5)))
	// Ships of even length cover as many dark cells as light ones, and this shape does not.
	if _, fault := finding.(game.Fault); !fault && !errors.Is(err, game.ErrTangled) {
		t.Errorf("got %v, %v", finding, err)
	}
}

func TestFrameFollowsTheAnswers(t *testing.T) {
	position, err := game.NewPosition(scanRules(t, "1x6", "short 2, long 3", game.TouchAny))
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(position.Add(game.Shot{Cell: 0, Answer: game.Answer{Result: game.Hit}}),
		position.Add(game.Shot{Cell: 1, Answer: game.Answer{Result: game.Sunk, Ship: "short"}}))
	if err != nil {
		t.Fatal(err)
	}
	if layout, err := position.Frame(drawnCells("#####")); fmt.Sprint(layout) != "[A1-A2 A3-A5]" {
		t.Errorf("got %v, %v", layout, err)
	}
	for _, rows := range []string{"###.##", ".#####", "##"} {
		if _, err := position.Frame(drawnCells(rows)); !errors.Is(err, game.ErrImpossible) {
			t.Errorf("%s: got %v", rows, err)
		}
	}
}

func TestFramesAreTheBerthsOverACell(t *testing.T) {
	rules := scanRules(t, "16x16", "1,3,3,16", game.TouchAny)
	room := rules.Cells().Without(game.At(14, 15)).Without(game.At(7, 7))
	for _, c := range room.List() {
		var want []game.Berth
		for _, length := range []int{16, 3, 1} {
			want = append(want, slices.DeleteFunc(rules.Berths(length), func(b game.Berth) bool {
				return !b.Cells().Has(c) || !b.Cells().Minus(room).Empty()
			})...)
		}
		if got := game.Frames(c, rules.Fleet, room); !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", c, got, want)
		}
	}
}

func TestRunStopsAtTheEdge(t *testing.T) {
	cells := drawnCells("..............##/#..............#")
	if got := fmt.Sprint(cells.Run(game.At(0, 15), false), cells.Run(game.At(1, 15), true), cells.Run(game.At(1, 0), false)); got != "A15-A16 A16-B16 B1" {
		t.Error(got)
	}
}
