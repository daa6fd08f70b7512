package arena

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/player"
)

func runSeries(t *testing.T, rules game.Rules, placer string, games, series, jobs int, shooters ...string) BenchResult {
	t.Helper()
	b, err := NewBench(Terms{Rules: rules}, placer, shooters...)
	if err != nil {
		t.Fatal(err)
	}
	b.Games, b.Series, b.Seed, b.Jobs = games, series, 1, jobs
	result, err := b.Run(t.Context(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func smallRules() game.Rules {
	rules := game.Classic()
	rules.Rows, rules.Columns, rules.Fleet = 7, 7, rules.Fleet[:3]
	return rules
}

func TestTheEngineLearnsWithinASeriesAndForgetsAfter(t *testing.T) {
	result := runSeries(t, smallRules(), "same", 30, 5, 2, "engine:effort=fast,memory=off", "engine:effort=fast")
	with, gain := result.Shooters[1].ByGame, result.Differences[0].ByGame
	if !gain[0].is(0, 0, 6) || with[4].Mean > 10 || gain[4].Mean > -8 {
		t.Errorf("with memory the games took %v shots, a change of %v", with, gain)
	}
}

func TestASeriesDoesNotDependOnJobs(t *testing.T) {
	for _, placer := range SeriesPlacers() {
		run := func(jobs int) BenchResult {
			return runSeries(t, smallRules(), placer, 18, 6, jobs, "engine:effort=fast", "hunter")
		}
		if one, three := run(1), run(3); !reflect.DeepEqual(one, three) {
			t.Errorf("%s: %+v with one job, %+v with three", placer, one, three)
		}
	}
}

func TestErrorsCountSeries(t *testing.T) {
	b := oneShip([]int{0, 1, 2, 3}, walking("rightwards", 0, 1))
	b.Series = 2
	// The series have means of 1.5 and 3.5. Four separate games would give an error of 0.645.
	if s := mustRun(t, b).Shooters[0]; !s.is(2.5, 1, 4) || !s.ByGame[0].is(2, 1, 2) || !s.ByGame[1].is(3, 1, 2) {
		t.Errorf("got %+v", s)
	}
}

func TestFickleChangesHabitAfterEachSpell(t *testing.T) {
	var ways []player.Placer
	for habit := range 3 {
		ways = append(ways, func(*rand.Rand) game.Layout { return game.Layout{{Origin: game.Cell(habit)}} })
	}
	hide, before, seen := fickle(ways[0], ways[1:]), game.Cell(9), game.Cells{}
	for n := range 100 {
		layout := hide(seed.Rand(1, "fleet", n))
		if (layout[0].Origin != before) != (n%fickleSpell == 0) {
			t.Fatalf("game %d has habit %d after %d", n, layout[0].Origin, before)
		}
		before, seen = layout[0].Origin, seen.With(layout[0].Origin)
	}
	if seen.Len() != len(ways) {
		t.Errorf("only the habits %v were seen", seen.List())
	}
}

// Whatever the first entrant keeps finding, contrary stops offering.
func TestContraryAvoidsWhatTheShooterHasLearned(t *testing.T) {
	rules, _ := game.Preset("line")
	opponent, err := namedOpponent("contrary", Terms{Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	for _, known := range [][2]int{{0, 7}, {8, 0}, {2, 5}} {
		usual := game.Layout{{Origin: game.At(0, known[0]), Length: 2}, {Origin: game.At(0, known[1]), Length: 3}}
		referee, err := game.NewReferee(rules, usual)
		if err != nil {
			t.Fatal(err)
		}
		var shots []game.Shot
		for _, c := range usual.Cells().List() {
			shots = append(shots, game.Shot{Cell: c, Answer: referee.Fire(c)})
		}
		s := newSeries(rules, 100, opponent(0))
		for n := range 20 {
			must(t, s.learn(0, nil, shots))
			side, err := s.lay(t.Context(), 0, uint64(n))
			if layout := side.Fleet; err != nil || n >= 5 && (layout[0] == usual[0] || layout[1] == usual[1]) {
				t.Fatalf("after %d games at %v it shows %v: %v", n+1, usual, layout, err)
			}
		}
	}
}

func TestShyHidesWhereTheShooterLooksLast(t *testing.T) {
	b := oneShip(make([]int, 8), walking("rightwards", 0, 1))
	opponent, err := namedOpponent("shy", Terms{Rules: b.Rules})
	must(t, err)
	b.Opponent, b.Series = opponent, 8
	// Cells that were not reached look alike, so it takes up to three games to find the last.
	if games := mustRun(t, b).Shooters[0].ByGame; games[4].Mean != 4 || games[7].Mean != 4 {
		t.Errorf("got %+v", games)
	}
}
