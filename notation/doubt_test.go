package notation_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/battleship/notation"
)

// Each text here stands close to the line between two readings, or between a reading and a refusal.

func TestDoubtfulShots(t *testing.T) {
	checkRecords(t, []reading{
		{"E5 miss and sunk", "", "!both miss and hit"},
		{"E5 miss a", "", "E5 miss"},
		{"E5 hit s", "rules=hasbro", "E5 hit submarine"},
		{"E5 hit c", "announce=sunk", "E5 hit"},
		{"E5 sunk 2er", "", "E5 sunk destroyer"},
		{"E5 sunk 1", "size=12x12 fleet=tug,2,ark,12", "!no ship"},
		{"E5 sunk 2 3", "", "!no ship"},
		{"E5 sunk yacht", "size=8x8 fleet=tug,2,ark,6", "!no ship"},
		{"fleet: u96 2, tug 3\nE5 sunk U96", "", "E5 sunk u96"},
		{"E5 sunk tug boat\nE6 sunk tug", `fleet=["tug\x20boat"2,"tug"3]`, "E5 sunk tug boat, E6 sunk tug"},
		{"E5 miss # I hoped it sunk cruiser\nE6 miss // or sunk destroyer", "", "E5 miss, E6 miss"},
		{"B2 *\nB3 Q", "legend=*=untried,Q=hit", "!line 1"},
		{"B3 q", "legend=Q=hit", "B3 hit"},
		{"B3 water", "legend=water=untried", "B3 miss"},
		{"E5 it’s a miss", "", "E5 miss"},
		{"E 5, H 5 miss", "", "!no answer of its own"},
		{"E5 miss\n1) 5 miss", "", "!line 2"},
		{"E5 hit 0 A1 miss", "", "!no ship"},
		{"E5 miss\nTurn 2:", "", "!line 2"},
		{"Turn 1\tE5 miss\nturn: 2 E6 hit", "", "E5 miss, E6 hit"},
		{"1. E5 miss, E6 hit\n2. A1 miss", "turn=again", "!second shot"},
		{"1. E5 hit, E6 hit\n2. A1 miss", "", "!second shot"},
		{"1. E5 miss, E6 miss", "", "!second shot"},
		{"| E5 | miss |\n+ E6 miss\n- E7 miss\n→ E8 miss\nE9 miss", "", "E5 miss, E6 miss, E7 miss, E8 miss, E9 miss"},
		{"🔵 E5 miss\n→ E6 hit", "", "E5 miss, E6 hit"},
		{"5.1.2025 10:30\nBoard of 8x8\nE5 miss", "", "E5 miss"},
		{"5-5-5\nE5 miss", "", "!line 1"},
		{"A B C\nE5 miss", "", "!line 1"},
		{"Player: Ann\nDate: 2025-01-05\nE5 miss", "", "E5 miss"},
		{"Ships: 4,3,2\nE5 miss", "", "!unknown header"},
		{"rules foo\nE5 miss", "", "!unknown rules"},
		{"origin: 2", "", "!not 0 or 1"},
		{"alphabet: A1B2C3", "", "!different letters"},
		{"# rules: nonsense\n> 5 5\n< HIT", "", "E5 hit"},
		{"# rules: line\nE5 hit", "", "E5 hit"},
		{"< 1 1\n> 5 5\n< HIT", "", "E5 hit"},
		{"> 5 5\n< HIT\n> 1 1 0", "", "!out of place"},
		{"> 5 5\n> HIT", "", "!out of place"},
		{"> 5 5\n< HIT\n< HIT", "", "!out of place"},
	})
}

