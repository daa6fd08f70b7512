package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"runtime"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/seed"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

// A rival is a placer, and the mean shots within which its fleets should sink.
type rival struct {
	placer  string
	ceiling float64
	shots   plane
}

// fitShares fits the shares of the default prior's parts.
//
// A share that helps against one way of hiding costs shots against the others.
// So the engine plays each placer at every corner of a box of shares, which is
// where a game tells most about the slopes. A plane is fitted to its mean shots,
// and the shares are chosen on the planes.
func fitShares(s size) string {
	rivals := []rival{
		{placer: "huddle", ceiling: 44.41}, {placer: "border", ceiling: 38.99}, {placer: "human", ceiling: 44.55},
		{placer: "apart", ceiling: 42.63}, {placer: "uniform", ceiling: 44.05},
	}
	for i := range rivals {
		r := &rivals[i]
		check(r.survey(s.games, s.seed))
		log.Printf("%s: %.3f shots at the middle, with slopes %.3f", r.placer, r.shots[0], r.shots[1:])
	}
	best := choose(rivals)
	for _, r := range rivals {
		log.Printf("%s: %.2f shots expected", r.placer, r.shots.at(best))
	}
	shares := best.shares()
	return fmt.Sprintf("const humanShare, borderShare, apartShare = %.3f, %.3f, %.3f", shares[0], shares[1], shares[2])
}

// survey sets the rival's plane from games at the corners.
func (r *rival) survey(games int, runSeed uint64) error {
	b, err := arena.NewBench(arena.Terms{Rules: game.Classic()}, r.placer)
	if err != nil {
		return err
	}
	b.Games, b.Jobs = games, runtime.GOMAXPROCS(0)
	points, means := make([]point, 1<<axes), make([]float64, 1<<axes)
	for i := range points {
		for axis := range points[i] {
			points[i][axis] = float64(2*(i>>axis&1) - 1)
		}
		engine, err := player.NewEngine(b.Rules, player.Options{Prior: priorWith(b.Rules, points[i].shares()), Effort: player.Fast})
		if err != nil {
			return err
		}
		b.Entrants = []arena.Entrant{{Name: "engine", Player: arena.Builtin(player.Strategy{NewShooter: engine.NewShooter})}}
		b.Seed = seed.Derive(runSeed, r.placer, i)
		result, err := b.Run(context.Background(), func() {})
		if err != nil {
			return err
		}
		means[i] = float64(result.Shooters[0].Mean)
	}
	r.shots, err = fitPlane(points, means)
	return err
}

// priorWith returns the default prior with other shares for all but its first part.
func priorWith(rules game.Rules, shares [axes]float64) odds.Prior {
	prior := odds.Default(rules)
	for i, share := range append([]float64{1 - shares[0] - shares[1] - shares[2]}, shares[:]...) {
		prior[i].Scale = share
	}
	return estimate.WithShares(rules, prior)
}

// choose returns the point with the fewest shots in all, where a shot near or
// above a rival's ceiling counts many times over.
func choose(rivals []rival) (best point) {
	const steps, wariness = 20, 0.1
	least := math.Inf(1)
	for n := range (steps + 1) * (steps + 1) * (steps + 1) {
		var p point
		for axis := range p {
			p[axis], n = 2*float64(n%(steps+1))/steps-1, n/(steps+1)
		}
		cost := 0.0
		for _, r := range rivals {
			excess := r.shots.at(p) - r.ceiling
			cost += excess + 10*math.Exp(excess/wariness)
		}
		if cost < least {
			best, least = p, cost
		}
	}
	return best
}
