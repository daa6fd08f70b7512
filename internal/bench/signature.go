package bench

import (
	"context"
	"fmt"
	"hash/fnv"

	"example.com/battleship/game"
)

// workload reaches every shooter, prior, placer, touch rule and announce rule
// in a few seconds.
var workload = []struct {
	preset, announce, placer string
	games                    int
	shooters                 []string
}{
	{"classic", "type", "uniform", 20, []string{"random", "sweep", "hunter", "density", "engine:prior=uniform,effort=fast"}},
	{"classic", "type", "apart", 6, []string{"engine:effort=fast"}},
	{"classic", "type", "border", 6, []string{"engine:effort=fast"}},
	{"classic", "type", "huddle", 10, []string{"sweep", "hunter", "density", "engine:effort=fast"}},
	{"classic", "type", "human", 1, []string{"exact", "engine:prior=human"}},
	{"classic", "type", "hidden", 200, []string{"sweep"}},
	{"classic", "type", "hidden", 4, []string{"engine"}},
	{"classic", "hit", "uniform", 2, []string{"density", "engine:effort=fast"}},
	{"hasbro", "named", "uniform", 2, []string{"density", "engine:effort=fast"}},
	{"russian", "sunk", "hidden", 2, []string{"sweep", "hunter", "density", "engine:effort=fast"}},
}

// WorkloadFleets returns how many times Signature calls done.
func WorkloadFleets() int {
	fleets := 0
	for _, part := range workload {
		fleets += part.games
	}
	return fleets
}

// Signature plays a fixed workload and returns a hash of every fleet and shot
// in it, so a change in play changes the signature.
func Signature(ctx context.Context, jobs int, done func()) (string, error) {
	hash := fnv.New64a()
	for i, part := range workload {
		rules, err := game.Preset(part.preset)
		if err != nil {
			return "", err
		}
		if err := rules.Set("announce", part.announce); err != nil {
			return "", err
		}
		b, err := New(rules, part.placer, part.shooters...)
		if err != nil {
			return "", err
		}
		b.Games, b.Seed, b.Jobs = part.games, uint64(i), jobs
		result, err := b.Run(ctx, done)
		if err != nil {
			return "", err
		}
		hash.Write([]byte(result.Signature))
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}
