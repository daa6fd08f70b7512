package routes

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/battleship/internal/board"
)

// change is an action and then its cells, or its value after a colon.
func change(before sheetReply, text string) object {
	action, value, _ := strings.Cut(text, ": ")
	words := strings.Fields(action)
	request := object{"history": before.History}
	switch action {
	case "afloat":
		request["afloat"], _ = strconv.Atoi(value)
	case "prior", "record":
		request[action] = value
	case "rules":
		request["action"], request["rules"] = action, object{"preset": value}
	default:
		request["action"], request["cells"], request["answer"], request["text"] = words[0], words[1:], value, value
	}
	return request
}

// edited makes the changes as the page does, each on the history that the last one gave.
func edited(t *testing.T, record, changes string) sheetReply {
	t.Helper()
	reply := post[sheetReply](t, new(board.Table), "sheet", object{"record": record})
	for text := range strings.SplitSeq(changes, "; ") {
		if text != "" {
			reply = post[sheetReply](t, new(board.Table), "sheet", change(reply, text))
		}
	}
	return reply
}

func TestCorrections(t *testing.T) {
	const sunk = "E5 hit\nA1 miss\nE6 sunk destroyer"
	const cruiser = "C3 hit\nC4 hit\nC5 sunk cruiser\nH8 miss\nJ1 miss"
	const submarine = "rules: salvo\nA8 hit submarine, J1 miss, H9 miss, F1 miss, D1 miss"
	const fiveAndFour = "fire A1 A3 A5 A7 A9; fire C1 C3 C5 C7"
	for _, c := range []struct {
		name, text, changes string
		ending, mend        string
	}{
		{"later shots stay", "A1 miss\nB2 miss\nC3 miss", "tap B2; answer: hit", "\nA1 miss\nB2 hit\nC3 miss\n", ""},
		{"a second tap cycles", "", "tap E5; tap E5; tap E6; cycle: sunk", "\nE5 hit\nE6 sunk destroyer\n", ""},
		{"a moved shot keeps its place", "A1 hit\nB2 miss", "tap A1; move J9", "\nJ9 hit\nB2 miss\n", ""},
		{"a removed shot takes its repeats", "A1 miss\nB2 miss\nA1 miss", "remove", "\n\nB2 miss\n", ""},
		{"the same answer changes nothing", "A1 miss\nA1 miss", "answer: miss", "\nA1 miss\nA1 miss\n", ""},
		{"the later shot is named", sunk, "tap E5; answer: miss", "\nE5 miss\nA1 miss\nE6 sunk destroyer\n", "E5 E6"},
		{"the later shot is mended", sunk, "tap E5; answer: miss; tap E6; answer: hit", "\nE5 miss\nA1 miss\nE6 hit\n", ""},
		{"the earlier shot is mended", sunk, "tap E5; move J1; move E7", "\nE7 hit\nA1 miss\nE6 sunk destroyer\n", ""},
		{"a drawn mark changes", "rules: line\nox........", "tap A1; answer: hit", "\nxx........\n\n", ""},
		{"a drawn mark moves and goes", "rules: line\no.o.......", "tap A1; move A10; tap A3; remove", "\n.........o\n\n", ""},
		{"a drawn ship sinks mark by mark", "rules: line\nxx........", "tap A1; answer: sunk; tap A2; cycle: sunk", "\n##........\n\n", ""},
		{"a drawn game ends", "rules: line\n##o.x.o...", "tap A4; tap A6", "\nA4 hit\nA6 sunk\n", ""},
		{"a volley is fired together", "rules: salvo", "fire A1 B2 C3; tap B2; answer: hit carrier; fire D4 E5", "\nA1 miss, B2 hit carrier, C3 miss\nD4 miss, E5 miss\n", ""},
		{"a volley is called in any order", "rules: salvo", "fire E5 E6 H1; tap E6; answer: hit patrol boat; tap E5; answer: sunk patrol boat", "\nE6 hit patrol boat, H1 miss, E5 sunk patrol boat\n", ""},
		{"a volley stays one", "rules: salvo\nA1 miss, B2 miss, C3 miss\nD4 miss, E5 miss", "tap B2; move J1; tap C3; remove", "\nA1 miss, J1 miss\nD4 miss, E5 miss\n", ""},
		{"a removal blames only the shot that needed it", cruiser, "tap C4; remove", "C5 sunk cruiser\nH8 miss\nJ1 miss\n", "C5"},
		{"a shot that is merely chosen is not blamed", cruiser, "tap C4; remove; tap J1", "J1 miss\n", "C5"},
		{"a guess fills a volley", submarine, "fire A7 A9 B8 H2 J5", "\nA7 miss, A9 miss, B8 hit submarine, H2 miss, J5 miss\n", ""},
		{"a guess gives way to an answer", submarine, "fire A7 A9 B8 H2 J5; tap A7; answer: hit submarine", "\nA7 hit submarine, A9 miss, B8 miss, H2 miss, J5 miss\n", ""},
		{"a guess makes way for an answer", submarine, "fire A7 A9 B8 H2 J5; tap B8; answer: miss", "\nA7 miss, A9 hit submarine, B8 miss, H2 miss, J5 miss\n", ""},
		{"a guess is never blamed", submarine, "fire A7 A9 B8 H2 J5; tap J5; answer: hit carrier; tap A8; answer: hit carrier", "\nA7 miss, A9 miss, B8 miss, H2 miss, J5 hit carrier\n", "A8 J5"},
		{"a sinking may be answered first", "rules: salvo", "fire E5 E6 E7 H1; tap E5; answer: sunk submarine", "\nE6 hit submarine, E7 hit submarine, H1 miss, E5 sunk submarine\n", ""},
		{"the next volley settles the misses", submarine, "fire A7 A9 B8 H2 J5; tap B8; answer: hit submarine; fire G1 J2 J3 J4 J6; tap A7; answer: hit submarine", "J6 miss\n", "A7 B8"},
		{"the first cell of a volley is as any other", "rules: salvo", "tap A1; tap B2; fire; tap A1", "\nA1 miss, B2 miss\n", ""},
		{"and so is the last", "rules: salvo\nA1 miss, B2 miss", "tap B2", "\nA1 miss, B2 miss\n", ""},
		{"a forgotten cell joins its volley", "rules: salvo", fiveAndFour + "; tap C9; fire", "\nC1 miss, C3 miss, C5 miss, C7 miss, C9 miss\n", ""},
		{"unless one ship is afloat", "rules: salvo", fiveAndFour + "; afloat: 1; tap C9; fire", "C7 miss\nC9 miss\n", ""},
		{"or the volley has no room", "rules: salvo", fiveAndFour + "; fire E1 E3", "C7 miss\nE1 miss, E3 miss\n", ""},
		{"each wreck is offered in turn", "rules: hackerrank\nA1 hit", "tap A2; cycle: sunk; cycle: sunk", "\nA2 sunk A1-A2\n", ""},
		{"a wreck is named in the record's letters", "rules: hackerrank\nГ3 ранен", "tap Г4; answer: sunk Г3-Г4", "\nГ4 sunk Г3-Г4\n", ""},
		{"a wreck needs its hits", "rules: hackerrank\nA1 hit\nA2 sunk A1-A2", "tap A1; remove", "\nA2 sunk A1-A2\n", "A2"},
		{"undo and redo", "", "tap A1; tap B2; tap C3; tap A1; undo; undo; redo", "\n\nA1 miss\nB2 miss\n", ""},
		{"a new game can be undone", "A1 miss", "new; undo", "\nA1 miss\n", ""},
		{"the same rules keep the shots", sunk, "rules: classic", "rules: classic\n\n" + sunk + "\n", ""},
		{"other rules keep shots that fit", "A1 miss", "rules: russian", "rules: russian\n\nA1 miss\n", ""},
		{"looking through the presets loses nothing", sunk, "rules: russian; rules: line; rules: classic", sunk + "\n", ""},
		{"and is undone at once", sunk, "rules: russian; rules: line; undo", "rules: classic\n\n" + sunk + "\n", ""},
	} {
		got := edited(t, c.text, c.changes)
		if mend := strings.Join(cmp.Or(got.Conflict, &conflict{}).Mend, " "); !strings.HasSuffix(got.Record, c.ending) || mend != c.mend || (got.Conflict == nil) != (mend == "") {
			t.Errorf("%s: %q with the conflict %+v", c.name, got.Record, got.Conflict)
		}
	}
}

