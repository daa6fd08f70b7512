package board

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/notation"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

var uniform = Options{Prior: odds.Uniform(), Effort: player.Fast}

func read(t *testing.T, text string) *notation.Record {
	t.Helper()
	record, err := notation.Read(strings.NewReader(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestImpossibleRecordsGetTheirLineAndReason(t *testing.T) {
	const russian = "rules: russian\n"
	for _, test := range []struct {
		text   string
		line   int
		reason string
	}{
		{"J1 hit\nJ2 miss\nI1 miss\nA1 miss", 3, `J1 is walled in, with no room for the shortest ship. After the shots before it, the answer can only be "hit" or "sunk destroyer"`},
		{"J1 hit\nJ2 miss\nI1 miss\nJ1 miss", 3, "walled in"},
		{"C3 hit\nC4 sunk cruiser", 2, "the cruiser is 3 cells long, but the line of hits through C4 is only 2 long"},
		{"A1 hit\nA2 sunk destroyer\nC1 hit\nC2 sunk destroyer", 4, "the destroyer is already sunk"},
		{"A1 hit\nA2 sunk destroyer\nA3 sunk cruiser", 3, "no ship that the shot at A3 could have sunk"},
		{"A1 hit\nB1 miss\nA2 hit\nB2 miss\nA3 miss", 5, "would be hit all over, but it is not reported sunk"},
		{"rules: hasbro\nA1 hit carrier\nJ9 hit carrier", 3, "the carrier was hit at A1, and cannot reach J9"},
		{"rules: hasbro\nA1 hit patrol\nA2 hit patrol", 3, "so it would sink"},
		{russian + "Г3 ранен\nД4 ранен", 3, "Г3 and Д4 would be two ships that touch at a corner"},
		{russian + "C3 sunk\nC4 hit", 3, "C4 touches the ship sunk at C3"},
		{russian + "A1 h\nA2 h\nA4 h\nA5 h\nA3 h", 5, "no room without touching"},
		{russian + "A1 s\nA3 s\nA5 s\nA7 s\nA9 s", 6, "A9 is one too many: the fleet has 4 of length 1"},
		{"rules: hackerrank\nA1 hit\nA3 sunk A1-A3", 3, "A2 has not been hit"},
		{"rules: hackerrank\nA1 hit\nA2 sunk A1-A2\nA3 sunk A2-A3", 4, "A2 is part of the wreck A1-A2"},
		{"rules: hackerrank\nA1 sunk A1\nA2 sunk A2\nC3 sunk C3", 4, "no ship of length 1 is afloat"},
		{"touch: corners\nA1 hit\nA2 hit\nB1 hit", 4, "the hits bend at A1"},
		{"rules: line\nA3 miss\nA6 miss\nA9 miss", 4, "no room left for the submarine"},
		{"rules: line\nA6 miss\nA8 miss\nA9 miss", 4, "would have to touch"},
		{"rules: line\nA1 h\nA2 s\nA4 h\nA5 h\nA6 s\nA9 h", 7, "every ship is already sunk"},
		{"rules: line\n\n.oxo......", 3, "A3 is walled in"},
		{"rules: line\n####......", 2, "A1-A4 has length 4, and the fleet has no such ship"},
		{"rules: line\n##x.......", 2, "touches a hit"},
		{"rules: line\nxxxx......", 2, "too long for one ship"},
		{"size: 3x5\nfleet: 2,3\ntouch: none\n##...\n.....\n...##", 6, "C4-C5 is one too many"},
		{"size: 3x5\nfleet: 2,3\n##...\n.....\n...##", 5, "C4-C5 is one too many"},
		{"size: 3x3\nfleet: 2\nx..\n...\n..x", 5, "cannot cover every hit"},
		{"size: 3x5\nfleet: 3,3,3,1\ntouch: corners\nA1 miss", 0, "does not fit on the 3x5 board unless ships touch"},
	} {
		_, err := Analyze(t.Context(), read(t, test.text), uniform)
		at := &notation.Error{}
		errors.As(err, &at)
		if !errors.Is(err, game.ErrImpossible) || at.Line != test.line || !strings.Contains(err.Error(), test.reason) {
			t.Errorf("%q: got %v, want line %d and %q", test.text, err, test.line, test.reason)
		}
	}
}

// allLayouts lays a fleet in every way, twins in every order.
func allLayouts(rules game.Rules, laid game.Layout) []game.Layout {
	if len(laid) == len(rules.Fleet) {
		return []game.Layout{slices.Clone(laid)}
	}
	var all []game.Layout
	for _, berth := range rules.Berths(rules.Fleet[len(laid)].Length) {
		if !berth.Zone(rules.Touch).Meets(laid.Cells()) {
			all = append(all, allLayouts(rules, append(laid, berth))...)
		}
	}
	return all
}

func newReferee(t *testing.T, rules game.Rules, layout game.Layout) *game.Referee {
	t.Helper()
	referee, err := game.NewReferee(rules, layout)
	if err != nil {
		t.Fatal(err)
	}
	return referee
}

// truthful returns how many of a record's first answers the layout gives.
func truthful(t *testing.T, record *notation.Record, layout game.Layout) int {
	t.Helper()
	referee := newReferee(t, record.Rules, layout)
	for i, move := range record.Moves {
		if referee.Fire(move.Cell) != move.Answer {
			return i
		}
	}
	return len(record.Moves)
}

// eachGame visits random games under every touch and announce rule, most with a
// false answer in them. A move's line is its number.
func eachGame(t *testing.T, visit func(record *notation.Record, hidden game.Layout, all []game.Layout)) {
	t.Helper()
	random := rand.New(rand.NewPCG(4, 0))
	for variant := range 15 {
		rules := read(t, "size: 3x5\nfleet: a 2, b 2, c 3").Rules
		rules.Touch, rules.Announce = game.Touch(variant%3), game.Announce(variant/3)
		all := allLayouts(rules, nil)
		for range 40 {
			hidden, cells := all[random.IntN(len(all))], rules.Cells().List()
			referee, record := newReferee(t, rules, hidden), &notation.Record{Rules: rules}
			for i, k := range random.Perm(len(cells))[:1+random.IntN(len(cells))] {
				answer := referee.Fire(cells[k])
				if random.IntN(16) == 0 {
					answer = game.Answer{}
				} else if random.IntN(16) == 0 {
					answers := conceivable(rules, rules.Cells(), cells[k])
					answer = answers[random.IntN(len(answers))]
				}
				record.Moves = append(record.Moves, notation.Move{Shot: game.Shot{Cell: cells[k], Answer: answer}, Line: i + 1})
			}
			visit(record, hidden, all)
		}
	}
}

func TestFirstImpossibleLineAgreesWithEnumeration(t *testing.T) {
	eachGame(t, func(record *notation.Record, _ game.Layout, all []game.Layout) {
		possible := 0
		for _, layout := range all {
			possible = max(possible, truthful(t, record, layout))
		}
		_, err := Check(t.Context(), record)
		at := &notation.Error{Line: len(record.Moves) + 1}
		if errors.As(err, &at); at.Line != possible+1 || (err == nil) != (possible == len(record.Moves)) {
			t.Fatalf("%s\nis possible up to line %d, but: %v", record, possible, err)
		}
	})
}

func TestFirstFalseAnswerAgreesWithEnumeration(t *testing.T) {
	eachGame(t, func(record *notation.Record, hidden game.Layout, all []game.Layout) {
		honest := 0
		for _, layout := range all {
			if layout.Cells() == hidden.Cells() {
				honest = max(honest, truthful(t, record, layout))
			}
		}
		s, err := Scan(&notation.Layout{Rules: record.Rules, Ships: hidden.Cells()}, record)
		if err != nil {
			t.Fatal(err)
		}
		if honest == len(record.Moves) && s.Result != Smash ||
			honest < len(record.Moves) && (s.Result != Fault || s.Lie.Line != honest+1 || s.Lie.Truth == s.Lie.Answer) {
			t.Fatalf("%s\nis true of %v up to line %d, but: %s", record, hidden, honest, s.Reason)
		}
	})
}

func TestCellsShownAsSunkAreSunkInEveryLayout(t *testing.T) {
	shown := 0
	eachGame(t, func(record *notation.Record, _ game.Layout, all []game.Layout) {
		a, err := Odds(t.Context(), record, uniform)
		if errors.Is(err, game.ErrImpossible) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		shown += strings.Count(strings.Join(a.Board, ""), "#")
		for _, layout := range all {
			if truthful(t, record, layout) < len(record.Moves) {
				continue
			}
			for _, berth := range layout {
				drawnSunk := slices.ContainsFunc(berth.Cells().List(), func(c game.Cell) bool { return a.Board[c.Row()][c.Column()] == '#' })
				if drawnSunk && berth.Cells().Meets(a.Position.Untried()) {
					t.Fatalf("%s\nis drawn %q, but %v fits", record, a.Board, layout)
				}
			}
		}
	})
	if shown == 0 {
		t.Error("no cell was ever shown as sunk")
	}
}

func TestBoardShowsWhatSank(t *testing.T) {
	for text, want := range map[string]string{
		"A1 hit\nA2 sunk destroyer":                  "##........",
		"A1 hit\nA3 hit\nA2 sunk destroyer":          "x#x.......",
		"announce: hit\nA1 hit\nA2 hit\nA3 miss":     "xxo.......",
		"rules: line\nA5 hit\nA1 hit\nA2 sunk\nA9 m": "##..x...o.",
	} {
		a, err := Odds(t.Context(), read(t, text), uniform)
		if err != nil {
			t.Fatal(err)
		}
		if a.Board[0] != want || a.Best != nil {
			t.Errorf("%q: first row %s, want %s; best %v before it is chosen", text, a.Board[0], want, a.Best)
		}
	}
}

func TestBestIsLikeliestAllowsForTies(t *testing.T) {
	a, err := Analyze(t.Context(), read(t, "size: 1x4\nfleet: 2"), uniform)
	if err != nil {
		t.Fatal(err)
	}
	for column, want := range []bool{false, true, true, false} {
		if a.Best = (&Cell{Cell: game.At(0, column)}); a.BestIsLikeliest() != want {
			t.Errorf("%v: want %v", a.Best, want)
		}
	}
}

func TestReviewOfAGameWorkedOut(t *testing.T) {
	// The ship has four berths, and then three, two and two.
	record := read(t, "size: 1x5\nfleet: 2\nA1 miss\nA1 miss\nA4 hit\nA5 sunk\nA2 miss")
	report, err := Review(t.Context(), record, uniform)
	if err != nil {
		t.Fatal(err)
	}
	want := [][2]float64{{1. / 4, 2. / 4}, {0, 2. / 3}, {2. / 3, 2. / 3}, {1. / 2, 1. / 2}}
	if !slices.EqualFunc(report.Shots, want, func(j Judgement, w [2]float64) bool {
		return math.Abs(j.Chance-w[0])+math.Abs(j.BestChance-w[1]) < 1e-12
	}) || !report.Shots[1].Repeat || !report.Finished || report.Worst[0] != 2 {
		t.Errorf("got %+v", report)
	}
	luck := report.Luck
	if luck.Hits != 2 || math.Abs(luck.Extra-7./12)+math.Abs(luck.Forgone-11./12)+math.Abs(luck.Deviation-math.Sqrt(3./16+2./9+1./4)) > 1e-12 {
		t.Errorf("got %+v", luck)
	}
}

// Over every layout, a player's luck has mean 0 and the variance that it states.
func TestLuckIsFair(t *testing.T) {
	for _, turn := range []string{"alternate", "salvo"} {
		rules := read(t, "size: 2x4\nfleet: 2,3\nturn: "+turn).Rules
		var sum, squares, stated float64
		for _, layout := range allLayouts(rules, nil) {
			referee, record := newReferee(t, rules, layout), &notation.Record{Rules: rules}
			for i, c := range rules.Cells().List() {
				record.Moves = append(record.Moves, notation.Move{Shot: game.Shot{Cell: c, Answer: referee.Fire(c)}, Volley: 1 + i/3})
			}
			report, err := Review(t.Context(), record, uniform)
			if err != nil {
				t.Fatal(err)
			}
			luck := report.Luck
			sum, squares, stated = sum+luck.Extra, squares+luck.Extra*luck.Extra, stated+luck.Deviation*luck.Deviation
		}
		if math.Abs(sum) > 1e-9 || math.Abs(squares-stated) > 1e-9 || stated == 0 {
			t.Errorf("%s: luck sums to %g, its squares to %g, and its stated variances to %g", turn, sum, squares, stated)
		}
	}
}

func TestVolleyIsJudgedByWhatWasKnownWhenCalled(t *testing.T) {
	// The ship has four berths. Known one by one, the answers would make A2 certain.
	record := read(t, "size: 1x5\nfleet: 2\nturn: salvo\nA1 hit, A2 sunk, A1 hit")
	report, err := Review(t.Context(), record, uniform)
	if err != nil {
		t.Fatal(err)
	}
	want := [][2]float64{{0.25, 0.5}, {0.5, 0.5}, {0, 0.5}}
	if !slices.EqualFunc(report.Shots, want, func(j Judgement, w [2]float64) bool {
		return j.Volley == 1 && j.Fleets == "4" && j.Chance == w[0] && j.BestChance == w[1]
	}) {
		t.Errorf("got %+v", report.Shots)
	}
}

func TestCancelledWorkIsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	record := read(t, "E5 miss\nF6 hit")
	_, analyzed := Analyze(ctx, record, uniform)
	_, reviewed := Review(ctx, record, uniform)
	if !errors.Is(analyzed, context.Canceled) || !errors.Is(reviewed, context.Canceled) {
		t.Errorf("got %v and %v", analyzed, reviewed)
	}
}

func TestACountedCertainHitIsTheBestShot(t *testing.T) {
	text, err := os.ReadFile("../../testdata/crowded-late.txt")
	if err != nil {
		t.Fatal(err)
	}
	a, err := Analyze(t.Context(), read(t, string(text)), uniform)
	if err != nil {
		t.Fatal(err)
	}
	if a.Shots[0].Probability != 1 || slices.ContainsFunc(a.Shots, func(c Chance) bool { return c.Probability == 0 }) {
		t.Errorf("the shots are %v", a.Shots)
	}
}
