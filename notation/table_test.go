package notation_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/battleship/notation"
)

func TestTables(t *testing.T) {
	const two, sides = "B2 miss, C3 hit", "n,board,cell,result\n1,theirs,B2,miss\n2,mine,C4,hit\n3,theirs,C3,hit\n4,mine,C5,miss"
	checkRecords(t, []reading{
		{sides, "", `!column "board" has "theirs", "mine"`},
		{sides, "where=Board=THEIRS", two},
		{sides, "where=board=ours", `!which has "theirs", "mine"`},
		{sides, "where=side=mine", `!no column "side"`},
		{strings.ReplaceAll(sides, "board", "whose"), "", `!column "whose"`},
		{strings.ReplaceAll(sides, ",", " "), "", `!column "board"`},
		{"GameID;Player;Cell;Result\n1;a;A1;hit\n2;a;B2;miss\n;b;E5;miss\n;a;C3;hit", "where=gameid=2 where=player=a", two},
		{"GameID;Player;Cell;Result\n1;a;A1;hit\n2;a;B2;miss\n;b;E5;miss", "where=gameid=2", `!column "Player"`},
		{"trial,cell,result\n1,B2,miss\n1,C3,hit\n2,E5,miss\n2,A6,hit", "", `!column "trial" has "1", "2"`},
		{"trial,cell,result\n1,B2,miss\n1,C3,hit\n2,E5,miss\n2,A6,hit", "where=trial=*", two + ", E5 miss, A6 hit"},
		{"col,cell,result\nred,B2,miss\nblue,C3,hit\nred,E5,miss\nblue,A6,hit", "", `!column "col"`},
		{"p,cell,result\nAnn,B2,miss\nBob,C3,hit\nAnn,E5,miss\nBob,A6,hit", "", `!column "p"`},
		{"name,cell,result\nAnn,B2,miss\nBob,C3,hit\nAnn,A1,hit", "", `!column "name"`},
		{"turn,cell,result\nAnn,B2,miss\nBob,C3,hit\nAnn,E5,hit", "", `!column "turn"`},
		{"id,cell,result\n1,B2,miss\n2,C3,hit\n3,E5,hit\n1,A1,miss", "", `!column "id"`},
		{"z,cell,result\nme,B2,miss\nyou,C3,hit\nme,A1,hit", "", `!column "z"`},
		{"Number,Letter,Result\n2,B,miss\n3,C,hit", "", two},
		{"turn,cell,result\n1,B2,miss\n2,C3,hit\n1,E5,miss", "", `!--where turn=1`},
		{"2. B2 miss\n1. C3 hit", "turn=salvo", "!move 1 comes after move 2"},
		{"1,B2,miss\n1,C3,hit\n2,E5,miss", "", "!move 1 has a second shot"},
		{"1. E5 miss A1 hit\n2. E6 miss A2 miss", "", "!move 1 has a second shot"},
		{"1. C3 hit, B2 miss\n2. A1 miss", "turn=again", "C3 hit, B2 miss, A1 miss"},
		{"1. B2 miss\n1. C3 hit", "", two},
		{"my shot,my result,their shot,their result\nB2,miss,C3,hit", "", "!one side's shots"},
		{"Ann,Bob\nB2 miss,C3 hit", "", "!one side's shots"},
		{"B2 miss", "where=game=1", "!no heading"},
		{"Id,Square,ShotOutcome\n12,B2,MISS\n13,C3,HIT", "", two},
		{"Id Square ShotOutcome\n12 B2 MISS\n13 C3 HIT", "", two},
		{"wynik;czas;pole\npudło;12:01;B2\ntrafiony;12:02;C3", "", two},
		{"col1,col2\nB2,miss\nC3,hit", "", two},
		{"i,j,res\n2,2,miss\n3,3,hit", "", two},
		{"a,b,z,res\n1,2,2,miss\n2,3,3,hit", "", `!none of the columns "a"`},
		{"cell,what\nB2,foo", "", "!B2 has no answer"},
		{"cell,result\nB2,0\nC3,1", "", `!column "result"`},
		{"cell,result\nB2,miss\nxx,hit", "", `!line 3: column "cell"`},
		{"x,y,hit\n2,2,false\n3,3,TRUE", "", two},
		{"Cell,Hit?\nB2,❌\nC3,✅", "", two},
		{"Cell,Hit?\nB2,x\nC3,✓", "", two},
		{"Cell,Hit?\nB2,no\nC3,x", "", two},
		{"cell,result,sunk\nC3,hit,❌", "announce=sunk", "C3 hit"},
		{"cell,hit\nB2,?", "", `!"?" could be yes or no`},
		{"cell,result,sunk_size\nC3,hit,\nC4,hit,2", "", "C3 hit, C4 sunk destroyer"},
		{"\"cell (col,row)\",result\n\"3,7\",miss", "", "!puts the column before the row"},
		{"\"cell (col,row)\",result\nC7,miss", "", "!puts the column before the row"},
		{"\"cell (row,col)\",result\n\"3,7\",miss", "", "C7 miss"},
		{"Me\tOpponent\nE5 miss\tA1 hit\nF6 hit\tB7 miss", "", "!has another shot"},
		{"cell,result,sunk (y/n)\nC3,hit,\nC4,hit,y", "announce=sunk", "C3 hit, C4 sunk"},
		{"cell,result,Did it sink?\nC3,hit,n\nC4,hit,y", "announce=sunk", "C3 hit, C4 sunk"},
		{"cell,result,ships sunk\nC3,hit,\nC4,hit,1", "announce=sunk", `!column "ships sunk" says "1"`},
		{"cell,result,ships sunk\nB2,miss,0\nC3,hit,0", "", two},
		{"cell,result,sunk\nB2,miss,--\nC3,hit,--", "", two},
		{"cell,result,sunk\nB2,miss,✗\nC3,hit,✗", "", two},
		{"cell,result,note\nB2,miss,dead end\nC3,hit,sank it", "", `!column "note" says`},
		{"cell,result,mode\nB2,miss,kill\nC3,hit,kill", "", two},
		{"cell,Ann result,Bob result\nB2,miss,\nC3,,hit", "", "!one side's shots"},
		{"Row (Y),Column (X),Result\nA,2,hit\n3,4,miss", "", "A2 hit, C4 miss"},
		{"x_coord,y_coord,result\n1,2,hit", "", "A2 hit"},
		{"Column Guess,Row Guess,result\n1,2,hit", "", "B1 hit"},
		{"cell,hit,sunk,ship\nC3,1,0,\nC4,1,1,destroyer", "", "C3 hit, C4 sunk destroyer"},
		{"cell,result,sunk\nC3,hit,\nC4,hit,destroyer", "", "C3 hit, C4 sunk destroyer"},
		{"cell,result,notes\nC3,hit,\nC4,hit,sunk destroyer", "", `!column "notes" says`},
		{"cell,result,best,mode,chance\nB2,miss,E5,hunt,0.2\nC3,hit,E5,hunt,0.2", "", two},
		{"cell,result,colour\nB2,miss,white\nC3,hit,red\nC4,hit,red\nA1,miss,white", "", two + ", C4 hit, A1 miss"},
		{"cell,result,strategy\nB2,miss,hunt\nC3,hit,target", "", two},
		{"cell result time\nB2 hit and sunk 10:02", "announce=sunk", `!column "time" says`},
		{"  x y hit/miss ship\n1 2 2 miss\n2 3 3 hit", "", two},
		{"x,y,res,ship\n1,2,2,miss,", "", `!column "ship" has another shot or answer`},
		{"Name,Ann\nrules: classic\nB2, miss\nC3, hit", "", two},
		{"cell,Ann,Bob\nB2,miss,\nC3,,hit", "", "!one side's shots"},
		{"n,shot\n1,B2 miss\n2,C3 hit\n3,", "", two},
		{"  cell result\n0   B2   miss\n1   C3    hit", "", two},
		{"row,col,result\n1,2,2,miss\n2,3,3,hit", "", two},
		{"row,col,result\n1,2,2,miss\n3,3,hit", "", "!a number too many"},
		{"z,cell,result\nMe,B2,miss\nYou,C3,hit", "", `!column "z"`},
		{" | row | col | res | who\n1 | 2 | 2 | miss | Ann\n2 | 3 | 3 | hit | Ann", "", two},
		{" | row | col | result | ship\n1 | 2 | 2 | miss | \n2 | 3 | 3 | hit | ", "", two},
		{"   row  col result\n0    2    2   miss\n1    3    3    hit", "", two},
		{"   x  y    hit\n0  2  2  False\n1  3  3   True", "", two},
		{"  result cell\n7   miss   B2\n12   hit   C3", "", two},
		{"  x y hit sunk\n2 2 0 0\n3 3 1 0", "", two},
		{" x  y result\n10  2 sunk destroyer", "", "J2 sunk destroyer"},
		{"result,cell\nmiss,B2\nC3 hit", "", two},
		{"Move Answer\nB 2 miss\nC 3 hit", "", two},
		{",x,y,result\n0,2.0,2.0,miss\n1,3.0,3.0,hit", "", two},
		{"cell,result,note\nB2,miss,\"first\nof many\"\nC3,hit,", "", two},
		{"shot,position,result\n#1,\"(2, 2)\",miss\n#2,\"(3, 3)\",hit", "", "!a comment or a row"},
		{"cell,result\nB2,miss\ncell,result\nC3 hit", "", two},
		{"row,col,result\n2,,miss", "", "!does not start with a cell"},
	})
}

