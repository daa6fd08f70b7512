package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/battleship/internal/engine"
)

const (
	criticWidth = 48
	criticBatch = 64
	// criticScale is the shots that an output of 1 stands for.
	criticScale = 10
)

// A view is what the critic sees: the stage, and which lesson this is.
type view [engine.StageSize + lessonCount]float64

// A critic learns how many shots are left, by the Adam method.
type critic struct {
	net            engine.Net
	mean, variance []float64
}

func newCritic(random *rand.Rand) *critic {
	net := newNet(len(view{}), criticWidth, 1, random)
	return &critic{net, make([]float64, len(net)), make([]float64, len(net))}
}

func shotsLeft(net engine.Net, v *view, hidden *[criticWidth]float64) float64 {
	var out [1]float64
	net.Apply(v[:], hidden[:], out[:])
	return criticScale * out[0]
}

// learn makes one pass over shuffled moves, with smaller steps as progress nears 1.
func (c *critic) learn(moves []move, progress float64) {
	rate := 0.002 * math.Pow(0.05, progress)
	gradient := make([]float64, len(c.net))
	var hidden [criticWidth]float64
	for batch := range slices.Chunk(moves, criticBatch) {
		clear(gradient)
		for i := range batch {
			m := &batch[i]
			excess := shotsLeft(c.net, &m.view, &hidden) - m.value - m.regret
			addGradient(gradient, c.net, m.view[:], hidden[:], []float64{excess})
		}
		for i, g := range gradient {
			c.mean[i] += 0.1 * (g - c.mean[i])
			c.variance[i] += 0.003 * (g*g - c.variance[i])
			c.net[i] -= rate * c.mean[i] / (math.Sqrt(c.variance[i]) + 1e-8)
		}
	}
}
