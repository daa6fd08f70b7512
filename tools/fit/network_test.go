package main

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"example.com/battleship/game"
	"example.com/battleship/internal/engine"
	"example.com/battleship/internal/seed"
)

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	random := seed.Rand(1, "test", 0)
	in, pull, hidden := []float64{0.3, -1, 2}, []float64{1, -0.5}, make([]float64, 64)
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
	if !floats.EqualApprox(got, want, 1e-4) {
		t.Errorf("got %.4f, want %.4f", got, want)
	}
}

func TestFitMovesTheNetworkAlikeOnAnyCores(t *testing.T) {
	run := func(cores, rounds int) engine.Net {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return train(size{rounds, 6, 1})
	}
	first, one, three := run(1, 0), run(1, warmUp+1), run(3, warmUp+1)
	if moved := floats.Distance(first, one, 2); moved == 0 || math.IsNaN(moved) {
		t.Errorf("a step moved the network by %g", moved)
	}
	if !slices.Equal(one, three) {
		t.Error("the network depends on the number of cores")
	}
}

func TestActorTurnsFromWhatItRegrets(t *testing.T) {
	const costly, helpful = 3, 5
	random, moves := seed.Rand(1, "test", 0), make([]move, 100)
	for i := range moves {
		m := &moves[i]
		m.departure[costly], m.departure[helpful] = random.NormFloat64(), random.NormFloat64()
		m.regret = m.departure[costly] - m.departure[helpful]
	}
	a := newActor(random)
	a.learn(moves, 0)
	var weights [engine.TraitCount]float64
	a.net.Apply(moves[0].view[:engine.StageSize], make([]float64, engine.Hidden), weights[:])
	if weights[costly] > -0.05 || weights[helpful] < 0.05 {
		t.Errorf("the costly trait weighs %.3f and the helpful one %.3f", weights[costly], weights[helpful])
	}
}

func TestCriticLearnsTheShotsLeft(t *testing.T) {
	moves, c := make([]move, 300*criticBatch), newCritic(seed.Rand(1, "test", 0))
	for i := range moves {
		moves[i].view[0], moves[i].value, moves[i].regret = float64(i%2), 10, float64(i%2*8-4)
	}
	c.learn(moves, 0)
	for _, m := range moves[:2] {
		if got := shotsLeft(c.net, &m.view, new([criticWidth]float64)); math.Abs(got-m.value-m.regret) > 0.5 {
			t.Errorf("it expects %.1f shots, want %g", got, m.value+m.regret)
		}
	}
}

func TestAMoveNotesHowItsCellDiffersFromTheOthers(t *testing.T) {
	candidates, random := []engine.Candidate{{Cell: 0}, {Cell: 1, Score: math.Log(3)}}, seed.Rand(1, "test", 0)
	candidates[1].Traits[0] = 1
	var chosen [2]float64
	for range 1000 {
		var m move
		cell := m.choose(candidates, random)
		want := map[game.Cell]float64{0: -0.75, 1: 0.25}[cell]
		if chosen[cell]++; math.Abs(m.departure[0]-want)+math.Abs(m.boldness-want*math.Log(3)) > 1e-9 {
			t.Fatalf("%s departs by %g and is bold by %g, want %g", cell, m.departure[0], m.boldness, want)
		}
	}
	if math.Abs(chosen[1]-750) > 50 {
		t.Errorf("the cells were chosen %v times, want 1 to 3", chosen)
	}
}

// To a critic that expects no shots at all, each one is a surprise.
func TestAMoveAnswersForTheShotsAfterIt(t *testing.T) {
	random := seed.Rand(1, "test", 0)
	moves := playAll(syllabus(), newActor(random).net, newCritic(random).net, 1, 0, 1)[0].moves
	if want := (1 - math.Pow(patience, float64(len(moves)))) / (1 - patience); math.Abs(moves[0].regret-want) > 1e-9 {
		t.Errorf("the first of %d moves is regretted by %g, want %g", len(moves), moves[0].regret, want)
	}
}
