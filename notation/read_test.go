package notation_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/battleship/notation"
)

func read(t *testing.T, text string) *notation.Record {
	t.Helper()
	record, err := notation.Read(strings.NewReader(text), nil)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return record
}

// clean returns a record's clean form, with its cells named in the usual way.
func clean(record *notation.Record) string {
	record.Letters = notation.Letters{}
	return record.String()
}

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestMessyRecordsReadAsClean(t *testing.T) {
	const shots = "E5 miss\nC10 hit\nD10 sunk destroyer\n"
	const russian = "rules: russian\nГ3 мимо\nК10 ранен\nИ10 убит\n"
	for want, texts := range map[string][]string{
		"rules: classic\n\n" + shots: {
			shots,
			"e5 MISS\nc10 Hit\nD10 SUNK DESTROYER",
			"e-5 m\nC 10 h\nd-10 s destroyer",
			"5 5 MISSED\n3 10 HIT\n4 10 SANK destroyer",
			"5,5,m\n3,10,h\n4,10,s,d",
			"5E m\n10C h\n10 D s 2",
			"E5,miss\nC10,hit\nD10,sunk,destroyer",
			"E5: Miss.\nC10: Hit!\nD10: Hit and sunk. Destroyer.",
			"E5 - miss\nC10 -> hit\nD10 → you sank my destroyer",
			"E5m\nC10h\nD10 destroyer sunk",
			"1. E5 miss\n2) C10 hit\n3 D10 sunk dest",
			"1.E5 miss\n2: 3 10 hit\n3. 4 10 sank destroyer",
			"Turn 1: E5 miss\nMove 2 - C10 hit\nshot 3, D10 sunk destroyer",
			"- E5 miss\n* C10 hit\n• D10 sunk (destroyer)",
			"E5\tmiss\t\nC10\thit\t\nD10\tsunk\tdestroyer",
			"E5;miss;\nC10;hit;\n;;\nD10;sunk;destroyer",
			"E5 miss; C10 hit; D10 sunk destroyer",
			"5 5 m, 3 10 h, 4 10 s destroyer",
			"E5,m,,,,,,,,,,\nC10,h,,,,,,,,,,\nD10,s,destroyer,,,,,,,,,",
			"cell,result,ship\nE5,miss,\nC10,hit,-\n,,\nD10,sunk,destroyer",
			"Shot,Result\nE5,miss\nC10,hit\nD10,sunk,destroyer",
			"Turn;Shot;Outcome\n1;E5;miss\n2;C10;hit\n3;D10;sunk destroyer",
			"#,cell,result\n1,E5,miss\n2,C10,hit\n3,D10,sunk destroyer",
			"result,ship,cell,notes\nmiss,,E5,\"hit, I hoped\"\nhit,,C10,\nsunk,destroyer,D10,yes",
			"col,row,result\n5,5,miss\n10,3,hit\n10,4,sunk destroyer",
			"row,column,result\n5,E,miss\n3,J,hit\n4,J,sunk destroyer",
			"x y answer\n5 5 miss\n3 10 hit\n4 10 sunk destroyer",
			"sep=;\n\"cell\";\"result\"\n\"E5\";\"miss\"\n\"C10\";\"hit\"\n\"D10\";\"sunk destroyer\"",
			"| # | Cell | Result |\n|---|---|---|\n| 1 | E5 | miss |\n| 2 | C10 | hit |\n| 3 | D10 | sunk destroyer |",
			"Sunday's game\n\n" + shots,
			"Game 3: Ann vs Bob,,\n2025-01-05\n=====\n" + shots,
			"Rules of engagement\n" + shots,
			"Hit list for tonight\n-----\n" + shots,
			"##########\n# odd\n#\n# E6 hit\n##########\n" + shots + "#\n// the end",
			"E5 miss # a hit, I hoped\nC10 hit // at last\nD10 sunk destroyer",
			"\ufeffE5\u00a0miss\r\n\r\nC10\u202fhit\r\n\u200bD10 sunk\u00a0destroyer\r\n\x1a",
			"Ｅ５　ｍｉｓｓ\rC10 hit\rD10 sunk destroyer",
			"version: 1\nRULES = Classic # the judge's\n" + shots,
			"letters: columns\nE5 miss\nJ3 hit\n4 10 sunk destroyer",
			encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), shots),
			encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), shots),
			encode(t, charmap.Windows1252, "# Partie für Jörg\n"+shots),
		},
		"rules: classic\n\nA1 sunk aircraft carrier\nA2 sunk submarine\nA3 sunk battleship\n": {
			"A1 sunk carrier\nA2 sunk sub\nA3 sunk battle ship",
			"A1 sunk Aircraft-Carrier\nA2 s s\nA3 sank the battleship",
			"1 1 SANK aircraft carrier 1 2 SANK submarine 1 3 SANK battleship",
		},
		"rules: hasbro\n\nE5 hit patrol boat\nE6 hit carrier\n": {
			"rules: hasbro\nE5: Hit. Patrol Boat.\nE6: Hit. Carrier.",
			"rules,hasbro,\nE5,hit,patrol\nE6,hit,5",
			"rules hasbro\nE5 h boat\nE6 h c",
		},
		"rules: russian\n\nC4 miss\nJ10 hit\nJ9 sunk\n": {
			russian,
			"rules: russian\nг-3 Мимо\nк 10 попал\nи10 убит двухпалубный",
			"rules: russian\nletters: rows\nВ4 мимо\nК10 ранен\nК9 убит",
			"rules: russian\nC4 Wasser\nJ10 Treffer\nJ9 Treffer, versenkt!",
			"fleet: 4;3;3;2;2;2;1;1;1;1\ntouch: none\nannounce: sunk\nturn: again\nC4 m\nJ10 h\nJ9 s",
			"fleet,\"4,3,3,2,2,2,1,1,1,1\"\nrules,german\nturn,again\nC4,m\nJ10,h\nJ9,s",
			encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), russian),
		},
		"rules: classic\n\n": {"", "\n \n", "# nothing yet", "cell,result", "My game\nrules: classic", ",,,\n,,,"},
	} {
		for _, text := range texts {
			record, err := notation.Read(strings.NewReader(text), nil)
			if err != nil {
				t.Errorf("%q: %v", text, err)
			} else if got := clean(record); got != want {
				t.Errorf("%q reads as %q, want %q", text, got, want)
			}
		}
	}
}

