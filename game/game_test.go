package game

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCellsActAsASet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string) (Cells, []Cell) {
			list := rapid.SliceOf(rapid.Map(rapid.Uint8(), func(n uint8) Cell { return Cell(n) })).Draw(t, name)
			var set Cells
			for _, c := range list {
				set = set.With(c)
			}
			slices.Sort(list)
			return set, slices.Compact(list)
		}
		a, inA := draw("a")
		b, inB := draw("b")
		if !slices.Equal(a.List(), inA) || a.Len() != len(inA) || a.Empty() != (len(inA) == 0) || !a.Empty() && a.First() != inA[0] {
			t.Fatalf("%v is listed as %v", inA, a.List())
		}
		for n := range 256 {
			c := Cell(n)
			x, y := slices.Contains(inA, c), slices.Contains(inB, c)
			if a.Has(c) != x || a.Or(b).Has(c) != (x || y) || a.And(b).Has(c) != (x && y) || a.Minus(b).Has(c) != (x && !y) || a.Without(c).Has(c) {
				t.Fatalf("wrong at %s", c)
			}
		}
		if a.Meets(b) == a.And(b).Empty() {
			t.Fatalf("Meets disagrees with And")
		}
	})
}

func TestZonesStopAtTheEdge(t *testing.T) {
	for _, c := range []struct {
		berth Berth
		sizes [3]int
	}{
		{Berth{At(4, 4), 3, false}, [3]int{3, 11, 15}},
		{Berth{At(0, 0), 2, true}, [3]int{2, 5, 6}},
		{Berth{At(15, 14), 2, false}, [3]int{2, 5, 6}},
	} {
		for touch, want := range c.sizes {
			if got := c.berth.Zone(Touch(touch)).Len(); got != want {
				t.Errorf("%s under touch %s: %d cells, want %d", c.berth, Touch(touch), got, want)
			}
		}
	}
}

func TestBerthsAreCountedOnce(t *testing.T) {
	for length, want := range map[int]int{1: 100, 2: 180, 5: 120, 10: 20, 11: 0} {
		if got := len(Classic().Berths(length)); got != want {
			t.Errorf("length %d has %d berths, want %d", length, got, want)
		}
	}
}

func twoShips(touch Touch, announce Announce) Rules {
	return Rules{Rows: 4, Columns: 4, Fleet: []Ship{{"tug", 2}, {"barge", 3}}, Touch: touch, Announce: announce}
}

func TestRefereeAnswersAsTheRulesSay(t *testing.T) {
	for announce, want := range map[Announce]string{
		AnnounceHit:    "miss, hit, hit, hit, miss",
		AnnounceSunk:   "miss, hit, sunk, hit, miss",
		AnnounceType:   "miss, hit, sunk tug, hit, miss",
		AnnounceNamed:  "miss, hit tug, sunk tug, hit tug, miss",
		AnnounceReveal: "miss, hit, sunk A1-A2, hit, miss",
	} {
		referee, err := NewReferee(twoShips(TouchAny, announce), Layout{{At(0, 0), 2, false}, {At(1, 0), 3, true}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range []Cell{At(3, 3), At(0, 0), At(0, 1), At(0, 1), At(3, 3)} {
			got = append(got, referee.Fire(c).String())
		}
		if strings.Join(got, ", ") != want || referee.Defeated() {
			t.Errorf("announce %s: %q, want %q and a ship afloat", announce, got, want)
		}
	}
}

func TestRefereeRefusesIllegalLayouts(t *testing.T) {
	for _, c := range []struct {
		touch Touch
		barge Berth
		want  string
	}{
		{TouchAny, Berth{At(0, 1), 3, true}, "overlaps the tug"},
		{TouchAny, Berth{At(2, 2), 3, false}, "runs off the board"},
		{TouchAny, Berth{At(15, 0), 3, true}, "runs off the board"},
		{TouchAny, Berth{At(2, 0), 2, false}, "has length 2, not 3"},
		{TouchCorners, Berth{At(1, 1), 3, false}, "touches the tug"},
		{TouchNone, Berth{At(1, 2), 3, true}, "touches the tug"},
	} {
		_, err := NewReferee(twoShips(c.touch, AnnounceType), Layout{{At(0, 0), 2, false}, c.barge})
		var fault *LayoutError
		if !errors.As(err, &fault) || fault.Ship != 1 || !strings.HasSuffix(fault.Reason, c.want) {
			t.Errorf("%v: got %v, want %q", c.barge, err, c.want)
		}
	}
}

// The one rule of evidence: a berth stays exactly while a lone ship on it would
// have given the answers to the shots that fell on it.
func TestPositionKeepsTheBerthsThatExplainTheirShots(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := twoShips(TouchAny, Announce(rapid.IntRange(0, int(AnnounceReveal)).Draw(t, "announce")))
		referee, err := NewReferee(rules, Layout{rapid.SampledFrom(rules.Berths(2)).Draw(t, "tug"), rapid.SampledFrom(rules.Berths(3)).Draw(t, "barge")})
		if err != nil {
			return
		}
		position, _ := NewPosition(rules)
		for _, c := range rapid.SliceOfN(rapid.SampledFrom(rules.Cells().List()), 0, 30).Draw(t, "shots") {
			if err := position.Add(Shot{c, referee.Fire(c)}); err != nil {
				t.Fatal(err)
			}
		}
		if position.Finished() != referee.Defeated() {
			t.Fatalf("Finished is %v", position.Finished())
		}
		for i, ship := range rules.Fleet {
			alone := rules
			alone.Fleet = []Ship{ship}
			want := slices.DeleteFunc(rules.Berths(ship.Length), func(b Berth) bool {
				lone, _ := NewReferee(alone, Layout{b})
				return slices.ContainsFunc(position.Shots(), func(s Shot) bool { return b.Cells().Has(s.Cell) && lone.Fire(s.Cell) != s.Answer })
			})
			if got := position.AppendBerths(nil, i); !slices.Equal(got, want) {
				t.Fatalf("the %s may lie on %v, want %v", ship.Name, got, want)
			}
		}
	})
}

