package estimate

import "example.com/battleship/game"

// stride is the grid points in a row of the largest board with its margin.
const stride = game.MaxSide + 2

// A box is a rectangle of cells, as the grid points at its corners. Where ships
// must keep apart, a berth's box has a margin to the right and below, so that
// boxes overlap where ships would touch.
type box struct{ topLeft, topRight, bottomLeft, bottomRight uint16 }

func newBox(b game.Berth, margin int) box {
	top, bottom := b.Origin.Row()*stride, (b.End().Row()+margin+1)*stride
	left, right := b.Origin.Column(), b.End().Column()+margin+1
	return box{uint16(top + left), uint16(top + right), uint16(bottom + left), uint16(bottom + right)}
}

// A plane holds a weight for each grid point.
type plane [stride * stride]float64

// A field holds weighted boxes so that four look-ups give the weight of those
// that overlap any other. Two boxes overlap when each starts before the other
// ends, in rows and in columns.
type field struct {
	// For each corner of a box: the weight of those whose cell at that corner lies
	// above and to the left of a grid point.
	topLeft, topRight, bottomLeft, bottomRight plane
}

// fill replaces the field's boxes.
func (f *field) fill(rules *game.Rules, touch game.Touch, boxes []box, weights []float64) {
	margin := min(int(touch), 1)
	rows, columns := rules.Rows+margin, rules.Columns+margin
	for _, p := range [...]*plane{&f.topLeft, &f.topRight, &f.bottomLeft, &f.bottomRight} {
		clear(p[:(rows+1)*stride])
	}
	for i, weight := range weights[:len(boxes)] {
		b := &boxes[i]
		f.topLeft[b.topLeft+stride+1] += weight
		f.topRight[b.topRight+stride] += weight
		f.bottomLeft[b.bottomLeft+1] += weight
		f.bottomRight[b.bottomRight] += weight
	}
	for row := 1; row <= rows; row++ {
		var a, b, c, d float64
		for i := row*stride + 1; i <= row*stride+columns; i++ {
			a, b, c, d = a+f.topLeft[i], b+f.topRight[i], c+f.bottomLeft[i], d+f.bottomRight[i]
			f.topLeft[i], f.topRight[i] = a+f.topLeft[i-stride], b+f.topRight[i-stride]
			f.bottomLeft[i], f.bottomRight[i] = c+f.bottomLeft[i-stride], d+f.bottomRight[i-stride]
		}
	}
	if touch != game.TouchCorners {
		return
	}
	// Take out the boxes that would share only one cell, at opposite corners.
	for i, weight := range weights[:len(boxes)] {
		b := &boxes[i]
		f.topLeft[b.topLeft+stride+1] -= weight
		f.topRight[b.topRight+stride-1] += weight
		f.bottomLeft[b.bottomLeft-stride+1] += weight
		f.bottomRight[b.bottomRight-stride-1] -= weight
	}
}

// weigh sets each box's clash to the weight of the field's boxes that overlap it.
// It returns the sum of the clashes, each times its share.
func (f *field) weigh(boxes []box, shares, clashes []float64) (sum float64) {
	shares, clashes = shares[:len(boxes)], clashes[:len(boxes)]
	for i := range boxes {
		b := &boxes[i]
		clash := f.topLeft[b.bottomRight] - f.topRight[b.bottomLeft] - f.bottomLeft[b.topRight] + f.bottomRight[b.topLeft]
		clashes[i] = clash
		sum += shares[i] * clash
	}
	return sum
}

// spared returns the chance of escaping a clash, without the residue that
// rounding leaves of a certain one.
func spared(clash float64) float64 {
	if clash > 1-1e-12 {
		return 0
	}
	return 1 - clash
}
