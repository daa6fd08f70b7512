package notation_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

// A reading is a text, flags as "key=value" with spaces between them, and what
// it must read as: its drawn rows and shots, or "!" and a part of the refusal.
type reading struct{ text, flags, want string }

func (r reading) settings() notation.Settings {
	settings := notation.Settings{}
	for flag := range strings.FieldsSeq(r.flags) {
		key, value, _ := strings.Cut(flag, "=")
		settings[key] = strings.TrimPrefix(settings[key]+"\n"+value, "\n")
	}
	return settings
}

func (r reading) check(t *testing.T, got []string, err error) {
	t.Helper()
	reason, refused := strings.CutPrefix(r.want, "!")
	if refused && (err == nil || !strings.Contains(told(err), reason)) || !refused && (err != nil || strings.Join(got, ", ") != r.want) {
		t.Errorf("%q %s: got %q, %v %v; want %s", r.text, r.flags, got, err, notation.Choices(err), r.want)
	}
}

func checkRecords(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		var got []string
		record, err := notation.Read(strings.NewReader(r.text), r.settings())
		if err == nil {
			if record.Board != nil {
				got = append(got, strings.Join(record.Board.Rows(record.Rules), "/"))
			}
			for _, move := range record.Moves {
				got = append(got, move.String())
			}
			_, err = record.Position()
		}
		r.check(t, got, err)
	}
}

func TestEveryCellHasItsOwnAnswer(t *testing.T) {
	const own = "!has no answer of its own"
	checkRecords(t, []reading{
		{"E5 H5 J5 miss", "", own},
		{"E5 and H5 miss", "", own},
		{"> E5 hit\n< A1 miss", "", "!line 2: shots marked > and <"},
		{"→ E5 hit\n← A1 miss", "", "!line 2: shots marked → and ←"},
		{"🔵 E5 miss\n🔴 A1 miss", "", "!both sides'"},
		{"🔵 E5 miss\n🔴 A1 hit\n🔵 A2 miss", "", "E5 miss, A1 hit, A2 miss"},
		{"* A1 hit\n* A2 hit *", "announce=sunk legend=*=sunk", "A1 hit, A2 sunk"},
		{"E5, H2 miss", "", own},
		{"e-5 h-5 j-5 miss", "", own},
		{"5E 5H 5J miss", "", own},
		{"5 5 8 5 miss", "", "!"},
		{"B2 H3 C4 miss", "size=6x6", own},
		{"E-5 hit A-2", "", "!A2 has no answer"},
		{"E1² miss", "", "!line 1"},
		{"E5-E7 miss", "", own},
		{"E5-7 hit", "", "!"},
		{"E5,2 hit", "", "!"},
		{"A1 miss\nE5 hit H5", "", "!H5 has no answer"},
		{"Г3 М5 К1 мимо", "size=12x12", own},
		{"A1 B2 C3 D4 E5: 2 hits", "rules=salvo", "!only tells a volley's number of hits"},
		{"Salvo 1: A1, B2, C3 - one hit", "rules=salvo", "!only tells a volley's number of hits"},
		{"volley,cells,hits\n1,A1 B2 C3,2", "rules=salvo", "!only tells a volley's number of hits"},
		{"Misses: A1 B2\nE5 hit", "", "!line 1"},
		{"I fired at C3 and then it turned out a hit\nE5 hit", "", "!line 1"},
		{"Ann: E5 miss\nBob: A1 hit", "", "!line 1"},
		{"E5 hit s", "", "!a sinking or a ship"},
		{"E5 hit, not sunk", "", "!no ship"},
		{"E5 h H5 m J5 m", "", "E5 hit, H5 miss, J5 miss"},
		{"E5 hit E6 sunk 2 A1 miss", "", "E5 hit, E6 sunk destroyer, A1 miss"},
		{"1. E5 miss 2. E6 hit 3 E7 destroyer sunk", "", "E5 miss, E6 hit, E7 sunk destroyer"},
		{"E5 hit and E6 it's a miss", "", "E5 hit, E6 miss"},
		{`[((5, 5), "hit"), ((5, 6), "miss")]`, "", "E5 hit, E6 miss"},
		{`[["E5","hit"],["E6","miss"]]`, "", "E5 hit, E6 miss"},
		{"[(E5 hit), E6 miss, (E4 hit)]", "", "E5 hit, E6 miss, E4 hit"},
		{"A1 = miss :(\nA2 = hit :)", "", "A1 miss, A2 hit"},
		{"Log of shots, in order\nB1 miss, H1 hit, I2 miss", "", "B1 miss, H1 hit, I2 miss"},
		{"miss E5\n2. Hit: E6\nsunk destroyer at E7", "", "E5 miss, E6 hit, E7 sunk destroyer"},
		{"miss E5, hit E6, sunk E7 (destroyer)", "", "E5 miss, E6 hit, E7 sunk destroyer"},
		{"Miss: A1, B2", "", "!B2 has no answer"},
		{"hit E5 sunk, hit E6", "announce=sunk", "!line 1"},
		{"hit E5 sunk E6 hit", "announce=sunk", "!line 1"},
		{"miss 5 5, hit E6", "", "!line 1"},
		{"hit E2-4", "", "!line 1"},
		{"[1] 3-I miss", "", own},
		{"Turn 1: E5 miss, H1 hit, A1 miss\nTurn 2: A2 miss, A3 miss", "", "E5 miss, H1 hit, A1 miss, A2 miss, A3 miss"},
		{"Class 5A, room B2\nGame 1, Ann\nE5, miss", "", "E5 miss"},
		{"Version 2 of my bot\nE5 miss", "", "E5 miss"},
		{"fleet L4 and T4\nE5 miss", "", "!line 1: fleet"},
		{"5-5 hit\n- 5 6 miss", "", "E5 hit, E6 miss"},
	})
}

