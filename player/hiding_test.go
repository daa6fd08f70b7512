package player

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/battleship/game"
)

// lasting returns the shots that a shooter needs against a placer's fleets.
func lasting(t *testing.T, rules game.Rules, shooter, placer string, games int) (mean float64) {
	t.Helper()
	strategy, place := mustName(t, shooter, rules), mustName(t, "random:placer="+placer, rules).Place
	for i := range games {
		mean += float64(len(sinkFleet(t, rules, place(stream(i)), strategy.NewShooter(stream(-1-i))))) / float64(games)
	}
	return mean
}

func TestBoldFleetsLastAgainstDensity(t *testing.T) {
	for preset, least := range map[string]float64{"classic": 54, "hasbro": 54, "russian": 64, "gamepigeon-8": 36.5, "hackerrank": 80} {
		if got := lasting(t, rulesWith(t, preset), "density", "bold", 200); got < least {
			t.Errorf("%s: they last %.1f shots, want %g", preset, got, least)
		}
	}
}

func TestBoldFleetsAreLegalUnderOddRules(t *testing.T) {
	for _, rules := range []game.Rules{
		rulesWith(t, "classic", "size", "3x3", "fleet", "3,3,3"),
		rulesWith(t, "classic", "size", "1x1", "fleet", "1"),
		rulesWith(t, "classic", "size", "5x16", "touch", "corners"),
		rulesWith(t, "russian", "size", "16x16", "fleet", "16,9,8,7,6,5,5,4,4,4,3,3,3,3,2,2,2,1,1,1"),
	} {
		place := mustName(t, "engine", rules).Place
		for i := range 5 {
			if _, err := game.NewReferee(rules, place(stream(i))); err != nil {
				t.Errorf("%v: %v", rules, err)
			}
		}
	}
}

func TestSparringPartnersFinishWithoutRepeats(t *testing.T) {
	for _, preset := range game.Presets() {
		rules := rulesWith(t, preset)
		place := mustName(t, "random", rules).Place
		for i, name := range Sparring() {
			shots := sinkFleet(t, rules, place(stream(i)), mustName(t, name, rules).NewShooter(stream(1)))
			if slices.Sort(shots); len(slices.Compact(slices.Clone(shots))) != len(shots) {
				t.Errorf("%s, %s: fired %v", preset, name, shots)
			}
		}
	}
}

func TestVariedShootersHuntInOrdersOfTheirOwn(t *testing.T) {
	firstShots := func(spec string) (cells game.Cells) {
		strategy := mustName(t, spec, game.Classic())
		for i := range 100 {
			cells = cells.With(strategy.NewShooter(stream(i)).Aim())
		}
		return cells
	}
	if plain, wary := firstShots("engine:effort=fast").Len(), firstShots("engine:effort=fast,prior=wary").Len(); wary < 2*plain {
		t.Errorf("%d first shots by default, and %d when wary", plain, wary)
	}
}

// A deck fires at the cells in an order of its own, whatever it is told.
type deck struct {
	cells []game.Cell
	order []int
}

func (d *deck) Aim() game.Cell {
	next := d.order[0]
	d.order = d.order[1:]
	return d.cells[next]
}

func (*deck) Observe(game.Shot) error { return nil }

func TestVolleysHaveDifferentUntriedCellsToTheEnd(t *testing.T) {
	rules := rulesWith(t, "salvo")
	for _, name := range append(Levels(), "engine", "sampler", "a deck") {
		strategy := Strategy{Place: mustName(t, "random", rules).Place, NewShooter: func(random *rand.Rand) Shooter {
			return &deck{rules.Cells().List(), random.Perm(rules.Cells().Len())}
		}}
		if name != "a deck" {
			strategy = mustName(t, name, rules)
		}
		for i := range 3 {
			referee, _ := game.NewReferee(rules, strategy.Place(stream(i)))
			for v, untried := strategy.NewVolleyer(stream(i)), rules.Cells(); !referee.Defeated(); {
				for _, c := range v.Volley(min(5, untried.Len())) {
					if !untried.Has(c) {
						t.Fatalf("%s calls %s again", name, c)
					}
					untried = untried.Without(c)
					if err := v.Observe(game.Shot{Cell: c, Answer: referee.Fire(c)}); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
	}
}

func TestAnUnknownEffortIsAnError(t *testing.T) {
	if _, err := NewEngine(game.Classic(), Options{Effort: 7}); err == nil || Effort(7).String() != "Effort(7)" {
		t.Errorf("%v: error %v", Effort(7), err)
	}
}
