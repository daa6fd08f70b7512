package main

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

const axes = 3

// bounds holds the least and the greatest share that is tried for the parts
// that hide as people do, near the border, and apart.
var bounds = [axes][2]float64{{0.01, 0.14}, {0.04, 0.14}, {0.004, 0.03}}

// A point places each share between its bounds, from -1 to 1. The scale is that
// of square roots, since a part's first percent matters most.
type point [axes]float64

func (p point) shares() (shares [axes]float64) {
	for axis, x := range p {
		root := (math.Sqrt(bounds[axis][0])*(1-x) + math.Sqrt(bounds[axis][1])*(1+x)) / 2
		shares[axis] = root * root
	}
	return shares
}

// A plane is a value at the origin, and a slope along each axis.
type plane [1 + axes]float64

func (f plane) at(p point) float64 {
	value := f[0]
	for axis, x := range p {
		value += f[1+axis] * x
	}
	return value
}

// fitPlane returns the plane of least squares through the values at the points.
func fitPlane(points []point, values []float64) (f plane, err error) {
	design := mat.NewDense(len(points), len(f), nil)
	for i, p := range points {
		design.SetRow(i, append([]float64{1}, p[:]...))
	}
	err = mat.NewVecDense(len(f), f[:]).SolveVec(design, mat.NewVecDense(len(values), values))
	return f, err
}
