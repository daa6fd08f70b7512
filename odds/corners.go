package odds

// Under TouchCorners, grown ships clash as under TouchNone unless all that they
// share is one cell, at opposite corners of the two. So the site of each cell
// gives way to seven, which leave out the ships that have certain corners there:
//
//   - all ships
//   - all but top-left    + all but bottom-right    - all but those two
//   - all but top-right   + all but bottom-left     - all but those two
//
// For up to three ships on the cell, that adds up to 0 if two of them meet at
// opposite corners, and otherwise to 1. The six new planes follow the usual four.
const (
	topLeft = iota
	bottomRight
	falling // both of those
	topRight
	bottomLeft
	rising // both of those
	cornerPlanes
)

func (g *grid) cornerPlanes(f []float64) (planes [cornerPlanes][]float64) {
	for i := range planes {
		planes[i] = f[(4+i)*g.area:][:g.area]
	}
	return planes
}

// noteCorners sums the berths that have each corner on each cell, from the marks.
func (g *grid) noteCorners(f []float64) {
	firstAcross, firstDown, lastAcross, lastDown := g.planes(f)
	at := g.cornerPlanes(f)
	for i := range firstAcross {
		left, right, bottom, far := firstAcross[i]+firstDown[i], lastAcross[i], lastDown[i], 0.0
		if i > 0 {
			right, far = right+firstDown[i-1], lastDown[i-1]
		}
		if above := i - g.width; above >= 0 {
			bottom, far = bottom+firstAcross[above], far+lastAcross[above]
		}
		at[topLeft][i], at[topRight][i], at[bottomLeft][i], at[bottomRight][i] = left, right, bottom, far
	}
}

// spreadCorners turns what noteCorners left into the six planes of sites.
func (g *grid) spreadCorners(f []float64) {
	_, cells, _, _ := g.planes(f)
	at := g.cornerPlanes(f)
	for _, diagonal := range [...]int{topLeft, topRight} {
		one, other, both := at[diagonal][:len(cells)], at[diagonal+1][:len(cells)], at[diagonal+2][:len(cells)]
		for i, all := range cells {
			one[i], other[i], both[i] = all-one[i], all-other[i], all-one[i]-other[i]
		}
	}
}

// gatherCells fills sums with the signed sum of each cell's seven sites.
func (g *grid) gatherCells(sums, f []float64) []float64 {
	_, cells, _, _ := g.planes(f)
	at := g.cornerPlanes(f)
	for i, all := range cells {
		sums[i] = at[topLeft][i] + at[bottomRight][i] - at[falling][i] + at[topRight][i] + at[bottomLeft][i] - at[rising][i] - all
	}
	return sums
}

// gatherCorners takes out of the marks the sites that a berth lacks at its corners.
func (g *grid) gatherCorners(marks, f []float64) {
	firstAcross, firstDown, lastAcross, lastDown := g.planes(marks)
	at := g.cornerPlanes(f)
	for i := range firstAcross {
		left, far := at[topLeft][i]-at[falling][i], at[bottomRight][i]-at[falling][i]
		right, bottom := at[topRight][i]-at[rising][i], at[bottomLeft][i]-at[rising][i]
		firstAcross[i] += left
		firstDown[i] += left
		lastAcross[i] -= right
		lastDown[i] -= bottom
		if i > 0 {
			firstDown[i-1] += right
			lastDown[i-1] -= far
		}
		if above := i - g.width; above >= 0 {
			firstAcross[above] += bottom
			lastAcross[above] -= far
		}
	}
}
