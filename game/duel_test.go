package game

import (
	"slices"
	"testing"
)

func TestDuelKeepsTheTurns(t *testing.T) {
	fleet := Layout{{Origin: At(0, 0), Length: 2}}
	cells := []Cell{At(0, 0), At(0, 3), At(0, 0), At(0, 1)}
	for turn, want := range map[Turn][]int{TurnAlternate: {1, 0, 1, 0}, TurnAgain: {0, 1, 1, 1}} {
		duel, err := NewDuel(Rules{Rows: 1, Columns: 4, Fleet: []Ship{{"boat", 2}}, Turn: turn}, fleet, fleet)
		if err != nil {
			t.Fatal(err)
		}
		var turns []int
		for _, c := range cells {
			duel.Fire(c)
			turns = append(turns, duel.Turn())
		}
		if !slices.Equal(turns, want) || duel.Over() != (turn == TurnAgain) || len(duel.Shots(1)) != 2 {
			t.Errorf("%s: turns %v, over %v, shots %v", turn, turns, duel.Over(), duel.Shots(1))
		}
	}
}

func TestAVolleyHasAShotForEachShipAfloat(t *testing.T) {
	rules := Rules{Rows: 1, Columns: 5, Fleet: []Ship{{"a", 1}, {"b", 1}, {"c", 1}}, Turn: TurnSalvo}
	fleet := Layout{{Origin: 0, Length: 1}, {Origin: 1, Length: 1}, {Origin: 2, Length: 1}}
	duel, err := NewDuel(rules, fleet, fleet)
	if err != nil {
		t.Fatal(err)
	}
	// Side 0 sinks one ship and side 1 none. Then side 0 has only two cells left to try.
	var turns, volleys []int
	for _, c := range []Cell{0, 3, 4, 3, 4, 1, 2} {
		turns, volleys = append(turns, duel.Turn()), append(volleys, duel.Volley())
		duel.Fire(c)
	}
	if !slices.Equal(turns, []int{0, 0, 0, 1, 1, 0, 0}) || !slices.Equal(volleys, []int{3, 2, 1, 2, 1, 2, 1}) || !duel.Over() || duel.Turn() != 0 {
		t.Errorf("turns %v, volleys %v, over %v", turns, volleys, duel.Over())
	}
}

func TestAGameKeepsItsOwnFleet(t *testing.T) {
	rules, fleet := Rules{Rows: 1, Columns: 2, Fleet: []Ship{{"boat", 1}}, Announce: AnnounceType}, Layout{{Length: 1}}
	referee, _ := NewReferee(rules, fleet)
	duel, _ := NewDuel(rules, fleet, fleet)
	rules.Fleet[0].Name = "raft"
	if one, other := referee.Fire(0).Ship, duel.Fire(0).Ship; one != "boat" || other != "boat" {
		t.Errorf("the referee sinks the %s and the duel the %s", one, other)
	}
}

func TestASoloKeepsItsTurnAndItsFullVolleys(t *testing.T) {
	rules := Rules{Rows: 1, Columns: 5, Fleet: []Ship{{"a", 1}, {"b", 1}}, Turn: TurnSalvo}
	solo, err := NewSolo(rules, Layout{{Origin: 0, Length: 1}, {Origin: 4, Length: 1}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var volleys []int
	for c := Cell(0); !solo.Over() && solo.Turn() == 0; c++ {
		volleys = append(volleys, solo.Volley())
		solo.Fire(c)
	}
	if !slices.Equal(volleys, []int{2, 1, 2, 1, 1}) || !solo.Over() {
		t.Errorf("volleys %v, over %v", volleys, solo.Over())
	}
}
