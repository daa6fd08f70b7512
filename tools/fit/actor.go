package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/battleship/internal/engine"
)

const (
	// fisherMoves is how many moves a round adds to the Fisher matrix.
	fisherMoves = 2500
	// largestChange bounds a step's mean divergence from the policy before it.
	largestChange = 0.02
)

// An actor improves the policy by natural gradient: each step lowers a cell's
// score in proportion to the regret that its traits predict.
type actor struct {
	net    engine.Net
	fisher *mat.SymDense
}

// newActor starts from a policy that mostly fires at the likeliest cell.
func newActor(random *rand.Rand) *actor {
	net := newNet(engine.StageSize, engine.Hidden, engine.TraitCount, random)
	net[engine.Hidden*(1+engine.StageSize)] = 8 // the bias of the first trait
	return &actor{net, mat.NewSymDense(len(net), nil)}
}

// learn takes one step on shuffled moves. As progress nears 1 the steps shrink,
// and so does the temperature: the regret that is worth a unit of score.
func (a *actor) learn(moves []move, progress float64) {
	rate, temperature := 12*math.Pow(0.25, progress), 0.012*math.Pow(0.25, progress)
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.forced })
	size, sampled := len(a.net), min(fisherMoves, len(moves))
	gradient, rows := make([]float64, size), mat.NewDense(sampled, size, nil)
	var hidden [engine.Hidden]float64
	var pull [engine.TraitCount]float64
	for i := range moves {
		m := &moves[i]
		stage := m.view[:engine.StageSize]
		a.net.Apply(stage, hidden[:], nil)
		if i < sampled {
			addGradient(rows.RawRowView(i), a.net, stage, hidden[:], m.departure[:])
		}
		floats.ScaleTo(pull[:], (m.regret+temperature*m.boldness)/float64(len(moves)), m.departure[:])
		addGradient(gradient, a.net, stage, hidden[:], pull[:])
	}
	a.fisher.ScaleSym(0.5, a.fisher)
	a.fisher.SymRankK(a.fisher, 0.5/float64(sampled), rows.T())
	step := a.solve(gradient)
	floats.AddScaled(a.net, -min(rate, math.Sqrt(2*largestChange/floats.Dot(step, gradient))), step)
}

// solve divides by the Fisher matrix, damped so that weights which the moves
// say little about stay put.
func (a *actor) solve(gradient []float64) []float64 {
	size := len(gradient)
	damped := mat.NewSymDense(size, nil)
	damped.CopySym(a.fisher)
	for i := range size {
		damped.SetSym(i, i, damped.At(i, i)*1.002+1e-4)
	}
	var factors mat.Cholesky
	if !factors.Factorize(damped) {
		panic("the fit has diverged")
	}
	step := make([]float64, size)
	check(factors.SolveVecTo(mat.NewVecDense(size, step), mat.NewVecDense(size, gradient)))
	return step
}