func TestRefusedChanges(t *testing.T) {
	const over = "size: 1x4\nfleet: 2\nA1 hit\nA2 sunk"
	for _, c := range []struct{ record, before, change, reason string }{
		{"", "", "remove", "choose a shot"},
		{"A1 miss\nB2 miss", "", "move A1", "already fired at A1"},
		{"A1 miss", "", "cycle: sunk", `no layout of the fleet fits "sunk" at A1`},
		{"E5 hit\nE6 sunk destroyer", "tap E5; remove", "tap A1", "mend one of them first"},
		{"rules: salvo", "", "fire A1 A1", "A1 is given twice"},
		{"rules: salvo", "", "fire", "pick the cells"},
		{"rules: line\nturn: salvo", "tap A1; tap A2", "tap A3", "at most 2 shots"},
		{"rules: salvo", "afloat: 3", "fire A1 A2 A3 A4 A5", "at most 3 shots"},
		{"rules: salvo", "tap A1; tap A2; tap A3; afloat: 2", "fire", "at most 2 shots"},
		{"rules: salvo", "fire A1 B2 C3", "pick D1 D2 D3 D4", "at most 3 shots, as the last had"},
		{over, "", "tap A4", "game is over"},
		{"turn: salvo\n" + over, "", "tap A4", "game is over"},
		{"rules: hackerrank\nA1 sunk A1", "", "move A2", "not part of that wreck"},
		{"", "tap A1; undo; tap B2", "redo", "nothing to redo"},
		{"", "", "tap", "no action"},
	} {
		wantRefusal(t, new(board.Table), "sheet", change(edited(t, c.record, c.before), c.change), c.reason)
	}
}

