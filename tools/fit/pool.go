package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/battleship/game"
	"example.com/battleship/internal/arena"
	"example.com/battleship/internal/count/estimate"
	"example.com/battleship/internal/engine/hiding"
	"example.com/battleship/internal/seed"
	"example.com/battleship/odds"
	"example.com/battleship/player"
)

const (
	// For each shot below its floor, a shooter gains sayStep for good, once the
	// first sixth of the rounds has brought the weights near, and damping for
	// that round alone, which keeps the says from swinging.
	sayStep, damping = 0.4, 0.6
	// blur is the most by which a shooter at the likeliest cell misjudges a chance.
	// Without it the weights would learn the estimator's own order of near ties.
	blur = 0.02
)

type newShooter = func(*rand.Rand) player.Shooter

// A member is one shooter of a pool.
type member struct {
	name     string
	say      float64 // how much its games count: about how often it will be met
	floor    float64 // the mean shots that the fleets must last against it
	extraSay float64 // what it takes to hold the floor
	shooter  newShooter
}

// A pool scores fleets by how long they last against its members. One who beats
// its floor gets more say until it no longer does.
type pool struct {
	size
	rules   game.Rules
	members []*member
	worth   func(shots float64) float64
}

func (p *pool) add(name string, say, floor float64, shooter newShooter) {
	p.members = append(p.members, &member{name, say, floor, 0, shooter})
}

func (p *pool) addNamed(name string, say, floor float64) {
	p.add(name, say, floor, must(player.Named(name, p.rules)).NewShooter)
}

// play returns the shots that a shooter takes to sink each fleet.
func play(rules game.Rules, shooter newShooter, fleets []game.Layout, luck uint64) []float64 {
	strategy := player.Strategy{NewShooter: shooter}
	return must(arena.Lasts(context.Background(), rules, arena.Builtin(strategy), fleets, luck, runtime.GOMAXPROCS(0)))
}

// play returns the shots that a member takes in a round, and their mean.
func (p *pool) play(m *member, round int, fleets []game.Layout) (lasted []float64, mean float64) {
	lasted = play(p.rules, m.shooter, fleets, seed.Derive(p.seed, m.name, round))
	return lasted, stat.Mean(lasted, nil)
}

func (p *pool) score(round int, _ *hiding.Style, fleets []game.Layout) ([]float64, error) {
	scores, says, report := make([]float64, len(fleets)), 0.0, ""
	for _, m := range p.members {
		// The games of those with most say are most of the noise, so they play more.
		games := min(1+int(m.extraSay/4), 4)
		lasted, mean := p.play(m, round, slices.Repeat(fleets, games))
		if round >= p.rounds/6 {
			m.extraSay = max(0, m.extraSay+sayStep*(m.floor-mean))
		}
		extra := max(0, m.extraSay+damping*(m.floor-mean))
		for i, shots := range lasted {
			scores[i%len(fleets)] += (m.say*p.worth(shots) + extra*shots) / float64(games)
		}
		says += m.say + extra
		report += fmt.Sprintf("  %s %.1f (%.1f)", m.name, mean, m.say+extra)
	}
	log.Printf("round %d, shots (say):%s", round+1, report)
	floats.Scale(1/says, scores)
	return scores, nil
}

// likeliest returns shooters that fire at the likeliest cell by estimated odds.
// They stand in for the house level exact, at a tenth of its cost.
func likeliest(rules game.Rules, part odds.Part) newShooter {
	start, model := must(game.NewPosition(rules)), must(estimate.NewModel(rules, part))
	idle := &sync.Pool{New: func() any { return model.NewEstimator() }}
	return func(random *rand.Rand) player.Shooter { return &likeliestShooter{idle, start.Clone(), random} }
}

type likeliestShooter struct {
	idle     *sync.Pool
	position *game.Position
	random   *rand.Rand
}

func (s *likeliestShooter) Aim() (best game.Cell) {
	estimator, top := s.idle.Get().(*estimate.Estimator), -1.0
	defer s.idle.Put(estimator)
	estimator.Estimate(s.position)
	for _, c := range s.position.Untried().List() {
		if chance := estimator.Cell[c] * (1 + blur*s.random.Float64()); chance > top {
			best, top = c, chance
		}
	}
	return best
}

func (s *likeliestShooter) Observe(shot game.Shot) error { return s.position.Add(shot) }
