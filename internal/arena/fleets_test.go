package arena

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/battleship/game"
)

const cleanFleet = "A1-A2 C1-C3 E1-E3 G1-G4 A10-E10"

func TestFleetsAsPeopleSaveThem(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanFleet + "\r\n")
	must(t, err)
	for _, text := range []string{
		cleanFleet, wide,
		"\ufeff# mine\r\n\r\n  " + cleanFleet + " # the best\r\n",
		"e10-a10, c1–c3; g1 - g4\tE1-E3 \"A1-A2\"",
		"1 1 0  3 1 0, 5 1 0, 7 1 0, 1 10 1\n",
	} {
		if fleets, err := readFleets(strings.NewReader(text), game.Classic()); err != nil || fmt.Sprint(fleets) != "[["+cleanFleet+"]]" {
			t.Errorf("%q: got %v, %v", text, fleets, err)
		}
	}
}

func TestABadFleetIsNamedWithItsLine(t *testing.T) {
	for line, want := range map[string]string{
		"A1-A2 C1-C3 E1-E3 G1-G4":            "5 ships, not 4",
		"A1-A2 C1-C2 E1-E3 G1-G4 A10-E10":    "the cruiser at C1 has length 2, not 3",
		"A1-A2 A1-C1 E1-E3 G1-G4 A10-E10":    "overlaps the destroyer",
		"A1-B2 C1-C3 E1-E3 G1-G4 A10-E10":    `"A1-B2" is not`,
		"K1-K2 C1-C3 E1-E3 G1-G4 A10-E10":    "off the board",
		"1 1 0":                              "15 numbers and not 3",
		"0 0 0 3 1 0 5 1 0 7 1 0 1 10 1":     "the destroyer is off the board",
		"1 1 0 3 1 0 5 1 0 7 1 0 1 10 1 5 5": "not 17",
		"# mine\r" + cleanFleet:              "carriage return",
		strings.Repeat("A", 1<<17):           "too long",
	} {
		if _, err := readFleets(strings.NewReader(cleanFleet+"\n"+line), game.Classic()); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", line, err, want)
		}
	}
}

func FuzzFleets(f *testing.F) {
	f.Add(cleanFleet + "\n1 1 0 3 1 0 5 1 0 7 1 0 1 10 1")
	f.Fuzz(func(t *testing.T, text string) {
		fleets, _ := readFleets(strings.NewReader(text), game.Classic())
		for _, fleet := range fleets {
			if _, err := game.NewReferee(game.Classic(), fleet); err != nil {
				t.Error(err)
			}
		}
	})
}
