package routes

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/internal/board"
	"example.com/battleship/notation"
)

// markup is a name that would run or show as an image if it were taken for HTML.
const markup = "<img src=x onerror=alert(1)>"

// resultsFile returns a results file with its games in reverse. Whoever moves first
// in a game wins it.
func resultsFile(t testing.TB, games int) string {
	t.Helper()
	text := fmt.Sprintf(`{"format":"battleship-results","version":1,`+
		`"rules":{"size":"1x4","fleet":"2","touch":"any","announce":"sunk","turn":"alternate"},`+
		`"players":["hunter",%q],"games":%d,"seed":"1","timeout":"5s","shard":{"index":1,"count":1}}`+"\n", "cmd:"+markup, games)
	for number := games; number > 0; number-- {
		text += resultLine(number, 1-number%2, number%2)
	}
	return text
}

func resultLine(number, first, second int) string {
	return fmt.Sprintf(`{"game":%d,"winner":0,"sides":[`+
		`{"player":%d,"fleet":"A1-A2","shots":"A2 A3 A4","nanoseconds":1000000},`+
		`{"player":%d,"fleet":"A3-A4","shots":"A4 A2","nanoseconds":1000000}]}`+"\n", number, first, second)
}

func TestResultsAreListedByNumber(t *testing.T) {
	s, file := new(board.Table), resultsFile(t, 120)
	got := post[resultsReply](t, s, "file?from=4", "\ufeff"+file)
	if got.Total != 120 || !got.More || len(got.Games) != pageSize || got.Games[0].Number != 4 || got.Games[pageSize-1].Number != 3+pageSize {
		t.Fatalf("got %+v, want a page from game 4 of 120", got)
	}
	side := got.Games[0].Sides[0]
	if side.Name != "cmd:"+markup || !strings.HasSuffix(side.Record, "A2 miss\nA3 hit\nA4 sunk\n") || *side.Ships[0] != (berth{Row: 0, Column: 2, Length: 2}) {
		t.Errorf("the winner of game 4 is %+v, firing at %+v", side, side.Ships[0])
	}
	damaged := strings.Replace(file, "A2 A3 A4", "A2 A3 A9", 1)
	wantRefusal(t, s, "file", damaged, "line 2")
}

func TestARecordKeepsItsOwnEncoding(t *testing.T) {
	const windows1251 = "\xc33 \xec\xe8\xec\xee\r\n"
	if got := wantRefusal(t, new(board.Table), "file", windows1251, "UTF-8"); !slices.Contains(got.Choices, notation.Choice{Key: "encoding", Value: "windows-1251"}) || got.Line != 1 {
		t.Errorf("the refusal is %+v", got)
	}
	if got := post[position](t, new(board.Table), "file?encoding=windows-1251", windows1251).Record; !strings.HasSuffix(got, "Г3 miss\n") {
		t.Errorf("the record is %q", got)
	}
}

func TestAFileIsToldOfAsReportDoes(t *testing.T) {
	s, whole := new(board.Table), resultsFile(t, 4)
	lines := strings.SplitAfter(whole, "\n")
	for file, want := range map[string]string{
		whole:                 "",
		whole[:len(whole)-20]: "the last line is cut short, and is left out; 1 of 4 games are missing",
		whole + lines[1]:      "game 4",
	} {
		got := post[resultsReply](t, s, "file", file)
		if notes := strings.Join(got.Notes, "; "); !strings.Contains(notes, want) || (notes == "") != (want == "") || got.Total != len(got.Games) {
			t.Errorf("%d of %d games have the notes %q, want %q", len(got.Games), got.Total, notes, want)
		}
	}
}

func TestALeagueIsListedByPlayer(t *testing.T) {
	s := new(board.Table)
	file := `{"format":"battleship-results","version":1,"rules":{"size":"1x4","fleet":"2","touch":"any","announce":"sunk","turn":"alternate"},` +
		`"players":["cmd:python3 /srv/class/north/bot.py","cmd:python3 /srv/class/south/bot.py","Group 1/A=hunter"],` +
		`"games":2,"seed":"1","timeout":"5s","shard":{"index":1,"count":1}}` + "\n"
	for i, pair := range [][2]int{{0, 1}, {1, 0}, {0, 2}, {2, 0}, {1, 2}, {2, 1}} {
		file += resultLine(i+1, pair[0], pair[1])
	}
	got := post[resultsReply](t, s, "file?player=1&from=2", file)
	if strings.Join(got.Players, ", ") != "python3 north/bot.py, python3 south/bot.py, Group 1/A" || len(got.Games) != 3 || got.Games[1].Number != 5 || got.More {
		t.Errorf("got %+v", got)
	}
}

func TestAGameThatBothForfeitedHasNoWinner(t *testing.T) {
	const side = `{"player":%d,"fleet":"","shots":"","nanoseconds":1,"verdict":{"cause":"%s","detail":"so it went"}}`
	file := strings.SplitAfter(resultsFile(t, 2), "\n")
	both := fmt.Sprintf(`{"game":1,"winner":0,"sides":[`+side+`,`+side+"]}\n", 0, "crash", 1, "timeout")
	got := post[resultsReply](t, new(board.Table), "file", file[0]+file[1]+both).Games
	if sides := got[0].Sides; got[0].Winner != nil || sides[0].Forfeit != "crash" || sides[1].Forfeit != "timeout" || sides[1].Detail != "so it went" {
		t.Errorf("it is listed as %+v", got[0])
	}
	if got[1].Winner == nil || *got[1].Winner != 0 {
		t.Errorf("a game that was won is listed as %+v", got[1])
	}
}

func TestEachKindOfFileIsTaken(t *testing.T) {
	lines, err := os.ReadFile("../../../notation/testdata/input/record.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	if got := post[position](t, new(board.Table), "file?from=0&player=", string(lines)); got.Kind != "record" || got.At != 2 {
		t.Errorf("JSON Lines open as %+v", got)
	}
	if got := post[memoryReply](t, new(board.Table), "file", learnedText(t, "A1", "A2")); got.Kind != "memory" || got.Games != 2 || got.Rules["preset"] != "line" {
		t.Errorf("a memory file opens as %+v", got)
	}
	for _, size := range []int{10, 3 << 20} {
		wantRefusal(t, new(board.Table), "file", "\xff\xd8\xff\xe0\x00\x10JFIF\x00"+strings.Repeat("\x9c", size), "not a record")
	}
}

func TestATablesSideCanBePicked(t *testing.T) {
	const table = "player,cell,result\nAnn,E5,miss\nBob,E5,hit\nAnn,A1,miss\n"
	refusal := wantRefusal(t, new(board.Table), "open", object{"text": table}, "player")
	if !slices.Contains(refusal.Choices, notation.Choice{Key: "where", Value: "player=Bob"}) {
		t.Fatalf("the choices are %+v", refusal.Choices)
	}
	pasted := post[position](t, new(board.Table), "open", object{"text": table, "settings": object{"where": "player=Bob"}})
	if opened := post[position](t, new(board.Table), "file?where=player%3DAnn", table); pasted.At != 1 || opened.At != 2 {
		t.Errorf("Bob has %v, and Ann %v", pasted.Shots, opened.Shots)
	}
}
