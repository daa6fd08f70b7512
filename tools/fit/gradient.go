package main

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"example.com/battleship/internal/engine"
)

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
	var room [criticWidth]float64
	back, at := room[:len(hidden)], len(hidden)*(1+len(in))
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
