package player

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/battleship/game"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// rulesWith returns a preset with some keys changed: key, value, key, value.
func rulesWith(t failer, preset string, changes ...string) game.Rules {
	t.Helper()
	rules, err := game.Preset(preset)
	for change := range slices.Chunk(changes, 2) {
		err = errors.Join(err, rules.Set(change[0], change[1]))
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return rules
}

func mustName(t failer, spec string, rules game.Rules) Strategy {
	t.Helper()
	strategy, err := Named(spec, rules)
	if err != nil {
		t.Fatalf("%s: %v", spec, err)
	}
	return strategy
}

// sinkFleet returns a shooter's shots, which must be new and on the board.
func sinkFleet(t failer, rules game.Rules, layout game.Layout, shooter Shooter) (shots []game.Cell) {
	t.Helper()
	referee, err := game.NewReferee(rules, layout)
	if err != nil {
		t.Fatalf("%v", err)
	}
	for !referee.Defeated() {
		c := shooter.Aim()
		if !rules.Contains(c) || slices.Contains(shots, c) {
			t.Fatalf("%T fires at %s after %v; the fleet is %v", shooter, c, shots, layout)
		}
		shots = append(shots, c)
		if err := shooter.Observe(game.Shot{Cell: c, Answer: referee.Fire(c)}); err != nil {
			t.Fatalf("%T at %s: %v", shooter, c, err)
		}
	}
	return shots
}

func meanShots(t *testing.T, level string, rules game.Rules, games int) float64 {
	t.Helper()
	strategy, total := mustName(t, level+":placer=uniform", rules), 0
	for i := range uint64(games) {
		layout := strategy.Place(rand.New(rand.NewPCG(i, 1)))
		total += len(sinkFleet(t, rules, layout, strategy.NewShooter(rand.New(rand.NewPCG(i, 2)))))
	}
	return float64(total) / float64(games)
}

func TestLevelsPlayUnderAnyRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rulesWith(t, "classic", "fleet", rapid.SampledFrom([]string{"1", "2,2", "3,2,1,1", "a 2, b 2, c 3", "4,2"}).Draw(t, "fleet"))
		rules.Rows, rules.Columns = rapid.IntRange(1, 5).Draw(t, "rows"), rapid.SampledFrom([]int{4, 5, 16}).Draw(t, "columns")
		rules.Touch, rules.Announce = game.Touch(rapid.IntRange(0, 2).Draw(t, "touch")), game.Announce(rapid.IntRange(0, int(game.AnnounceReveal)).Draw(t, "announce"))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		if _, err := NamedPlacer("uniform", rules); errors.Is(err, game.ErrNoRoom) {
			return
		}
		for _, level := range Levels() {
			strategy := mustName(t, level, rules)
			sinkFleet(t, rules, strategy.Place(random), strategy.NewShooter(random))
		}
	})
}

func TestLevelsKeepFiringThroughImpossibleAnswers(t *testing.T) {
	rules := rulesWith(t, "classic", "size", "5x5", "fleet", "a 2, b 3", "touch", "none")
	answers := []game.Answer{{}, {Result: game.Hit}, {Result: game.Sunk, Ship: "a"}, {Result: game.Sunk, Ship: "no such ship"}}
	for _, level := range Levels() {
		random := rand.New(rand.NewPCG(1, 2))
		for range 20 {
			shooter, untried := mustName(t, level, rules).NewShooter(random), rules.Cells()
			for !untried.Empty() {
				c := shooter.Aim()
				if !untried.Has(c) {
					t.Fatalf("%s fires at %s with %v untried", level, c, untried.List())
				}
				untried = untried.Without(c)
				_ = shooter.Observe(game.Shot{Cell: c, Answer: answers[random.IntN(len(answers))]})
			}
			if c := shooter.Aim(); !rules.Contains(c) {
				t.Fatalf("%s fires off the board at %s", level, c)
			}
		}
	}
}

func TestLevelsRiseInStrength(t *testing.T) {
	for _, preset := range []string{"classic", "hasbro", "russian", "gamepigeon-8"} {
		rules := rulesWith(t, preset)
		random, sweep := meanShots(t, "random", rules, 200), meanShots(t, "sweep", rules, 200)
		hunter, density := meanShots(t, "hunter", rules, 200), meanShots(t, "density", rules, 200)
		if random <= max(sweep, hunter) || min(sweep, hunter) <= density {
			t.Errorf("%s: random %.1f, sweep %.1f, hunter %.1f, density %.1f", preset, random, sweep, hunter, density)
		}
	}
}

