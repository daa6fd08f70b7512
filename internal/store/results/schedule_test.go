package results

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/battleship/game"
)

func settingsFor(games int, players ...string) Settings {
	return Settings{Rules: game.Classic(), Players: players, Games: games, Seed: 7, Limits: Limits{Timeout: time.Minute}, Shard: Shard{1, 1}}
}

func TestEveryPairingGetsItsGamesWithTheFirstMoveSwapped(t *testing.T) {
	for gauntlet, pairings := range map[bool]int{false: 6, true: 3} {
		s := settingsFor(10, "a", "b", "c", "d")
		s.Gauntlet = gauntlet
		plan, counts := newSchedule(s), map[[2]int]int{}
		for number := 1; number <= plan.total(); number++ {
			counts[plan.seating(number)]++
		}
		for seating, count := range counts {
			if count != 5 || len(counts) != 2*pairings || gauntlet && seating[0]*seating[1] != 0 {
				t.Fatalf("gauntlet %t: %v", gauntlet, counts)
			}
		}
	}
}

func TestSpansAreASet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var set spans
		numbers := rapid.SliceOfDistinct(rapid.IntRange(1, 20), rapid.ID).Draw(t, "numbers")
		for _, n := range numbers {
			set = set.with(n)
		}
		runs := 0
		for n := range 22 {
			if set.has(n) != slices.Contains(numbers, n) {
				t.Fatalf("%v is wrong about %d", set, n)
			}
			if set.has(n) && !set.has(n-1) {
				runs++
			}
		}
		if len(set) != runs {
			t.Fatalf("%v has spans that meet", set)
		}
	})
}

func TestATallyForgetsTheGamesThatItHasCounted(t *testing.T) {
	tally := NewTally(settingsFor(64, "a", "b"))
	for i := range 64 {
		number := i ^ 21 + 1
		seating := tally.seating(number)
		must(t, tally.Add(&Game{Number: number, Sides: [2]Side{{Player: seating[0]}, {Player: seating[1]}}}))
	}
	if len(tally.seen) != 1 || len(tally.waiting) != 0 {
		t.Errorf("the tally still holds %v and %d blocks", tally.seen, len(tally.waiting))
	}
}