func TestShotsAsJSON(t *testing.T) {
	const two = "B2 miss, C3 hit"
	const sides = `{"by":"Ann","cell":"B2","result":"miss"}` + "\n" + `{"by":"Bob","cell":"C3","result":"hit"}`
	checkRecords(t, []reading{
		{`{"cell": "B2", "result": "miss"}` + "\n# a comment\n" + `{"result": "hit", "cell": "C3", "note": "a \"b\",\nc"}`, "", two},
		{"rules: classic\n[\n {\n  \"y\": 3,\n  \"x\": 2,\n  \"hit\": false\n }\n]", "", "B3 miss"},
		{`[{"shot":[2,2],"hit":true,"sunk":null},{"shot":[2,3],"hit":true,"sunk":"destroyer"}]`, "", "B2 hit, B3 sunk destroyer"},
		{sides, "", `!line 2: column "by" has "Ann", "Bob"`},
		{"```\n" + `{"shots": [{"cell":"B2","result":"miss"},]}` + "\n```", "", "B2 miss"},
		{`[{"cell":"B2","result":"miss"}]` + "\n" + `[{"cell":"C3","result":"hit"}]`, "", `!--where game or side=1`},
		{`{"cell":"B2","result":"hit"}` + "\nsunk", "", "!line 1"},
		{`{"cell":"B2","result":"hit",}`, "", "!not just valid JSON"},
		{"{\n\"version\": 1,\n\"rules\": {\n\"size\": \"10x10\"\n}\n}", "", "!JSON of results or figures"},
		{`{"format":"battleship-results","rules":{"size":"10x10"}}` + "\n" + `{"game":1}`, "", "!JSON of results or figures"},
		{sides, "where=by=bob", "C3 hit"},
		{`{"cell":"B2","result":"miss"}` + "\n\n" + `{"cell":"C3"}`, "", "!line 3: C3 has no answer"},
		{`[{"cell":"B2","result":"miss"}]` + "\nC3 hit", "", "!line 1"},
	})
}