func TestKnownMeans(t *testing.T) {
	// The last of 17 cells among 100 comes on average at 17 * 101 / 18. The
	// margins are three standard errors.
	for _, test := range []struct {
		level        string
		mean, margin float64
	}{{"random", 17 * 101.0 / 18, 0.25}, {"hunter", 51.7, 0.45}} {
		if mean := meanShots(t, test.level, game.Classic(), 4000); math.Abs(mean-test.mean) > test.margin {
			t.Errorf("%s needs %.2f shots, want %.2f", test.level, mean, test.mean)
		}
	}
}

func TestDensityCountsWindows(t *testing.T) {
	counts := mustName(t, "density", rulesWith(t, "line")).NewShooter(nil).(*densityShooter).counts()
	if want := []float64{2, 4, 5, 5, 5, 5, 5, 5, 4, 2}; !slices.Equal(counts[:10], want) {
		t.Errorf("counts %v, want %v", counts[:10], want)
	}
}

func TestDensityBreaksTiesAtRandom(t *testing.T) {
	var openings game.Cells
	strategy, random := mustName(t, "density", rulesWith(t, "line")), rand.New(rand.NewPCG(1, 2))
	for range 100 {
		openings = openings.With(strategy.NewShooter(random).Aim())
	}
	if want := []game.Cell{2, 3, 4, 5, 6, 7}; !slices.Equal(openings.List(), want) {
		t.Errorf("opens at %v, want %v", openings.List(), want)
	}
}

func TestSweepPursuesThenResumes(t *testing.T) {
	rules := rulesWith(t, "classic", "size", "4x4", "fleet", "a 2, b 3", "touch", "none")
	layout := game.Layout{{Origin: game.At(2, 3), Length: 2, Vertical: true}, {Origin: game.At(0, 1), Length: 3, Vertical: true}}
	var got []string
	for _, c := range sinkFleet(t, rules, layout, mustName(t, "sweep", rules).NewShooter(nil)) {
		got = append(got, c.String())
	}
	if want := []string{"A1", "A2", "A3", "B2", "C2", "A4", "B4", "C4", "D4"}; !slices.Equal(got, want) {
		t.Errorf("fires at %v, want %v", got, want)
	}
}

// A chart must never write off a cell that holds a ship, or density would be a
// weaker opponent than its name promises.
func TestChartMarksOnlyWater(t *testing.T) {
	for _, rules := range []game.Rules{
		rulesWith(t, "russian"), rulesWith(t, "german", "touch", "corners"), rulesWith(t, "russian", "announce", "hit"), rulesWith(t, "hasbro"),
	} {
		strategy, random := mustName(t, "density", rules), rand.New(rand.NewPCG(1, 2))
		for range 50 {
			layout, shooter := strategy.Place(random), strategy.NewShooter(random).(*densityShooter)
			sinkFleet(t, rules, layout, shooter)
			if wrong := shooter.water.And(layout.Cells()); !wrong.Empty() {
				t.Fatalf("touch %s, announce %s: %v taken for water in %v", rules.Touch, rules.Announce, wrong.List(), layout)
			}
		}
	}
}

func TestChartTakesARevealedWreckAsShown(t *testing.T) {
	rules := rulesWith(t, "hackerrank")
	strategy := mustName(t, "density:placer=huddle", rules)
	for i := range 30 {
		layout, shooter := strategy.Place(stream(i)), strategy.NewShooter(stream(i)).(*densityShooter)
		referee, _ := game.NewReferee(rules, layout)
		for wrecks := (game.Layout{}); !referee.Defeated(); {
			c := shooter.Aim()
			answer := referee.Fire(c)
			if _ = shooter.Observe(game.Shot{Cell: c, Answer: answer}); answer.Result == game.Sunk {
				wrecks = append(wrecks, answer.Wreck)
			}
			if shooter.wrecks != wrecks.Cells() || shooter.trail != shooter.open || len(shooter.sought) != len(layout)-len(wrecks) {
				t.Fatalf("%v are sunk: the chart has wrecks on %v, follows %v and seeks %v", wrecks, shooter.wrecks.List(), shooter.trail.List(), shooter.sought)
			}
		}
	}
}