// Lines of words at random must be refused, or give each cell the answers after
// it, or those before it if the line starts with one.
func TestNoCellOrAnswerIsDropped(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(2, 0)), map[bool]int{}
	answers := map[string]game.Result{"miss": game.Miss, "m": game.Miss, "hit": game.Hit, "h": game.Hit, "sunk": game.Sunk, "kill": game.Sunk}
	others := []string{"miss", "m", "hit", "h", "sunk", "kill", "miss", "hit", "2", "5", "and", "sub", "turn"}
	for range 20_000 {
		var text string
		var cells []game.Cell
		said := [][]game.Result{nil} // before each cell, and after the last
		style := pick(random, []string{"%c%d", "%c%d", "%c-%d", "%[2]d%[1]c"})
		for i := range 2 + random.IntN(5) {
			word := pick(random, others)
			if cell := game.At(pick(random, []int{0, 4, 7}), 1+3*random.IntN(3)); random.IntN(3) == 0 || i == 0 && random.IntN(3) > 0 {
				word, cells, said = fmt.Sprintf(style, 'A'+cell.Row(), cell.Column()+1), append(cells, cell), append(said, nil)
			} else if result, ok := answers[word]; ok {
				said[len(cells)] = append(said[len(cells)], result)
			}
			text += word + pick(random, []string{" ", " ", ", ", "; ", ": "})
		}
		record, err := notation.Read(strings.NewReader(text+"\nJ10 miss"), notation.Settings{"announce": "sunk"})
		// Two numbers, or a letter and a number, may make a cell of their own by chance.
		if err != nil || len(record.Moves) > len(cells)+1 || len(cells) == 0 {
			continue
		}
		answerFirst := said[0] != nil
		if accepted[answerFirst]++; !answerFirst {
			said = append(said[1:], nil)
		}
		right := len(record.Moves) == len(cells)+1 && said[len(cells)] == nil
		for i, cell := range cells {
			right = right && said[i] != nil && record.Moves[i].Shot == game.Shot{Cell: cell, Answer: game.Answer{Result: slices.Max(said[i])}} &&
				(slices.Min(said[i]) == game.Miss) == (slices.Max(said[i]) == game.Miss)
		}
		if !right {
			t.Fatalf("%q reads as %v", text, record.Moves)
		}
	}
	if accepted[false] < 1000 || accepted[true] < 100 {
		t.Errorf("few lines were accepted, by whether the answer is first: %v", accepted)
	}
}