func TestOnlyPossibleAnswersAreOffered(t *testing.T) {
	for _, c := range []struct{ name, record, cell, offered string }{
		{"open water", "", "e5", "(miss), hit"},
		{"beside a hit", "E5 hit", "E6", "(miss), hit, sunk destroyer"},
		{"a third in line", "E5 hit\nE6 hit", "E7", "(miss), hit, sunk destroyer, sunk cruiser, sunk submarine"},
		{"walled in", "A2 miss\nB1 miss", "A1", "(miss)"},
		{"the only way on", "A1 hit\nB1 miss", "A2", "(hit), sunk destroyer"},
		{"no contact", "rules: russian\nE5 hit", "F6", "(miss)"},
		{"named hits", "rules: line\nannounce: named\nA1 hit submarine", "A5", "(miss), hit destroyer"},
		{"an earlier shot that a later one needs", "E5 hit\nE6 sunk destroyer", "E5", "miss!, (hit)"},
		{"after a drawing", "rules: line\n##o.......", "A4", "(miss), hit"},
		{"wrecks", "rules: hackerrank\nE5 hit\nE7 hit", "E6", "(miss), hit, sunk E6, sunk E5-E6, sunk E6-E7, sunk E5-E7"},
	} {
		choice := edited(t, c.record, "tap "+c.cell).Choice
		var offered []string
		for _, offer := range choice.Answers {
			if offer.Answer == choice.Answer {
				offer.Answer = "(" + offer.Answer + ")"
			}
			offered = append(offered, offer.Answer+map[bool]string{true: "!"}[offer.Conflicts])
		}
		if got := strings.Join(offered, ", "); got != c.offered {
			t.Errorf("%s: %q, want %q", c.name, got, c.offered)
		}
	}
}