// told returns an error's text and then its choices, as "--key value".
func told(err error) string {
	text := err.Error()
	for _, choice := range notation.Choices(err) {
		text += " --" + choice.Key + " " + choice.Value
	}
	return text
}

// refusal is a text, the line that is wrong with it, and part of the reason.
type refusal struct {
	text   string
	line   int
	reason string
}

func (r refusal) check(t *testing.T, err error) {
	t.Helper()
	var at *notation.Error
	if !errors.As(err, &at) || at.Line != r.line || !strings.Contains(told(err), r.reason) {
		t.Errorf("%q: got %v, want line %d and %q", r.text, err, r.line, r.reason)
	}
}

func TestRefusedRecords(t *testing.T) {
	for _, r := range []refusal{
		{"E5 mis\nE6 miss", 1, `"mis" is not an answer`},
		{"5 5 mis\nE6 miss", 1, "not an answer"},
		{"E miss\nE6 miss", 1, "does not start with a cell"},
		{"EE5 hit\nE6 miss", 1, "does not start with a cell"},
		{"1. 5 miss\nE6 miss", 1, "does not start with a cell"},
		{"E5\nE6 miss", 1, "no answer"},
		{"E5 miss\nwhatever", 2, "does not start with a cell"},
		{"hello world", 1, "does not start with a cell"},
		{"rules: russian\nhello world", 2, "does not start with a cell"},
		{"a a a\nb b b", 1, "does not start with a cell"},
		{strings.Repeat("some prose\n", 6) + "E5 miss", 6, "does not start with a cell"},
		{"\n\nK5 miss", 3, "K5 is off the 10x10 board"},
		{"E11 miss", 1, "off the 10x10 board"},
		{"0 5 miss", 1, "off the 10x10 board"},
		{"-1 5 miss", 1, "negative"},
		{"E99999999999999999999 miss", 1, "off the 10x10 board"},
		{"E5 hit miss", 1, "both miss and hit"},
		{"E5 miss cruiser", 1, "after a miss"},
		{"E5 not hit", 1, "no ship of this fleet"},
		{"E5 sunk", 1, "which ship was sunk"},
		{"rules: hasbro\nE5 hit", 2, "which ship was hit"},
		{"E5 sunk c", 1, "cruiser, aircraft carrier"},
		{"E5 sunk 3", 1, "cruiser, submarine"},
		{"announce: hit\nE5 sunk", 2, "do not tell sinkings"},
		{"В3 мимо\n\nB4 мимо", 3, "mix alphabets: this letter is Latin, and line 1"},
		{"A1 miss\nЕ5 miss", 2, "mix alphabets"},
		{"Й3 мимо", 1, "without Ё and Й"},
		{"rules: rusian", 1, "unknown rules"},
		{"rule: russian\nE5 miss", 1, `unknown header "rule"`},
		{"Board: 8x8\nE5 miss", 1, `unknown header "Board"`},
		{"colour: blue\nE5 miss", 1, "unknown header"},
		{"size: 8x8\nsize: 9x9", 2, `was "8x8" on line 1`},
		{"size: 17x17", 1, "each 1 to 16"},
		{"E5 miss\nrules: russian", 2, "before the first shot"},
		{"version: 2", 1, "reads version 1"},
		{"size: 3x3\nfleet: 3,3,3\ntouch: none", 3, "may not touch"},
		{"player,cell,result\nAnn,E5,miss\nBob,E5,hit", 3, "one side's shots"},
		{"row,col,result\n#REF!,5,miss", 2, "does not start with a cell"},
		{"col,row,result\n5 6 miss", 2, "columns of the heading"},
		{"E5 miss\n....o.....", 2, "before the shots"},
		{"E5 miss\nE6 hit\ne5 hit", 3, `E5 is now "hit", but was "miss" on line 1`},
		{"Г3 ранен\nГ3 мимо", 2, "Г3 is now"},
		{"rules: line\n..o.......\nA3 hit", 3, "is drawn as 'o'"},
		{"E5 miss\nE6 \x1b[J", 2, "not an answer"},
	} {
		record, err := notation.Read(strings.NewReader(r.text), nil)
		if err == nil {
			_, err = record.Position()
		}
		r.check(t, err)
	}
}

