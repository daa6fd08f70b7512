package estimate

import "example.com/battleship/game"

// A box is a rectangle, as the cells at its corners.
type box struct{ topLeft, topRight, bottomLeft, bottomRight game.Cell }

// A shape is a berth's own box, and the same grown by a column, a row and both.
type shape [4]box

func newShape(rules game.Rules, b game.Berth) (s shape) {
	for i := range s {
		top, bottom := max(b.Origin.Row()-i/2, 0), min(b.End().Row()+i/2, rules.Rows-1)
		left, right := max(b.Origin.Column()-i%2, 0), min(b.End().Column()+i%2, rules.Columns-1)
		s[i] = box{game.At(top, left), game.At(top, right), game.At(bottom, left), game.At(bottom, right)}
	}
	return s
}

const (
	down  = game.MaxSide
	zeros = game.MaxCells + 2*down
)

// A plane holds a weight for each cell. Past them come room for the last one's
// neighbours, so that they need no check, and a row of zeros.
type plane [zeros + down]float64

// A field holds weighted berths so that four look-ups give the weight of those
// that meet any box. A berth does when it starts no later than the box ends, and
// does not end before the box starts, in rows and in columns.
type field struct {
	// The weight of the berths that start no later than a cell's row and column; that
	// also end before its column; that also end above its row; and that do both.
	started, before, above, past plane
}

// fill replaces the field's berths, and scales their weights.
func (f *field) fill(rules *game.Rules, shapes []shape, weights []float64, scale float64) {
	for _, p := range [...]*plane{&f.started, &f.before, &f.above, &f.past} {
		clear(p[:rules.Rows*down])
	}
	for i, weight := range weights[:len(shapes)] {
		own, weight := &shapes[i][0], weight*scale
		f.started[own.topLeft] += weight
		f.before[int(own.topRight)+1] += weight
		f.above[int(own.bottomLeft)+down] += weight
		f.past[int(own.bottomRight)+down+1] += weight
	}
	for first, above := 0, zeros; first < rules.Rows*down; first, above = first+down, first {
		f.before[first], f.past[first] = 0, 0 // what ran off the end of the row above
		var a, b, c, d float64
		for column := range rules.Columns {
			i, up := game.Cell(first+column), above+column
			a, b, c, d = a+f.started[i], b+f.before[i], c+f.above[i], d+f.past[i]
			f.started[i], f.before[i], f.above[i], f.past[i] = a+f.started[up], b+f.before[up], c+f.above[up], d+f.past[up]
		}
	}
}

func (f *field) meeting(b *box) float64 {
	return f.started[b.bottomRight] - f.before[b.bottomLeft] - f.above[b.topRight] + f.past[b.topLeft]
}

// weigh sets each shape's clash to the weight of the field's berths that may not
// lie with it. It returns the sum of the clashes, each times its share.
func (f *field) weigh(touch game.Touch, shapes []shape, shares, clashes []float64) (sum float64) {
	shares, clashes = shares[:len(shapes)], clashes[:len(shapes)]
	for i := range shapes {
		var clash float64
		switch s := &shapes[i]; touch {
		case game.TouchAny:
			clash = f.meeting(&s[0])
		case game.TouchNone:
			clash = f.meeting(&s[3])
		case game.TouchCorners:
			// A straight ship that meets both arms of the cross meets its middle.
			clash = f.meeting(&s[1]) + f.meeting(&s[2]) - f.meeting(&s[0])
		}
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