func TestTranscripts(t *testing.T) {
	const laid = "> 1 1 0\n> 3 1 0\n> 5 1 0\n> 7 1 0\n> 1 10 1\n"
	const played = "> 5 5\n< MISSED\n< 2 7\n> 6 6\n< HIT\n< 3 1\n> 6 7\n< SANK destroyer\n"
	const shots = "E5 miss, F6 hit, F7 sunk destroyer"
	checkRecords(t, []reading{
		{laid + played + "< WINNER 0\n# the end of the player's standard error:\n#  | E5 hit", "", shots},
		{played, "origin=0", shots},
		{laid + played + "< 1 1\n> 1 1\n# forfeit, timeout\n< WINNER 1", "", shots},
		{"# forfeit, crash\n< WINNER 1", "", ""},
		{"# rules: size: 3x12; touch: any; announce: type; turn: alternate; fleet: 1\n> 1 1 0\n> 3 12\n< SANK 1-ship", "", "C12 sunk 1-ship"},
		{laid + played, "fleet=2,3", "!laid 5 ships"},
		{laid + played + "< WINNER 0\n" + laid, "", "!one game"},
		{laid + "> 5 5\n> 5 6\n< HIT", "", "!line 7"},
		{"rules: hackerrank\n# < INIT\n# > 0 0:0 1\n# < 10\n# < ----------\n# > 4 4", "", ""},
		{"size: 4x4\nfleet: 2\n# < 4\n# < ----\n# > 3 3\n# < {\"board\": [\"....\"]}", "", ""},
		{played, "announce=reveal", "!shows no wrecks"},
		{"> E5 miss\n> F6 hit", "", "E5 miss, F6 hit"},
	})
}

