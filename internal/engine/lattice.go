package engine

import (
	"math"

	"example.com/battleship/game"
)

// The policy tells these lengths apart. Longer ships join the last class, and
// the network ignores shorter ones.
const (
	shortest, longest = 2, 5
	classes           = longest - shortest + 1
)

// A class sums up the ships of one length.
//
// Every n-th diagonal, rising or falling, makes a lattice that meets each berth
// of length n once. So each of the 2n lattices is a whole hunt for the class.
type class struct {
	chance           [game.MaxCells]float64 // of an unfound ship on each cell
	unfound, wounded float64                // the expected numbers with no hit, and hit but afloat
	need             float64                // about the chance that any is unfound
	scale            float64                // 1 over the largest chance
	horizon          float64                // about the shots that the best lattice takes to find one
	lattices         [2][longest]float64
	settled          float64 // the largest of the lattices' shares
}

// diagonals holds each cell's rising and falling diagonal, modulo each length.
var diagonals = func() (table [longest + 1][game.MaxCells][2]uint8) {
	for length := shortest; length <= longest; length++ {
		for i := range game.MaxCells {
			row, column := game.Cell(i).Row(), game.Cell(i).Column()
			table[length][i] = [2]uint8{uint8((row + column) % length), uint8((row + game.MaxSide - column) % length)}
		}
	}
	return table
}()

// weighLattices shares 1 among the lattices, most to those soonest done. To
// guess among chances p takes about half of (the sum of their roots) squared.
func (k *class) weighLattices(length int, cells []game.Cell) {
	if k.unfound < 1e-6 {
		return
	}
	var roots [2][longest]float64
	most := 0.0
	for _, c := range cells {
		root, on := math.Sqrt(k.chance[c]), diagonals[length][c]
		roots[0][on[0]] += root
		roots[1][on[1]] += root
		most = max(most, root)
	}
	k.need, k.scale = min(k.unfound, 1), 1/(most*most)
	least, total := math.Inf(1), 0.0
	for i := range 2 * length {
		least = min(least, roots[i%2][i/2])
	}
	k.horizon = least * least / k.unfound / 2
	for i := range 2 * length {
		k.lattices[i%2][i/2] = math.Exp(2 * (least - roots[i%2][i/2]) / most)
		total += k.lattices[i%2][i/2]
	}
	k.settled = 1 / total
}

// lattice returns the share of the lattices that hold the cell.
func (k *class) lattice(length int, c game.Cell) float64 {
	on := diagonals[length][c]
	return (k.lattices[0][on[0]] + k.lattices[1][on[1]]) * k.settled
}