func TestPositionRefusesBadShotsAndStaysAsItWas(t *testing.T) {
	position, _ := NewPosition(Classic())
	if err := position.Add(Shot{Cell: At(4, 4)}); err != nil {
		t.Fatal(err)
	}
	for shot, want := range map[Shot]string{
		{At(10, 0), Answer{}}:                              "K1 is off the 10x10 board",
		{At(0, 0), Answer{Result: Sunk, Ship: "canoe"}}:    "not an answer under these rules",
		{At(0, 0), Answer{Result: Sunk}}:                   "not an answer under these rules",
		{At(0, 0), Answer{Result: Hit, Ship: "destroyer"}}: "not an answer under these rules",
		{At(0, 0), Answer{Result: Result(200)}}:            "not an answer under these rules",
		{At(4, 4), Answer{Result: Hit}}:                    `E5 was "miss" before, and is now "hit"`,
	} {
		if err := position.Add(shot); err == nil || !strings.Contains(err.Error(), want) || len(position.Shots()) != 1 {
			t.Errorf("%v: got %v, want %q", shot, err, want)
		}
	}
}

func TestARevealedWreckMustBeAShipOverItsShot(t *testing.T) {
	for text, want := range map[string]string{
		"A2 sunk A1-A2": "",
		"A2 sunk":       "a sinking shows the ship's cells, with A2 among them",
		"A2 sunk B1-B2": "a sinking shows the ship's cells, with A2 among them",
		"A2 sunk A1-A4": "not an answer under these rules",
		"A2 hit tug":    "not an answer under these rules",
	} {
		position, _ := NewPosition(twoShips(TouchAny, AnnounceReveal))
		shot, err := ParseShot(text)
		if err = errors.Join(err, position.Add(shot)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAVagueSinkingStandsForAnyShip(t *testing.T) {
	for announce := AnnounceType; announce <= AnnounceReveal; announce++ {
		vague, _ := NewPosition(twoShips(TouchAny, announce))
		plain, _ := NewPosition(twoShips(TouchAny, AnnounceSunk))
		for column, result := range []Result{Hit, Hit, Sunk, Miss} {
			shot := Shot{At(0, column), Answer{Result: result}}
			if err := errors.Join(vague.AddVague(shot), plain.Add(shot)); err != nil {
				t.Fatal(err)
			}
		}
		for ship := range 2 {
			if got, want := vague.AppendBerths(nil, ship), plain.AppendBerths(nil, ship); !slices.Equal(got, want) {
				t.Errorf("announce %s leaves %v, want %v", announce, got, want)
			}
		}
	}
}

func TestValidateRefusesFleetsWithNoRoom(t *testing.T) {
	for _, change := range [][2]string{{"size", "4x4"}, {"size", "1x16"}, {"fleet", strings.Repeat("10,", 10) + "1"}} {
		rules := Classic()
		if err := errors.Join(rules.Set(change[0], change[1]), rules.Validate()); !errors.Is(err, ErrNoRoom) {
			t.Errorf("%v: got %v", change, err)
		}
	}
}

func TestPresetsAreValidAndNamed(t *testing.T) {
	for _, name := range Presets() {
		rules, err := Preset(name)
		if err := errors.Join(err, rules.Validate()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if got := rules.Name(); got != name && name != "gamepigeon-10" {
			t.Errorf("%s is called %q", name, got)
		}
	}
}

func FuzzSetReadsWhatGetWrites(f *testing.F) {
	for _, seed := range [][2]string{{"size", "8 × 9"}, {"FLEET", "4,3,3"}, {"fleet", "Patrol  Boat 2, эсминец 3"}, {"touch", "None"}, {"size", "0x3"}, {"fleet", "4 3"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, key, value string) {
		rules, again := Classic(), Classic()
		if err := rules.Set(key, value); err != nil && !rules.Equal(Classic()) {
			t.Fatalf("a refused value changed the rules: %v", err)
		}
		for _, key := range Keys() {
			if err := again.Set(key, rules.Get(key)); err != nil {
				t.Fatal(err)
			}
		}
		if !again.Equal(rules) {
			t.Fatalf("%v came back as %v", rules, again)
		}
	})
}
