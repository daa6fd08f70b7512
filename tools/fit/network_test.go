package main

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"example.com/battleship/internal/engine"
	"example.com/battleship/internal/seed"
)

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	random := seed.Rand(1, "test", 0)
	in, pull, hidden := []float64{0.3, -1, 2}, []float64{1, -0.5}, make([]float64, 4)
	net := newNet(len(in), len(hidden), len(pull), random)
	for i := range net {
		net[i] = random.NormFloat64()
	}
	want := fd.Gradient(nil, func(weights []float64) float64 {
		out := make([]float64, len(pull))
		engine.Net(weights).Apply(in, hidden, out)
		return floats.Dot(out, pull)
	}, net, nil)
	got := make([]float64, len(net))
	net.Apply(in, hidden, nil)
	addGradient(got, net, in, hidden, pull)
	if !floats.EqualApprox(got, want, 1e-5) {
		t.Errorf("got %.4f, want %.4f", got, want)
	}
}

func TestFitMovesTheNetworkAlikeOnAnyCores(t *testing.T) {
	run := func(cores, rounds int) engine.Net {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		net, err := train(size{rounds, 6, 1})
		if err != nil {
			t.Fatal(err)
		}
		return net
	}
	first, one, three := run(1, 0), run(1, warmUp+1), run(3, warmUp+1)
	if moved := floats.Distance(first, one, 2); moved == 0 || math.IsNaN(moved) {
		t.Errorf("a step moved the network by %g", moved)
	}
	if !slices.Equal(one, three) {
		t.Error("the network depends on the number of cores")
	}
}