func TestDoubtfulTables(t *testing.T) {
	const two = "B2 miss, C3 hit"
	checkRecords(t, []reading{
		{"cell,target,result\nB2,C3,miss", "", "!more than one shot"},
		{"row,col,x,y,result\n2,2,3,3,miss", "", "!more than one shot"},
		{"cell,x,y,result\nB2,1,1,miss\nC3,2,2,hit", "", two},
		{"row,result\n2,miss", "", "!line 2"},
		{`"row" "col" "result"` + "\n" + `"1" 2 2 "miss"` + "\n" + `"2" 3 3 "hit"`, "", two},
		{"r,c,o\n2,2,miss\n3,3,hit", "", two},
		{"move,result\nB2,miss\nC3,hit", "", two},
		{"move,row,col,result\nB2,2,2,miss\nC3,3,3,hit", "", two},
		{"cell,hit\nB2,miss\nC3,hit", "", two},
		{"cell,hit,sunk\nC3,0,1", "announce=sunk", "C3 sunk"},
		{"cell,result,what\nC3,hit,carrier", "rules=hasbro", "C3 hit carrier"},
		{"shot row,shot col,x time,result\n2,2,1,miss\n3,3,2,hit", "", two},
		{"game no,cell,result\n1,B2,miss\n2,C3,hit", "", `!column "game no"`},
		{"player,cell,result\n,B2,miss\nAnn,C3,hit", "", two},
		{"player,cell,result\nAnn,B2,miss\nBob,A1,miss\nC3 hit", "where=player=ann", two},
		{"cell result\nB2 miss", "where=cell=C3", "!no row has"},
		{"cell,result\nB2,miss", "where=game", "!not COLUMN=VALUE"},
		{"cell,result,note\n,,C3 hit", "", "!does not start with a cell"},
		{"cell,result,note\n# it is 5\" long\nB2,miss,\nC3,hit,6\"", "", two},
		{"# cell result\n# B2 miss\nC3 hit", "", "C3 hit"},
		{"turn,cell,result\n1st,B2,miss\n2nd,C3,hit", "", two},
		{"cell,result,ships sunk\nC3,hit,0\nC4,sunk,1\nE5,hit,1", "announce=sunk", "C3 hit, C4 sunk, E5 hit"},
		{"cell,result,note\nC3,hit,sunk?", "announce=hit", "C3 hit"},
		{"cell,result,note\nC3,hit,a hit", "", "C3 hit"},
		{"cell,result,p\nA1,m,0.5\nA2,m,0.25\nA3,m,0.5\nA4,m,0.25", "", "A1 miss, A2 miss, A3 miss, A4 miss"},
		{"cell,result,mood\nA1,m,sad\nA2,m,\nA3,m,glad\nA4,m,glad", "", "A1 miss, A2 miss, A3 miss, A4 miss"},
		{"cell,result,who else\nA1,m,a\nA2,m,b\nA3,m,b\nA4,m,a", "", `!column "who else"`},
		{"cell,result,tag\nA1,m,a\nA2,m,b\nA3,m,b\nA4,m,a", "", `!column "tag"`},
		{`[{"cell":"B2","result":"miss"}] 3 3`, "", "!line 1"},
	})
}

func TestDoubtfulDrawings(t *testing.T) {
	const flags, want = "size=2x3 fleet=2", "x.o/..."
	checkRecords(t, []reading{
		{"=====\nx.o\n...", flags, want},
		{"=.o\n===", flags + " legend===hit", "x.o/xxx"},
		{"--\n-mh\n---", flags, ".ox/..."},
		{"| | | |\n|---|---|---|\n| | | |\n| |o| |", flags, ".../.o."},
		{"x.o\t# top\n...", flags, want},
		{"\t1\t2\t3\nA\tx\t\to\nB\to", flags, "x.o/o.."},
		{",1,2,3\nA,x,,o,x\nB,,,", flags, "!this row has 4 cells"},
		{"x,.,o,\n.,.,.,\n.,.,.,", flags, "!--size 3x3"},
		{"x.o\n...\n....", flags, "!line 3: the board has 3 rows"},
		{"x.o\n# far\n...", flags, want},
		{"1.5 0 0\n0 0 0", flags + " legend=0=untried,1=hit", "!line 1"},
		{`[["x",".","o"],[".",".","."]] and B1`, flags, "!line 1"},
		{`{"fleet": 3, "board": [["x",".","o"],[".",".","."]]}`, flags, "!line 1"},
		{`{"last": "B1 hit", "board": [["x",".","o"],[".",".","."]]}`, flags, "!line 1"},
		{`{"board": ["x.o", "..."], "cell": "A1", "result": "hit"}`, flags, "!line 1"},
		{"{\n\"board\": [\n\"x.o\",\n\"...\"\n],\n\"cell\": \"A1\",\n\"result\": \"hit\"\n}", flags, "!line"},
		{"x,c,.\n.,.,.", flags, "!unknown symbol 'c'"},
		{"x c c\n. . .", flags, "!unknown symbol 'c'"},
		{"A * . o\nB . . .", flags, "!unknown symbol '*'"},
		{"Game (final)\nx.o\n...", flags, want},
		{"x*o\n...", flags + " legend=*=untried,*=untried", want},
		{"x.o\n...", flags + " legend=x=foo", "!not pairs"},
	})
	for _, r := range []reading{
		{"A1 A2 A4", "", "!not one straight ship"},
		{"A1 A2; C1 C2 C3", "", "[A1-A2 C1-C3]"},
		{"A1 H H1 V 2", "", "!needs its length"},
		{"A1-A2 destroyer, H1-H3 3", "", "[A1-A2 H1-H3]"},
		{"1 1 2", "", "!line 1"},
		{"", "", "!there is no fleet"},
		{"*w\nww", "size=2x2 fleet=1 legend=w*", "[]"},
	} {
		var berths []string
		layout, err := notation.ReadLayout(strings.NewReader(r.text), r.settings())
		if err == nil {
			for _, ship := range layout.Listed {
				berths = append(berths, ship.Berth.String())
			}
		}
		r.check(t, []string{fmt.Sprint(berths)}, err)
	}
}

func TestPlainTextsHaveNoNotes(t *testing.T) {
	for _, text := range []string{
		"E5 miss, E6 hit",
		"E5 miss\nE6 hit\nE7 hit",
		"rules: salvo\nA1 m, A2 m\nB1 m, B2 m",
		"#1 fan\n# E5 miss\nE6 hit",
		"cell,result,grade\nE5,miss,a\nE6,hit,b",
	} {
		if notes := read(t, text).Notes; notes != nil {
			t.Errorf("%q has the notes %v", text, notes)
		}
	}
}