func TestAVolleyIsPickedAndAssumed(t *testing.T) {
	if got := edited(t, "rules: salvo", "tap A1; tap B2; tap C3; tap B2"); strings.Join(got.Picked, " ") != "A1 C3" || got.At > 0 || got.Joins > 0 {
		t.Errorf("picked %q and fired %v", got.Picked, got.Shots)
	}
	got := edited(t, "rules: salvo", "fire A1 B2 C3; tap B2; answer: miss; tap D4")
	if !got.Shots[0].Assumed || got.Shots[1].Assumed || got.Joins != 1 || got.Volley != 3 {
		t.Errorf("the shots are %+v, and a volley of %d joins %d", got.Shots, got.Volley, got.Joins)
	}
}

func TestOtherRulesKeepTheGuessesAndTheShipsAfloat(t *testing.T) {
	request := change(edited(t, "rules: salvo", "fire A1 B2; afloat: 3"), "rules: salvo")
	request["rules"] = object{"preset": "salvo", "touch": "none"}
	if got := post[sheetReply](t, new(board.Table), "sheet", request); got.At != 2 || !got.Shots[1].Assumed || got.Afloat != 3 {
		t.Errorf("the shots are %+v, with %d afloat", got.Shots, got.Afloat)
	}
}

func TestTheSettingsAreKeptWithTheGame(t *testing.T) {
	const set = "fire A1 B2; afloat: 2; prior: human"
	for changes, want := range map[string]string{
		set + "; choose A1": "human 2", set + "; rules: salvo": "human 2", set + "; record: rules: salvo\nA1 miss, B2 miss": "human 2",
		set + "; new": "human 5", set + "; new; undo": "human 2", set + "; undo": "default 2",
	} {
		if got := edited(t, "rules: salvo", changes); got.Prior+" "+strconv.Itoa(got.Volley) != want {
			t.Errorf("%s: the prior is %s and a volley has %d shots, want %s", changes, got.Prior, got.Volley, want)
		}
	}
	if got := edited(t, "E5 hit\nE6 sunk destroyer", "rules: russian"); got.At != 0 || len(got.Notes) != 1 || !got.Undo || got.Redo {
		t.Errorf("shots that do not fit are dropped with the notes %q", got.Notes)
	}
}

func TestAHeaderChangesOnlyItsOwnRules(t *testing.T) {
	drawn := "size: 8x8\n##......\n" + strings.Repeat("........\n", 7)
	for text, want := range map[string]string{"A1 miss": "gamepigeon-8", drawn: "gamepigeon-8", "rules: german\nA1 miss": "german", "size: 9x9": ""} {
		if got := edited(t, "rules: gamepigeon-8", "open: "+text).Rules; got["preset"] != want || got["touch"] != "none" {
			t.Errorf("%q is read under %v, want %q", text, got, want)
		}
	}
}

func TestADrawnBoardKeepsItsLetters(t *testing.T) {
	if got := edited(t, "size: 2x4\nfleet: 2\n  А Б В Г\n1 o . . .\n2 . . . .", "tap А1"); got.Columns[3] != "Г" {
		t.Errorf("the columns are %q", got.Columns)
	}
}

func TestADoubtfulBoardIsPointedOut(t *testing.T) {
	got := post[sheetReply](t, new(board.Table), "open", object{"text": "xx........", "rules": object{"preset": "line"}})
	if len(got.Notes) != 1 || !strings.Contains(got.Notes[0], "A1-A2 are taken to be afloat") || strings.Contains(got.Notes[0], "--") {
		t.Errorf("the notes are %q", got.Notes)
	}
}

