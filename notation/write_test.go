package notation_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"example.com/battleship/game"
	"example.com/battleship/notation"
)

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

// randomRules returns valid rules, with ships' names that are hard to read back.
func randomRules(random *rand.Rand) game.Rules {
	pieces := []string{"a", "B", "hit", "sunk", "miss", "the", "2", "x", "L4", "E5", "лодка", "Ａ", "e\u0301", "🚢\ufe0f", "\xff", "\n", "\t", " ", " ", ", ", "#", "//"}
	pieces = append(pieces, strings.Split(`+-;:|"'[]()\=`, "")...)
	for {
		size := pick(random, [][2]int{{1, 16}, {16, 1}, {16, 16}, {5, 9}, {9, 3}, {10, 10}})
		rules := game.Rules{Rows: size[0], Columns: size[1], Announce: game.Announce(random.IntN(5)), Turn: game.Turn(random.IntN(3))}
		for range 1 + random.IntN(3) {
			ship := game.Ship{Length: 1 + random.IntN(3)}
			for range 1 + random.IntN(4) {
				ship.Name += pick(random, pieces)
			}
			rules.Fleet = append(rules.Fleet, ship)
		}
		if rules.Validate() == nil {
			return rules
		}
	}
}

func TestWrittenRecordsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		want := &notation.Record{Rules: randomRules(random), Letters: pick(random, []notation.Letters{{}, {Numbers: true}, {Cyrillic: true}, {Alphabet: "HMSTBCDEFGIJKLNO"}})}
		want.Letters.Columns, want.Letters.FromZero = random.IntN(2) == 0 && !want.Letters.Numbers, random.IntN(2) == 0
		cells := want.Rules.Cells().List()
		if random.IntN(2) == 0 {
			var sets [4]game.Cells
			for _, c := range cells {
				i := random.IntN(len(sets))
				sets[i] = sets[i].With(c)
			}
			want.Board = &notation.Board{Misses: sets[1], Hits: sets[2], Sunk: sets[3]}
		}
		for i := range random.IntN(7) {
			shot := game.Shot{Cell: pick(random, cells)}
			if random.IntN(2) == 0 {
				ship := pick(random, want.Rules.Fleet)
				berth := pick(random, want.Rules.Berths(ship.Length))
				shot = game.Shot{Cell: pick(random, berth.Cells().List()), Answer: want.Rules.Announce.AnswerAt(ship, berth, random.IntN(2) == 0)}
			}
			want.Moves = append(want.Moves, notation.Move{Shot: shot})
			if want.Rules.Turn == game.TurnSalvo {
				want.Moves[i].Volley = max(1, want.Moves[max(0, i-1)].Volley+random.IntN(2))
			}
		}
		got, err := notation.Read(strings.NewReader(want.String()), nil)
		// Volleys of any size read back, though with a note where one grows.
		noted := func(n notation.Note) bool { return !strings.HasPrefix(n.Text, "volley ") }
		if err != nil || !sameGame(got, want) || got.Letters != want.Letters || slices.ContainsFunc(got.Notes, noted) || len(got.Volleys()) != len(want.Volleys()) {
			t.Fatalf("%q reads as %q: %v", want, got, err)
		}
	}
}

func sameGame(a, b *notation.Record) bool {
	return a.Rules.Equal(b.Rules) && (a.Board == nil) == (b.Board == nil) &&
		(a.Board == nil || slices.Equal(a.Board.Rows(a.Rules), b.Board.Rows(b.Rules))) &&
		slices.EqualFunc(a.Moves, b.Moves, func(x, y notation.Move) bool { return x.Shot == y.Shot })
}

func TestVersion1StaysReadable(t *testing.T) {
	text, err := os.ReadFile("testdata/version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	record := read(t, string(text))
	if record.String() != string(text) || record.Moves[1].String() != "C2 sunk patrol boat" || record.Board.Misses.Len() != 2 {
		t.Errorf("it reads as %s", record)
	}
}

var fuzzSeeds = []string{
	"rules: hasbro\n1. E5: Hit. Carrier.\n5 6 m; e-7 h sub",
	"Game\ncol,row,result,ship\n5,E,sunk,\"destroyer\"",
	"size: 2x3\nfleet: a 2, 1\nletters: columns\n АБВ\n1 #.o\n2 .x.\nБ2 ранен",
	"size: 2x2\nfleet: 1\nlegend: *=hit\n| |1|2|\n|-|-|-|\n|A|*| |\n|B|-|m|",
	`[{"cell":"B2","hit":true},{"cell":[1,2]}]`,
	"miss E5, hit at E6\nsub A1 H 3",
	"rules: line\n0,1,1,1,0,1,1,0,0,0",
	"n,game,x,y,hit,sunk\n1,a,2,3,1,destroyer\n2,,3,3,0,",
	"# rules: line\n> 1 1 0\n> 1 4 0\n> 1 5\n< HIT\n< 1 2\n< WINNER 1",
	"size: 2x2\nfleet: 1\nsea = [[1, 0],\n [null, 0]];",
	"origin: 0\nalphabet: ABCDEFGHJK\ncruiser A0-A2, K3 K4\n1 1 0",
	"rules: salvo\nVolley 1: A1 m, B2 h carrier\n\nC3 m",
	"size: 2x3\nfleet: [\"A;\" 2]\n  Α Β Γ\n1 . . o\n2 . x .\nα1 sunk A;",
	"rules: hackerrank\n1. F6 h 2. F7 sunk F6-F7, 1,1 sunk 1,1",
	"announce: reveal\ncell,result,wreck\nA2,sunk,\"A1,A2\"",
	"size: 2x3\nfleet: tug 2\nannounce: named\nlegend: T=initial\n01 TT.\n02 ..o",
	"  x y hit\n0 2 2 True",
	"\xff\xfeE\x005\x00 \x00m\x00",
}

// checkPrintable fails if a user's text could reach a terminal as an escape code.
func checkPrintable(t *testing.T, text string) {
	t.Helper()
	if strings.ContainsFunc(text, unicode.IsControl) {
		t.Errorf("control character in %q", text)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		record, err := notation.Read(strings.NewReader(text), nil)
		if err != nil {
			checkPrintable(t, err.Error())
			if strings.Contains(err.Error(), " --") && !strings.Contains(text, "-") {
				t.Errorf("a flag is named in: %v", err)
			}
			return
		}
		for _, note := range record.Notes {
			checkPrintable(t, note.Text)
		}
		if _, err := record.Position(); err != nil && !strings.Contains(err.Error(), "is now") {
			t.Errorf("the reader let through: %v", err)
		}
		again, err := notation.Read(strings.NewReader(record.String()), nil)
		if err != nil || !sameGame(record, again) {
			t.Errorf("%q reads back as %q: %v", record, again, err)
		}
	})
}

func FuzzReadLayout(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		layout, err := notation.ReadLayout(strings.NewReader(text), nil)
		if err != nil {
			checkPrintable(t, err.Error())
		} else if _, err := game.Scan(layout.Rules, layout.Ships); err != nil && !errors.Is(err, game.ErrTangled) {
			t.Errorf("the reader let through: %v", err)
		}
	})
}
