package estimate

import "example.com/battleship/game"

const stride = game.MaxSide + 1

// A tally holds weighted berths so that four look-ups give the weight of those
// that meet any rectangle. Its entry for a grid point sums the berths whose
// top-left, top-right, bottom-left and bottom-right cells lie above and to the
// left of that point. A berth meets a rectangle when it starts before the
// rectangle's end and does not end before its start, in rows and in columns.
type tally [stride * stride][4]float64

// A box is a rectangle of cells, as the grid points at its corners.
type box struct{ topLeft, topRight, bottomLeft, bottomRight uint16 }

// newBox returns the rectangle of a berth grown by some rows and columns.
func newBox(rules game.Rules, b game.Berth, rows, columns int) box {
	top, bottom := max(b.Origin.Row()-rows, 0)*stride, min(b.End().Row()+rows+1, rules.Rows)*stride
	left, right := max(b.Origin.Column()-columns, 0), min(b.End().Column()+columns+1, rules.Columns)
	return box{uint16(top + left), uint16(top + right), uint16(bottom + left), uint16(bottom + right)}
}

func (f *tally) reset(rules game.Rules) { clear(f[:(rules.Rows+1)*stride]) }

func (f *tally) add(s *Berth, weight float64) {
	own := s.boxes[0]
	f[own.topLeft+stride+1][0] += weight
	f[own.topRight+stride][1] += weight
	f[own.bottomLeft+1][2] += weight
	f[own.bottomRight][3] += weight
}

// sum readies the tally for look-ups, once every berth is added.
func (f *tally) sum(rules game.Rules) {
	for row := 1; row <= rules.Rows; row++ {
		line := f[row*stride+1:][:rules.Columns]
		above := f[(row-1)*stride+1:][:len(line)]
		var a, b, c, d float64
		for i := range line {
			here, up := &line[i], &above[i]
			a, b, c, d = a+here[0], b+here[1], c+here[2], d+here[3]
			here[0], here[1], here[2], here[3] = a+up[0], b+up[1], c+up[2], d+up[3]
		}
	}
}

func (f *tally) within(r *box) float64 {
	return f[r.bottomRight][0] - f[r.bottomLeft][1] - f[r.topRight][2] + f[r.topLeft][3]
}

// clash returns the weight of the berths that may not lie together with s.
func (f *tally) clash(s *Berth, touch game.Touch) float64 {
	if touch == game.TouchCorners {
		// A straight ship that meets both arms of the cross meets its middle.
		return f.within(&s.boxes[1]) + f.within(&s.boxes[2]) - f.within(&s.boxes[0])
	}
	return f.within(&s.boxes[touch/game.TouchNone*3])
}

// spared returns the chance of escaping a clash, without the residue that
// rounding leaves of a certain one.
func spared(clash float64) float64 {
	if clash > 1-1e-12 {
		return 0
	}
	return 1 - clash
}