func TestASheetNeedsNoHistory(t *testing.T) {
	request := object{"record": "A1 miss\nB2 miss\nC3 miss", "at": 2, "chosen": "A1", "action": "answer", "answer": "hit"}
	if got := post[sheetReply](t, new(board.Table), "sheet", request); !strings.HasSuffix(got.Record, "\nA1 hit\nB2 miss\n") {
		t.Errorf("the record is %q", got.Record)
	}
}

func TestASheetsHistoryWithoutAVersionOpens(t *testing.T) {
	const history = `{"states": [{"record": "rules: salvo\n\nA1 miss, B2 miss\n", "chosen": "A1", "picked": ["C3"]}, {"record": "rules: classic\n\n"}], "at": 1}`
	got := post[sheetReply](t, new(board.Table), "sheet", `{"action": "undo", "history": `+history+`}`)
	if got.At != 2 || got.Choice.Cell != "A1" || got.Picked[0] != "C3" || got.Prior != "default" || got.Undo || !got.Redo {
		t.Errorf("it opens as %+v", got)
	}
}

func TestAHistoryLosesItsOldestStatesFirst(t *testing.T) {
	reply := edited(t, "A1 miss", "")
	for range historyBytes / len(reply.History.States[0]) {
		reply.History.States, reply.History.At = append(reply.History.States, reply.History.States[0]), reply.History.At+1
	}
	reply = post[sheetReply](t, new(board.Table), "sheet", change(reply, "tap B2"))
	text, _ := json.Marshal(reply.History.States)
	if size, back := len(text)-len(reply.History.States), post[sheetReply](t, new(board.Table), "sheet", change(reply, "undo")); size > historyBytes+1 || size < historyBytes/2 || back.At != 1 {
		t.Errorf("the history has %d bytes, and undo leaves %d shots", size, back.At)
	}
}

// Whatever is done to a sheet, its history gives it back, undo returns to the one
// before, and an answer that was only assumed is never blamed.
func TestAnySheetCanBeKeptAndOpenedAgain(t *testing.T) {
	starts := []string{
		"size: 3x4\nfleet: a 2, b 3\nannounce: named",
		"size: 3x4\nfleet: 1,2\ntouch: none\nannounce: sunk\n#o..\n....\n..x.",
		"size: 3x4\nfleet: 1,2,2\nturn: salvo",
		"size: 3x4\nfleet: 1,2,3\nturn: salvo\nannounce: reveal",
		"size: 2x3\nfleet: 2\n  А Б В\n1 o . .\n2 . . .",
		"size: 2x3\nfleet: 2\norigin: 0\nalphabet: XYZ\nX0 miss",
		"size: 2x3\nfleet: 2\n[1,1] miss",
	}
	table, random := new(board.Table), rand.New(rand.NewPCG(1, 0))
	for _, start := range slices.Repeat(starts, 4) {
		sheet := edited(t, start, "")
		for range 25 {
			cell := sheet.Cells[random.IntN(len(sheet.Rows))][random.IntN(len(sheet.Columns))].Name
			changes := []string{"tap " + cell, "tap " + cell, "tap " + cell, "fire", "cycle: sunk", "cycle: hit", "move " + cell, "remove"}
			request := change(sheet, changes[random.IntN(len(changes))])
			text, refusal := send(t, table, "sheet", request)
			if refusal.Error != "" {
				continue
			}
			var next sheetReply
			_ = json.Unmarshal(text, &next)
			if again := post[sheetReply](t, table, "sheet", object{"history": next.History}); !reflect.DeepEqual(again, next) {
				t.Fatalf("%+v comes back as %+v", next, again)
			}
			if next.Record != sheet.Record && post[sheetReply](t, table, "sheet", change(next, "undo")).Record != sheet.Record {
				t.Fatalf("undo does not lead from %q to %q", next.Record, sheet.Record)
			}
			for _, shot := range next.Shots {
				if c := next.Conflict; shot.Assumed && c != nil && c.Shot != nil && c.Shot.Cell == shot.Cell {
					t.Fatalf("in %q, %s is blamed", next.Record, shot.Cell)
				}
			}
			sheet = next
		}
	}
}
