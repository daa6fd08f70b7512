package notation_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/battleship/notation"
)

const small = "size: 4x5\nfleet: 2,2\n"

func TestMessyPositionsReadAsClean(t *testing.T) {
	want := []string{"##..o", ".....", "o.x..", "....o"}
	for _, text := range []string{
		"##..o\n.....\no.x..\n....o",
		"# # . . o\n. . . . .\no . x . .\n. . . . o",
		"##..O\r\n.....\r\n\r\nO.X..\r\n....O\r\n",
		"##..о\n…..\nо.х..\n....о",
		"My board\n# a comment\n# hmm\n##..o  # top\n.....\no.x..\n....o\n# the end",
		"```\n##..o\n.....\no.x..\n....o\n```",
		"  12345\nA ##..o\nB .....\nC o.x..\nD ....o",
		"a##..o\nb.....\nco.x..\nd....o",
		"   01 02 03 04 05\nA  #  #  .  .  o\nB  .  .  .  .  .\nC  o  .  x  .  .\nD  .  .  .  .  o",
		"   ABCDE\n01 ##..o\n02 .....\n03 o.x..\n04 ....o",
		"# # . . o # a hit at last\n. . . . .\no . x . . // here\n. . . . o",
		"A: ##..o\nB: .....\nC: o.x..\nD: ....o",
		"1. ##..o\n2. .....\n3. o.x..\n4. ....o",
		"  1 2 3 4 5\n# # . . o\n. . . . .\no . x . .\n. . . . o",
		"  A B C D E\n1 # # . . o 1\n2 . . . . . 2\n3 o . x . . 3\n4 . . . . o 4\n  A B C D E",
		"  АБВГД\n1 ##..o\n2 .....\n3 o.x..\n4 ....o",
		"  0 1 2 3 4\n0 # # . . o\n1 . . . . .\n2 o . x . .\n3 . . . . o",
		"  | 1 2 3 4 5\n--+----------\nA | # # . . o\nB | . . . . .\nC | o . x . .\nD | . . . . o",
		"-----\n##..o\n.....\no.x..\n....o\n-----",
		"┌─────┐\n│##..o│\n│.....│\n│o.x..│\n│....o│\n└─────┘",
		"+-+-+-+-+-+\n|#|#|.|.|o|\n+-+-+-+-+-+\n|.|.|.|.|.|\n|o|.|x|.|.|\n|.|.|.|.|o|",
		"|   | 1 | 2 | 3 | 4 | 5 |\n|---|---|---|---|---|---|\n| **A** | # | # | . | . | o |\n| **B** | . | . | . | . | . |\n| **C** | o | . | x | . | . |\n| **D** | . | . | . | . | o |",
		"| |1|2|3|4|5|\n|-|-|-|-|-|-|\n|A|#|#| | |o|\n|B| | | | | |\n|C|o| |x| | |\n|D| | | | |o|",
		"| | | | | |\n|:-:|:-:|:-:|:-:|:-:|\n|#|#| | |o|\n| | | | | |\n|o| |x| | |\n| | | | |o|",
		"|1|2|3|4|5|\n|-|-|-|-|-|\n|d|d|-|-|m|\n|-|-|-|-|-|\n|m|-|h|-|-|\n|-|-|-|-|m|",
		"#,#,.,.,o\n.,.,.,.,.\n,,,,\no,.,x,.,.\n.,.,.,.,o",
		",#,#,.,.,o,\n,.,.,.,.,.,\n,o,.,x,.,.,\n,.,.,.,.,o,",
		"#;#;;;o\n;;;;\no;;x;;\n;;;;o",
		"#\t#\t\t\to\n\t\t\t\t\no\t\tx\t\t\n\t\t\t\to",
		"Board,,,,,\n,,,,,\nrow,1,2,3,4,5\nA,#,#,,,o\nB,,,,,\n,,,,,\nC,o,,x\nD,,,,,o",
		`"#","#",".",".","o"` + "\n" + `".",".",".",".","."` + "\n" + `"o",".","x",".","."` + "\n" + `".",".",".",".","o"`,
		"4\ndd--m\n-----\nm-h--\n----m",
		"A dd--m\nB -----\nC m-h--\nD ----m",
		"legend: x=miss, *=hit, S=sunk\nSS..x\n.....\nx.*..\n....x",
		"legend: ~.xX\nXX~~.\n~~~~~\n.~x~~\n~~~~.",
		"##--.\n-----\n.-x--\n----.\nLegend: . = miss",
		"legend: .=miss\n#,#,,,.\n,,,,\n.,,x,,\n,,,,.",
		"legend: sunk=🔥 miss=💧 hit=💥 untried=⬜\n🔥🔥⬜⬜💧\n⬜⬜⬜⬜⬜\n💧⬜💥⬜⬜\n⬜⬜⬜⬜💧",
	} {
		record, err := notation.Read(strings.NewReader(small+text), nil)
		if err != nil || record.Board == nil {
			t.Errorf("%q: no board: %v", text, err)
		} else if got := record.Board.Rows(record.Rules); !slices.Equal(got, want) {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}

func TestRowsThatLookLikeSomethingElse(t *testing.T) {
	for text, want := range map[string]string{
		"rules: line\n##........":                      "##........",
		"rules: line\n# # . . . . . . . .":             "##........",
		"size: 2x3\nfleet: 2\nA,x,o,. # here\nB,.,.,.": "xo./...",
		"rules: line\n----------":                      "..........",
		"rules: line\n1 h m - - - - - - - -":           "xo........",
		"rules: line\n..o.......\nA1 miss":             "..o.......",
		"size: 2x2\nfleet: 2\n##\noo":                  "##/oo",
		"size: 2x2\nfleet: 2\n##\n..\nB1 miss":         "##/..",
		"size: 3x1\nfleet: 2\n#\n#\n.":                 "#/#/.",
		"size: 3x3\nfleet: 2\no,o,o\n,,\no,x,o":        "ooo/.../oxo",
		"size: 2x3\nfleet: 2\n1 h m -\n2 - - -":        "xo./...",
		"size: 2x3\nfleet: 2\n,1,2,3\nA,,,\nB,,,":      ".../...",
	} {
		record, err := notation.Read(strings.NewReader(text), nil)
		if err != nil || record.Board == nil {
			t.Errorf("%q: no board: %v", text, err)
		} else if got := strings.Join(record.Board.Rows(record.Rules), "/"); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestLabelsNameTheCells(t *testing.T) {
	record := read(t, small+"  АБВГД\n1 .....\n2 .....\n3 .....\n4 .....\nГ3 мимо")
	if want := (notation.Letters{Columns: true, Cyrillic: true}); record.Letters != want || record.Moves[0].Cell.String() != "C4" {
		t.Errorf("got %+v and %v", record.Letters, record.Moves)
	}
	if want := []int{4, 5, 6, 7}; !slices.Equal(record.Board.Lines, want) {
		t.Errorf("rows on lines %v, want %v", record.Board.Lines, want)
	}
}

func TestRefusedPositions(t *testing.T) {
	for _, r := range []refusal{
		{".....\n....\n.....\n.....", 4, "this row has 4 cells"},
		{".....\n.....\n.....", 5, "ends after row 3"},
		{".....\n.....\n.....\n.....\n.....", 7, "--size 5x5"},
		{strings.Repeat("--------\n", 8), 3, "--rules gamepigeon-8"},
		{"..*..\n.....\n.....\n.....", 3, `unknown symbol '*'`},
		{"#.*..\n.....\n.....\n.....", 3, `unknown symbol '*'`},
		{".....\n..q..\n.....\n.....", 4, `unknown symbol 'q'`},
		{".....\n..-..\n.....\n.....", 4, `'.' and '-' would both mean untried`},
		{"..x..\n..h..\n.....\n.....", 4, "--legend"},
		{".,,,,\n,,,,\n,,x,,\n,,,,", 3, "an empty field"},
		{"A .....\nB .....\nD .....", 5, "ends after row 3"},
		{"A .....\nB .....\nD .....\nC .....", 3, `labels are "A", "B", "D", "C"`},
		{"  2 1 3 4 5\n.....\n.....\n.....\n.....", 3, "unknown symbol"},
		{"letters: columns\nA .....\nB .....\nC .....\nD .....", 4, "letters label the rows"},
		{".....\n.....\n.....\n.....\nand so on", 7, "does not start with a cell"},
		{"legend: x", 3, "not pairs"},
		{"legend: x=hit x=miss", 3, "two meanings"},
		{strings.Repeat(".....\n", 1000), 131, "more than 16 rows"},
	} {
		_, err := notation.Read(strings.NewReader(small+r.text), nil)
		r.check(t, err)
	}
}

func TestMessyLayoutsReadAsClean(t *testing.T) {
	want := []string{"##...", ".....", "....#", "....#"}
	for _, text := range []string{
		"##...\n.....\n....#\n....#",
		"XX---\n-----\n----X\n----X",
		"11000\n00000\n00001\n00001",
		"[\n[1, 1, 0, 0, 0],\n[0, 0, 0, 0, 0],\n[0, 0, 0, 0, 1],\n[0, 0, 0, 0, 1]\n]",
		"  1 2 3 4 5\n1 1 1 0 0 0\n2 0 0 0 0 0\n3 0 0 0 0 1\n4 0 0 0 0 1",
		",1,2,3,4,5\nA,S,S,,,\nB,,,,,\nC,,,,,S\nD,,,,,S",
		"legend: AB=ship\nAA...\n.....\n....B\n....B",
		"legend: x=ship o=water\n#x..o\n.....\n.o..#\n....#",
	} {
		layout, err := notation.ReadLayout(strings.NewReader(small+text), nil)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := (&notation.Board{Sunk: layout.Ships}).Rows(layout.Rules); !slices.Equal(got, want) {
			t.Errorf("%q reads as %q", text, got)
		}
	}
	for _, r := range []refusal{
		{"oo...\n.....\n....o\n....o", 3, "would both mean water"},
		{"E5 miss", 3, "not a row of a layout"},
	} {
		_, err := notation.ReadLayout(strings.NewReader(small+r.text), nil)
		r.check(t, err)
	}
}

func TestPositionsInOtherForms(t *testing.T) {
	const flags, want = "size=2x3 fleet=2", "x.o/..."
	checkRecords(t, []reading{
		{`[["x",".","o"],[".",".","."]]`, flags, want},
		{"board = [['X', ' ', 'O'],\n         [' ', ' ', ' ']]\nB1 hit", flags, want + ", B1 hit"},
		{`{"board": ["x.o", "..."]}`, flags, want},
		{`[["hit", null, "miss"], [null, null, null]]`, flags, want},
		{"[[1, 0, -1], [0, 0, 0]]", flags + " legend=0=untried,1=hit,-1=miss", want},
		{"[[1, 0, -1], [0, 0, 0]]", flags, `!--legend 1=MEANING,0=untried,-1=MEANING`},
		{"x.o/...", flags, want},
		{"x.o...", flags, want},
		{"##o/...", flags, "##o/..."},
		{"##########\nMy game\nx.o\n...", flags, want},
		{`sea = [["hit", "", "miss"], ["#", "#", ""]]`, flags, "x.o/##."},
		{"x. o. ..", flags, "!--size 3x2"},
		{"[x][ ][o]\n[ ][ ][ ]", flags, want},
		{",,1,2,3\nA,,x,,o\nB,,,,", flags, want},
		{"2 x . o\n1 . . .", flags, `!labels are "2", "1"`},
		{"X means miss\nx.o\n...", flags, "!a legend as"},
		{"👍🏽🟦🏴‍☠️\n🟦🟦🟦", flags + " legend=🟦=untried,👍🏽=hit,🏴‍☠️=miss", want},
		{"O O X\nO M O", flags, `!O=untried`},
	})
}

func TestBoardsAsProgramsPrintThem(t *testing.T) {
	const flags = "size=3x3 fleet=2"
	checkRecords(t, []reading{
		{"rows = [\n\"##.\",\n\"...\",\n\"..o\",\n]", flags, "##./.../..o"},
		{`{"name": "Ann", "board": [["x","o","."],[".",".","."],[".",".","."]]}`, flags, "xo./.../..."},
		{"1.0,0.0,0.0\n0.0,0.0,0.0\n0.0,0.0,0.0", flags + " legend=0=untried,1=miss", "o../.../..."},
		{"[[0,1,0],[0,0,2],[0,0,0]]", flags, "!0=untried,1=MEANING,2=MEANING"},
		{`[["water","miss","water"],["water","water","water"],["water","water","water"]]`, flags, "!water=untried"},
		{"a = [[x,o,.],[.,.,.],[.,.,.]]\nb = [[x,o,.],[.,.,.],[.,.,.]]", flags, "!one board"},
		{`{"a": [[x,o,.],[.,.,.],[.,.,.]], "b": [[x,o,.],[.,.,.],[.,.,.]]}`, flags, "!one board"},
		{"  1 2 3\nA   o\nB x\nC     o", flags, "!line 2: this row has 1 cell"},
	})
}

func TestSymbolsThatMayBeInitials(t *testing.T) {
	const named = "size=1x4 fleet=destroyer,3 announce=named"
	checkRecords(t, []reading{
		{"DD.o", named, "!initial of the destroyer: say which with a legend --legend D=initial --legend D=sunk"},
		{"DD*o", named + " legend=*=untried", "!--legend *=untried,D=initial"},
		{"DD.o", named + " legend=D=initial", "...o, A1 hit destroyer, A2 hit destroyer"},
		{"oDdD", named + " legend=D=initial", "o..., A2 hit destroyer, A3 hit destroyer, A4 sunk destroyer"},
		{"DD.o", named + " legend=Do=initial", "!'o' must be the initial of just one ship"},
		{"T..o", "size=1x4 fleet=tug,2 announce=named", "!--legend T=initial"},
		{"dd.o", named, "!initial of the destroyer"},
		{"DD.o", named + " legend=D=hit", "xx.o"},
		{"DD.o", "size=1x4 fleet=destroyer,2", "!--legend D=hit --legend D=sunk"},
		{"dd.o", "size=1x4 fleet=destroyer,2", "##.o"},
		{"DD.o", "size=1x4 fleet=2", "##.o"},
		{"mm..", "size=1x4 fleet=mine,sweeper,2", "!may mean miss"},
		{"xo..", "size=1x4 fleet=oiler,2", "xo.."},
	})
}

func TestDrawingsWithEmptyFields(t *testing.T) {
	const small = "size=3x4 fleet=2"
	checkRecords(t, []reading{
		{"[[' ', ' ', ' ', ' '], [' ', '-', ' ', ' '], [' ', ' ', 'X', ' ']]", small + " legend=-=miss", "..../.o../..x."},
		{"\t1\t2\t3\t4\nA\nB\t\to\nC\t\t\tx", small, "..../.o../..x."},
		{"\tA\tB\tC\tD\n1\n2\t\to\n3\t\t\tx", small, "..../.o../..x."},
		{"\t1\t2\t3\t4\nA\t.\t.\t.\t.\nB\t.\to\t.\nC\t.\t.\tx\t.", small, "!line 3"},
		{"....\n.o..\n..x.\nx = miss, o = hit", small, "!line 4"},
	})
}
