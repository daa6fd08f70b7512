package notation_test

import (
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

func TestTypedFleets(t *testing.T) {
	for text, want := range map[string]string{
		"L4,T4,3":                              "!bent ships",
		"L 4, T 4, 3":                          "!bent ships",
		"l-shaped 4, 3":                        "!bent ships",
		"2x3,4":                                "!no counts",
		"3x2 4":                                "!no counts",
		"4, 3 × 2":                             "!no counts",
		"2x cruiser 3":                         "!no counts",
		"cruiser x2 3":                         "!no counts",
		"1 carrier 5, 2 cruisers 3":            "!no counts",
		"tug (x2) 2, 4":                        "!no counts",
		"2 tugs: 2, 4":                         "!no counts",
		"2 tugs(2), 4":                         "!no counts",
		"tug 2 L 4":                            "!bent ships",
		"3(2) 4":                               "!no counts",
		"4 1, 3 2":                             "!put commas",
		"carrier5,cruiser3,2":                  "!a space before each length",
		"destroyer 2 cruiser 3, tug 1":         "!a comma after it",
		"destroyer 2 cruiser 3":                "destroyer 2, cruiser 3",
		"4L,4T,3":                              "!bent ships",
		"l4 t4 3":                              "!bent ships",
		"t3 2":                                 `!if these are names, write ["t3" 2]`,
		"2 Kreuzer 3, 1 Boot 2":                "!no counts",
		"2 patrol boats 2, 3":                  "!no counts",
		"2 man sub 2,t3 3":                     "2 man sub 2, t3 3",
		"apollo 11 barge 3,x1 2":               "x1 2, apollo 11 barge 3",
		"Domino 2, Benton 3":                   "domino 2, benton 3",
		"one 4, two 3":                         "!no counts",
		"cruiser 3 (2)":                        "!no counts",
		"2 torpedo boat 2, 4":                  "!no counts",
		"L4 cruiser 3":                         "!bent ships",
		"L-4,T(4),3":                           "!bent ships",
		"1 ship of 4, 2 ships of 3":            "!no counts",
		"2 ships of length 3":                  "!no counts",
		"L4 3":                                 "!bent ships",
		"l 4,t 4,3":                            "!bent ships",
		"L-ship 4,3":                           "!bent ships",
		"Г4,3":                                 "!bent ships",
		"2by3 4":                               "!no counts",
		"two destroyers 2, cruiser 3":          "!no counts",
		"cruisers 2 3,4":                       "!no counts",
		"cruiser (2) 3,4":                      "!no counts",
		"destroyer 2 x2,3":                     `!no counts, as in "3,3,4"`,
		"tug 1, destroyer 2 cruiser 3":         "!a comma after it",
		"tug 2; yacht 3, raft 1":               "!a comma after it",
		"tug 2 yacht 3, raft 1":                "!a comma after it",
		"mk 2 frigate 3":                       "mk 2 frigate 3",
		"Mk 2 Frigate 3,Type 45 Destroyer 4,2": "2, mk 2 frigate 3, type 45 destroyer 4",
		"[4, 3, 3]":                            "3, 3, 4",
		"tug (2); box 3":                       "tug 2, box 3",
		"u96 2, type 7 3, s1 3, x 4":           "u96 2, type 7 3, s1 3, x 4",
		`["2x3" 4, "Tug" 2]`:                   `["2x3" 4, "Tug" 2]`,
		"destroyer,2,aircraft,carrier,5":       "destroyer 2, aircraft carrier 5",
	} {
		rules, err := notation.Settings{"fleet": text}.Rules()
		reading{text: text, want: want}.check(t, []string{rules.Get("fleet")}, err)
	}
}

func TestHeaderReadsOneWayWhateverItsKeys(t *testing.T) {
	for _, fleet := range []string{"cruiser 3; destroyer 2", "Destroyer 2 Cruiser 3", "2, 3 # was 4", "l4 t4 3", "tug 2; yacht 3, raft 1"} {
		alone, errAlone := notation.Read(strings.NewReader("size: 6x6\nfleet: "+fleet), nil)
		all, errAll := notation.Read(strings.NewReader("size: 6x6\nfleet: "+fleet+"\ntouch: any\nannounce: type\nturn: alternate"), nil)
		if (errAlone == nil) != (errAll == nil) || errAll == nil && (!all.Rules.Equal(alone.Rules) || len(all.Rules.Fleet) != 2) {
			t.Errorf("%s: alone it is %v, %v, and with every key %v, %v", fleet, alone, errAlone, all, errAll)
		}
	}
}

func TestHeaderChangesTheRulesThatItIsReadUnder(t *testing.T) {
	picked, _ := game.Preset("gamepigeon-9")
	for text, want := range map[string]string{"": "gamepigeon-9", "size: 12x12": "gamepigeon-9; size: 12x12", "rules: hasbro": "hasbro"} {
		rules, _ := game.ParseRules(want)
		if record, err := notation.ReadUnder(picked, strings.NewReader(text), nil); err != nil || !record.Rules.Equal(rules) {
			t.Errorf("%q: got %v, %v", text, record, err)
		}
	}
}

func TestOlderEditionIsOffered(t *testing.T) {
	const text = "A1 hit cruiser\nB1 hit destroyer\nB2 sunk destroyer"
	for _, preset := range []string{"hasbro", "salvo"} {
		_, err := notation.Read(strings.NewReader(text), notation.Settings{"rules": preset})
		choices := notation.Choices(err)
		if len(choices) != 1 {
			t.Fatalf("%s: %v offers %v", preset, err, choices)
		}
		record, err := notation.Read(strings.NewReader(text), notation.Settings{"rules": preset, choices[0].Key: choices[0].Value})
		if err != nil || record.Rules.Fleet[0] != (game.Ship{Name: "destroyer", Length: 2}) {
			t.Errorf("%s with %v: %v, %v", preset, choices, record, err)
		}
	}
}

func TestCellsAreNamedAsTheTextNamesThem(t *testing.T) {
	for text, want := range map[string]string{
		"[2,1] hit":                             "2,3",
		"origin: 0\nx,y,hit\n1,0,1":             "1,2",
		"> 5 5\n< MISSED":                       "2,3",
		"size: 2x3\nfleet: 2\n 123\n1...\n2...": "2,3",
		"size: 2x3\nfleet: 2\n 123\n...\n...":   "B3",
		"letters: none\nA1 miss":                "2,3",
		"letters: columns\n2 1 hit":             "C2",
		"2 1 hit\nA1 miss":                      "B3",
	} {
		if got := read(t, text).Letters.Cell(game.At(1, 2)); got != want {
			t.Errorf("%q calls B3 %s, want %s", text, got, want)
		}
	}
}

func TestOriginAndAlphabet(t *testing.T) {
	checkRecords(t, []reading{
		{"row,column,result\n1,1,miss\n2,3,hit", "origin=0", "B2 miss, C4 hit"},
		{"origin: 0\nA0 miss\n9 0 hit", "", "A1 miss, J1 hit"},
		{"E5 miss\nA0 miss", "", "!--origin 0"},
		{"0,5,miss", "", "!--origin 0"},
		{"A10 miss", "origin=0", "!runs from A0 to J9"},
		{"  0 1 2\nA . . o\nB . . .\nB0 hit", "size=2x3 fleet=2", "..o/..., B1 hit"},
		{"K10 miss", "alphabet=ABCDEFGHJK", "J10 miss"},
		{"I1 miss", "alphabet=ABCDEFGHJK", "!off the 10x10 board"},
		{"K10 miss", "", "!--alphabet"},
		{"alphabet: республика\nС3 мимо\nА1 ранен", "", "C3 miss, A10 hit"},
		{"Й3 мимо", "alphabet=АБВГДЕЖЗИЙ", "C10 miss"},
		{"И\u03063 мимо", "", "!--alphabet"},
		{"γ3 miss", "alphabet=greek", "C3 miss"},
		{"Γ3 miss", "", "!--alphabet"},
		{"A1 miss", "alphabet=ABD", "!3 letters, but the board has 10 rows"},
		{"A1 miss", "alphabet=ABA", "!different letters"},
		{"  А Б Ё Ж\n1 . . o .\n2 . . . .\nЖ2 ранен", "size=2x4 fleet=2", "..o./...., B4 hit"},
		{"  РЕКА\n1 ..o.\n2 ....\nА2 ранен", "size=2x4 fleet=2", "..o./...., B4 hit"},
		{" ,1,2\nΑ,.,o\nΒ,.,.\nΓ,.,.\nγ1 hit", "size=3x2 fleet=2", ".o/../.., C1 hit"},
		{"  K L M N\n1 . . o .\n2 . . . .\nM2 hit", "size=2x4 fleet=2", "..o./...., B3 hit"},
		{"GRID\n..o.\n....\nB1 hit", "size=2x4 fleet=2", "..o./...., B1 hit"},
		{"  E C B A F D\n1 . . o . . .\n2 . . . . . .", "size=2x6 fleet=2", "!line 1"},
		{"  A B C E\n1 . . o .\n2 . . . .", "size=2x4 fleet=2 alphabet=ABCD", "!the alphabet is"},
		{"⬛1️⃣2️⃣3️⃣\n🇦⬜️⚪️⬜️\n🇧⬜️⬜️⬜", "size=2x3 fleet=2 legend=⬜️=untried,⚪️=miss", ".o./..."},
	})
}
