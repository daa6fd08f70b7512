package memory_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine/memory"
	"example.com/battleship/internal/trial"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// must returns a value that the test cannot do without.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// play returns a house level's first shots at a layout.
func play(rules game.Rules, level string, layout game.Layout, limit int, random *rand.Rand) (shots []game.Shot) {
	referee, shooter := must(game.NewReferee(rules, layout)), must(player.Named(level, rules)).NewShooter(random)
	for len(shots) < limit && !referee.Defeated() {
		cell := shooter.Aim()
		shots = append(shots, game.Shot{Cell: cell, Answer: referee.Fire(cell)})
		must(0, shooter.Observe(shots[len(shots)-1]))
	}
	return shots
}

// watch returns the memory after some games against a placer.
func watch(m *memory.Memory, place player.Placer, games, limit int) *memory.Memory {
	random := rand.New(rand.NewPCG(uint64(m.Games()), 1))
	for range games {
		m = must(m.With(memory.Game{Fired: play(game.Classic(), "density", place(random), limit, random)}))
	}
	return m
}

func blank() *memory.Memory { return must(memory.New(game.Classic(), nil)) }

func placer(name string) player.Placer { return must(player.NamedPlacer(name, game.Classic())) }

func belief(m *memory.Memory, word string) (chance float64) {
	for _, habit := range m.Habits() {
		if strings.Contains(habit.Name, word) {
			chance += habit.Chance
		}
	}
	return chance
}

func TestHabitsAreLearned(t *testing.T) {
	one := placer("uniform")(rand.New(rand.NewPCG(1, 1)))
	upperHalf := must(odds.NewSampler(game.Classic(), odds.Part{Weight: func(_ game.Ship, b game.Berth) float64 {
		return math.Max(0, math.Min(1, float64(5-b.End().Row())))
	}}))
	for _, c := range []struct {
		habit        string
		place        player.Placer
		games, limit int
	}{
		{"apart", placer("apart"), 5, 100},
		{"border", placer("border"), 5, 100},
		{"anywhere", placer("uniform"), 15, 100},
		{"favourite", upperHalf.Draw, 10, 100},
		{"earlier layout", func(*rand.Rand) game.Layout { return one }, 3, 100},
		{"earlier layout", func(*rand.Rand) game.Layout { return one }, 4, 25},
	} {
		m := watch(blank(), c.place, c.games, c.limit)
		if got := belief(m, c.habit); got < 0.6 || math.Abs(belief(m, "")-1) > 1e-9 {
			t.Errorf("after %d games of at most %d shots, %q has %.2f among %v", c.games, c.limit, c.habit, got, m.Habits())
		}
	}
}

func TestADroppedHabitIsSoonForgottenAndTheOldMemoryStays(t *testing.T) {
	before := watch(blank(), placer("apart"), 10, 100)
	habits := before.Habits()
	if got := belief(watch(before, placer("huddle"), 3, 100), "apart"); got > 0.25 {
		t.Errorf("three huddles on, ships apart still have %.2f", got)
	}
	if !slices.Equal(before.Habits(), habits) {
		t.Error("learning changed the memory that it started from")
	}
}

func TestEveryLayoutStaysPossible(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		rules := trial.Rules(random, 5)
		layout, m := must(player.NamedPlacer("uniform", rules))(random), must(memory.New(rules, nil))
		for range 4 {
			shots := play(rules, "random", layout, random.IntN(30), random)
			m = must(m.With(memory.Game{Fired: shots, Received: shots}))
		}
		other := trial.Position(t, random, rules, 100)
		if _, err := odds.Compute(t.Context(), other, odds.Options{Prior: m.Prior()}); err != nil {
			t.Fatalf("%v after %v: %v", rules, other.Shots(), err)
		}
		must(game.NewReferee(rules, m.Placer(nil)(random)))
	}
}

