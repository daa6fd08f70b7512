package arena

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"

	"example.com/battleship/game"
	"example.com/battleship/internal/seed"
	"example.com/battleship/internal/workers"
)

// A bout is a series in which two players sink each other's fleets to the last
// ship, and learn from it if they can.
type bout struct {
	rules   string
	games   int
	players [2]string
}

// workload reaches, in a few seconds, every level, prior, placer and effort,
// both halves of the memory, and each touch and announce rule.
var workload = []bout{
	{"classic", 20, [2]string{"random", "sweep"}},
	{"classic", 100, [2]string{"hunter", "density"}},
	{"classic", 100, [2]string{"sweep:placer=hidden", "sweep:placer=human"}},
	{"classic", 20, [2]string{"engine:prior=uniform,effort=fast,memory=off", "density:placer=uniform"}},
	{"classic", 1, [2]string{"exact", "exact:prior=hidden"}},
	{"classic", 2, [2]string{"engine:prior=human,memory=off", "sweep"}},
	// These games start with a few more layouts than deep can search, so they pass through every reach.
	{"size: 9x9; fleet: 3,4", 6, [2]string{"engine:effort=deep", "engine:prior=wary"}},
	{"gamepigeon-8", 1, [2]string{"engine", "sampler"}},
	{"classic", 12, [2]string{"engine:effort=fast", "engine:effort=fast,prior=bold"}},
	{"classic", 20, [2]string{"engine:effort=fast", "density"}},
	{"classic", 20, [2]string{"engine:effort=fast", "sweep"}},
	{"classic", 10, [2]string{"engine:effort=fast", "hunter"}},
	{"announce: hit", 3, [2]string{"engine:effort=fast", "density"}},
	{"touch: corners", 3, [2]string{"engine:effort=fast", "density"}},
	{"hasbro", 3, [2]string{"engine:effort=fast", "density"}},
	{"russian", 2, [2]string{"engine:effort=fast", "density"}},
	{"gamepigeon-8", 2, [2]string{"engine:effort=fast", "hunter"}},
}

// WorkloadFleets returns how many times Signature calls done.
func WorkloadFleets() (fleets int) {
	for _, b := range workload {
		fleets += 2 * b.games
	}
	return fleets
}

// Signature plays a fixed workload and returns a hash of every fleet and shot
// in it, so a change in play changes the signature.
func Signature(ctx context.Context, jobs int, done func()) (string, error) {
	hashes := make([]uint64, len(workload))
	err := workers.Run(ctx, jobs, len(workload), func(ctx context.Context, i int) (err error) {
		hashes[i], err = workload[i].play(ctx, uint64(i), done)
		return err
	})
	if err != nil {
		return "", err
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, hashes)
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}

func (b bout) play(ctx context.Context, runSeed uint64, done func()) (uint64, error) {
	rules, err := game.ParseRules(b.rules)
	var players [2]Player
	for i := 0; i < len(players) && err == nil; i++ {
		players[i], err = Named(b.players[i], Terms{Rules: rules})
	}
	s, hash := newSeries(rules, b.games, players[:]...), fnv.New64a()
	for ; s.played < b.games && err == nil; s.played++ {
		var shots [2][]game.Shot
		for i := range players {
			number := 2*s.played + i
			hider, _ := s.lay(ctx, 1-i, seed.Derive(runSeed, "fleet", number)) // built-in players always do
			shooter, err := s.sink(ctx, i, seed.Derive(runSeed, "shots", number), hider.Fleet, nil)
			if shots[i] = shooter.Shots; err != nil {
				return 0, err
			}
			fmt.Fprint(hash, hider.Fleet, shots[i])
			done()
		}
		err = cmp.Or(s.learn(0, shots[0], shots[1]), s.learn(1, shots[1], shots[0]))
	}
	return hash.Sum64(), err
}