func TestVolleys(t *testing.T) {
	for text, want := range map[string][]int{
		"A1 miss, B2 miss\nC3 miss":                                  {2, 1},
		"1. A1 m\n1. B2 m\n2. C3 m":                                  {2, 1},
		"volley,shot,cell,result\n1,1,A1,m\n1,2,B2,m\n2,1,C3,m":      {2, 1},
		"Volley 1: A1 m, B2 m,\n  C3 m\nVolley 2: A2 m,\n  B3 m":     {3, 2},
		"Volley 1: A1 m, B2 m\nVolley 2: C3 m, A2 m\nB3 m, B4 m":     {2, 2, 2},
		"A1 m, B2 m,\nC3 m\n\nA2 m, B3 m,\nC4 m":                     {3, 3},
		"1. A1 m, B2 m, C3 m\n1. A2 m, B3 m, C4 m":                   {3, 3},
		"volley,cell,result\n1,A1,m\n,B2,m\n2,C3,m\n,D4,m":           {2, 2},
		"turn,volley,cell,result\n1,1,A1,m\n2,1,B2,m\n3,2,C3,m":      {2, 1},
		"A1 m\nB2 m, C3 m":                                           {1, 2},
		"A1 miss\nB2 miss\n\nC3 miss":                                {2, 1},
		"Volley 1:\nA1 miss\nB2 miss\nVolley 2:\nC3 miss":            {2, 1},
		"Volley 1: A1 m\nVolley 2: B2 m\nVolley 3: C3 m":             {1, 1, 1},
		"volley,cell,result\n1,A1,m\n2,B2,m":                         {1, 1},
		"A1 m\nA2 m\nA3 m\nA4 m\nA5 m\nA6 m\nA7 m":                   {5, 2},
		"1. A1 m\n2. A2 m\n3. A3 m\n4. A4 m\n5. A5 m\n6. A6 m\nA7 m": {5, 2},
	} {
		record := read(t, "rules: salvo\n"+text)
		for _, record := range []*notation.Record{record, read(t, record.String())} {
			if !slices.EqualFunc(record.Volleys(), want, func(v []notation.Move, n int) bool { return len(v) == n }) {
				t.Errorf("%q has the volleys %v", text, record.Volleys())
			}
		}
	}
}

func TestColumnsThatMayTellSidesApart(t *testing.T) {
	checkRecords(t, []reading{
		{"turn,cell,result\nAnn,E5,miss\nBob,A1,hit", "", `!--where turn=Ann`},
		{"strategy,cell,result\na,E5,miss\nb,A1,hit", "", `!--where strategy=a`},
		{"name,cell,result\nAnn,A1,m\nBob,A2,m\nCid,A3,m\nAnn,A4,m\nBob,A5,m", "", `!--where name=Ann`},
	})
	if notes := read(t, "name,cell,result\nAnn,E5,miss\nBob,A1,hit").Notes; len(notes) != 1 || notes[0].Text != `column "name", which has "Ann", "Bob", is left out` {
		t.Errorf("the notes are %v", notes)
	}
}

func TestDoubtsAreNoted(t *testing.T) {
	for text, want := range map[string]string{
		"rules: salvo\nA1 m, A2 m\nB1 m, B2 m, B3 m":                    "line 3: volley 2 is taken to have 3 shots",
		"rules: salvo\nA1 m, A2 m, A3 m, A4 m, A5 m, A6 m":              "line 2: volley 1 is taken to have 6 shots",
		"rules: russian\ncell,result,feeling\nC7,hit,fine\nC8,hit,good": `column "feeling", which has "fine", "good", is left out`,
	} {
		if notes := read(t, text).Notes; len(notes) != 1 || !strings.Contains(notes[0].String(), want) {
			t.Errorf("%q has the notes %v", text, notes)
		}
	}
}

func TestAnswersAsCodes(t *testing.T) {
	const text = "cell,result\nE5,0\nA1,1\nA2,-1"
	checkRecords(t, []reading{
		{text, "", "!--legend"},
		{text, "announce=sunk legend=0=miss,1=hit,-1=sunk", "E5 miss, A1 hit, A2 sunk"},
	})
}
