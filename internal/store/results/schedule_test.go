package results

import (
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

func TestEachGameIsInOneShard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := settingsFor(2*rapid.IntRange(1, 20).Draw(t, "pairs"), "a", "b", "c")
		s.Shard.Count = rapid.IntRange(1, 70).Draw(t, "shards")
		tally, number := NewTally(s), 0
		for shard := 1; shard <= s.Shard.Count; shard++ {
			_, planned := tally.Progress(shard)
			for range planned {
				if number++; tally.shardOf(number) != shard {
					t.Fatalf("game %d is in shard %d, not %d", number, tally.shardOf(number), shard)
				}
			}
		}
		if number != tally.total() || tally.shardOf(0) != 0 || tally.shardOf(number+1) != 0 {
			t.Fatalf("the shards have %d games, or one that the match has not", number)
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
	if len(tally.seen) > 2 || len(tally.waiting) != 0 {
		t.Errorf("the tally still holds %v and %d blocks", tally.seen, len(tally.waiting))
	}
}