func TestTypedLinesGoOnFromARecord(t *testing.T) {
	for _, r := range []struct{ record, line, want string }{
		{"", "e5 m, f6 *", "E5 miss, F6 hit"},
		{"", "г3 м", "Г3 miss"},
		{"2 1 miss", "b3 m", "2,3 miss"},
		{"A1 miss", "г3 м", "!mix alphabets"},
		{"", "h", "B2 hit"},
		{"Г3 м", "sunk cruiser", "Б2 sunk cruiser"},
		{"", "hit at E5", "E5 hit"},
		{"", "h 5 miss", "H5 miss"},
		{"", "3 4 miss", "3,4 miss"},
		{"rules: hackerrank", "sunk b2-b3", "B2 sunk B2-B3"},
		{"", "sunk", "!which ship was sunk"},
		{"", "my game", "!does not start with a cell"},
		{"", "size: 8x8", "!a header cannot"},
	} {
		var got []string
		typed, err := read(t, r.record).ReadShots(r.line, "*=hit", game.At(1, 1))
		if err == nil {
			for _, move := range typed.Moves {
				got = append(got, typed.Letters.Shot(move.Shot))
			}
		} else if strings.HasPrefix(err.Error(), "line") {
			t.Errorf("%q has no line number: %v", r.line, err)
		}
		reading{text: r.line, want: r.want}.check(t, got, err)
	}
	for line, want := range map[string]string{"a2 B-1, 3,4": "[B1 A2 C4]", "a1 b": `!"b" is no cell`, "a11": "!off the 10x10 board"} {
		cells, err := read(t, "letters: columns").ReadCells(line)
		reading{text: line, want: want}.check(t, []string{fmt.Sprintf("%v", cells)}, err)
	}
}

func TestAnswers(t *testing.T) {
	checkRecords(t, []reading{
		{"B2 Miss\nC3 Touched\nC4 Kill", "announce=sunk", "B2 miss, C3 hit, C4 sunk"},
		{"B2 à l'eau\nC3 touché\nC4 touché-coulé", "announce=sunk", "B2 miss, C3 hit, C4 sunk"},
		{"B2 agua\nC3 tocado\nC4 tocado y hundido", "announce=sunk", "B2 miss, C3 hit, C4 sunk"},
		{"C3 touche\u0301\nC4 killed the Destroyer (2)", "", "C3 hit, C4 sunk destroyer"},
		{"B2 💦\nC3 💥\nC4 ☠️", "announce=sunk", "B2 miss, C3 hit, C4 sunk"},
		{"B2 ⚪️\nC3 X", "legend=⚪️=miss,x=hit", "B2 miss, C3 hit"},
		{"B2 x", "legend=~.xX", "!not an answer"},
		{"B2 x", "", "!not an answer"},
		{"B2 hit\nB3 sunk\nB2 sunk", "announce=sunk", "B2 hit, B3 sunk, B2 sunk"},
		{"B2 hit\nB3 sunk destroyer\nB2 sunk cruiser", "", "!B2 is now"},
		{"B2 hit\nE5 hit\nE6 sunk\nB2 sunk", "announce=sunk", "!B2 is now"},
		{"##o.x.....\nA1 sunk", "rules=line", "##o.x....., A1 sunk"},
		{"##o.x.....\nA5 sunk", "rules=line", "!is drawn as 'x'"},
	})
}