func TestWhatIsPassedOverIsNoted(t *testing.T) {
	for text, want := range map[string]string{
		"My game\nE5 miss":                     `line 1: "My game" is taken for a title`,
		"E5: Hit. Cruiser.\nE6: Hit. Cruiser.": `line 1: these rules (announce: type) name no ship on "hit"`,
		"E5 miss | A1 hit\nE6 miss | A2 miss":  "line 1: where a line has two shots",
		"cell,result\nE5,m\ncell,result\nE6,m": "line 3: the heading is repeated",
		"#1 E5 miss":                           `line 1: "#1 E5 miss" is a comment`,
		"rules: line\n..xX......":              "line 2: 'x' and 'X' are both read as hit",
	} {
		if notes := read(t, text).Notes; len(notes) != 1 || !strings.HasPrefix(notes[0].String(), want) {
			t.Errorf("%q: notes %v, want one: %s", text, notes, want)
		}
	}
}

func TestSettingsReplaceHeaderLines(t *testing.T) {
	record, err := notation.Read(strings.NewReader("rules: classic\nsize: 12x12\nA2 miss"), notation.Settings{"rules": "russian", "letters": "columns"})
	if err != nil {
		t.Fatal(err)
	}
	if record.Rules.Rows != 12 || len(record.Rules.Fleet) != 10 || record.Moves[0].Cell.String() != "B1" || len(record.Notes) != 1 {
		t.Errorf("got %s with notes %v", record, record.Notes)
	}
	if _, err := notation.Read(strings.NewReader(""), notation.Settings{"colour": "blue"}); err == nil {
		t.Error("an unknown setting passed")
	}
}

func TestRepeatedShotChangesNothing(t *testing.T) {
	record := read(t, "E5 hit\nE6 sunk destroyer\nA1 miss\nE5 hit\nE6 hit\nE6 sunk destroyer\nA1 miss")
	position, err := record.Position()
	if err != nil || len(position.Shots()) != 3 || len(record.Moves) != 7 {
		t.Errorf("%d moves give %v, %v", len(record.Moves), position, err)
	}
}

// endless is a stream of comments that counts what is taken from it.
type endless struct{ taken int }

func (e *endless) Read(p []byte) (int, error) {
	e.taken += len(p)
	return copy(p, strings.Repeat("#", len(p))), nil
}

func TestSizeLimit(t *testing.T) {
	var stream endless
	if _, err := notation.Read(&stream, nil); !errors.Is(err, notation.ErrTooLong) || stream.taken > notation.MaxSize+1 {
		t.Errorf("took %d bytes: %v", stream.taken, err)
	}
	if got := len(read(t, strings.Repeat("E5 miss\n", notation.MaxSize/8)).Moves); got != notation.MaxSize/8 {
		t.Errorf("a text of the largest size has %d moves", got)
	}
}
