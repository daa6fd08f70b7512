package main

import (
	"log"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/battleship/internal/engine"
	"example.com/battleship/internal/seed"
)

// warmUp is how many rounds the critic learns alone, before it is listened to.
const warmUp = 3

// fitNetwork fits the policy's network by self-play.
func fitNetwork(s size) string {
	text := "var fitted = Net{"
	for i, weight := range train(s) {
		if i%16 == 0 {
			text += "\n"
		}
		text += decimal(weight) + ","
	}
	return text + "\n}"
}

// train improves a network round by round.
func train(s size) engine.Net {
	lessons, random := syllabus(), seed.Rand(s.seed, "fit", 0)
	actor, judge := newActor(random), newCritic(random)
	for round := range s.rounds {
		episodes := playAll(lessons, actor.net, judge.net, s.seed, round*s.games, s.games)
		var moves []move
		var shots, adjusted []float64
		for _, e := range episodes {
			moves = append(moves, e.moves...)
			if e.lesson == 0 {
				shots, adjusted = append(shots, float64(len(e.moves))), append(adjusted, float64(len(e.moves))-e.luck)
			}
		}
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		progress := float64(round) / float64(s.rounds)
		judge.learn(moves, progress)
		if round >= warmUp {
			actor.learn(moves, progress)
		}
		mean, deviation := stat.MeanStdDev(adjusted, nil)
		log.Printf("round %d: %.2f shots; less luck %.3f, deviation %.2f", round+1, stat.Mean(shots, nil), mean, deviation)
	}
	return actor.net
}

// newNet returns a network with random hidden units and outputs of 0.
func newNet(in, hidden, out int, random *rand.Rand) engine.Net {
	net := make(engine.Net, hidden*(1+in)+out*(1+hidden))
	for i := range hidden * (1 + in) {
		net[i] = 1.5 * random.NormFloat64() / math.Sqrt(float64(in))
	}
	return net
}

// addGradient adds to sum the gradient, by the weights, of the outputs' product
// with pull. Net.Apply must have filled hidden from in.
func addGradient(sum []float64, net engine.Net, in, hidden, pull []float64) {
	back, at := make([]float64, len(hidden)), len(hidden)*(1+len(in))
	for _, p := range pull {
		sum[at] += p
		floats.AddScaled(sum[at+1:][:len(hidden)], p, hidden)
		floats.AddScaled(back, p, net[at+1:][:len(hidden)])
		at += 1 + len(hidden)
	}
	for i, h := range hidden {
		p, at := back[i]*(1-h*h)*math.Sqrt(1-h*h), i*(1+len(in))
		sum[at] += p
		floats.AddScaled(sum[at+1:][:len(in)], p, in)
	}
}