func TestUselessGamesTeachNothing(t *testing.T) {
	var allMisses []game.Shot
	for _, c := range game.Classic().Cells().List() {
		allMisses = append(allMisses, game.Shot{Cell: c})
	}
	for _, shots := range [][]game.Shot{nil, allMisses} {
		if got := must(blank().With(memory.Game{Fired: shots})).Habits(); !slices.Equal(got, blank().Habits()) {
			t.Errorf("%d misses left %v", len(shots), got)
		}
	}
	if _, err := blank().With(memory.Game{Received: []game.Shot{{}, {Cell: game.At(12, 0)}}}); err == nil || !strings.HasPrefix(err.Error(), "their shot 2: M1 is off") {
		t.Errorf("got %v", err)
	}
}

func TestHidingAvoidsASweep(t *testing.T) {
	rules, random, m := game.Classic(), rand.New(rand.NewPCG(1, 1)), blank().Studied()
	fleet := func() game.Layout { return m.Placer(nil)(random) }
	for range 6 {
		m = must(m.With(memory.Game{Received: play(rules, "sweep", fleet(), 45, random)}))
	}
	if early, late := m.Lateness(game.At(0, 0)), m.Lateness(game.At(9, 9)); m.Evasion() < 1 || late < 10*early {
		t.Errorf("evasion %.2f; the first cell waits %.1f and the last %.1f", m.Evasion(), early, late)
	}
	if top := fleet().Cells().First(); top.Row() < 4 {
		t.Errorf("hid a ship at %s, where the sweep comes in time", top)
	}
}

func TestFleetsThatAreFoundEarlyGiveWayToUniformOnes(t *testing.T) {
	rules, random, m := game.Classic(), rand.New(rand.NewPCG(1, 1)), blank()
	inCorners := func() (n int) {
		place := m.Placer(nil)
		for range 50 {
			if destroyer := place(random)[0].Cells(); destroyer.Has(0) || destroyer.Has(9) || destroyer.Has(game.At(9, 0)) || destroyer.Has(game.At(9, 9)) {
				n++
			}
		}
		return n
	}
	for range 5 {
		m = must(m.With(memory.Game{Received: play(rules, "density", m.Placer(nil)(random), 45, random)}))
	}
	if n := inCorners(); n < 40 {
		t.Errorf("against density only %d of 50 destroyers lie in a corner", n)
	}
	for range 3 {
		m = must(m.With(memory.Game{Received: play(rules, "engine:prior=bold,effort=fast", placer("bold")(random), 45, random)}))
	}
	if n := inCorners(); n > 10 || m.Evasion() > 0 {
		t.Errorf("against one who knows us %d of 50 still do, and evasion is %.2f", n, m.Evasion())
	}
}

func TestAnEarlyEndIsNoSignOfLateness(t *testing.T) {
	random, short, long := rand.New(rand.NewPCG(1, 1)), blank(), blank()
	mean := func(m *memory.Memory) (rate float64) {
		for _, c := range game.Classic().Cells().List() {
			rate += 1 / m.Lateness(c) / 100
		}
		return 1 / rate
	}
	// Early in a random hunt, each shot finds a given cell about 1 time in 100.
	for range 40 {
		var shots []game.Shot
		for _, i := range random.Perm(100)[:20] {
			shots = append(shots, game.Shot{Cell: game.At(i/10, i%10)})
		}
		short, long = must(short.With(memory.Game{Received: shots[:5]})), must(long.With(memory.Game{Received: shots}))
	}
	if a, b := mean(short), mean(long); a/b < 0.85 || a/b > 1.15 {
		t.Errorf("a random hunt seems to wait %.0f shots in short games and %.0f in long ones", a, b)
	}
}

func TestAShotBesideAShownWreckIsPartOfTheHunt(t *testing.T) {
	rules := must(game.Preset("hackerrank"))
	for first, hunts := range map[string]bool{"A1 sunk A1": true, "A1 hit": false} {
		shots := []game.Shot{must(game.ParseShot(first)), {Cell: game.At(0, 1)}, {Cell: game.At(5, 5)}}
		m := must(must(memory.New(rules, nil)).With(memory.Game{Received: shots}))
		if beside, next := m.Lateness(game.At(0, 1)), m.Lateness(game.At(5, 5)); beside < next != hunts {
			t.Errorf("after %s the cell beside it waits %.1f, and the next shot's %.1f", first, beside, next)
		}
	}
}
