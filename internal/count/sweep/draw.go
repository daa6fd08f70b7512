package sweep

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A fork is a node as a draw meets it.
type fork struct {
	start uint32 // of its blocks
	moves []move
	edges []edge
}

// Drawer returns a function that draws the berths of a layout, each layout as
// often as it weighs. The graph's last use must have been to Weigh it with these
// weights, for a total above 0, and the function is good until its next use.
func (g *Graph) Drawer(weights []float64) func(*rand.Rand) []int {
	var forks []fork // by start, so the first node comes last
	for _, l := range slices.Backward(g.layers) {
		edges := l.edges
		for _, n := range l.nodes {
			forks, edges = append(forks, fork{n.start, l.moves, edges[:n.edges]}), edges[n.edges:]
		}
	}
	weights = append(slices.Clip(weights), 1)
	return func(rng *rand.Rand) (berths []int) {
		for at, load := len(forks)-1, 0; at > 0; {
			e := g.choose(rng, &forks[at], load, weights)
			m := forks[at].moves[e.move]
			if m.berth < len(g.berths) {
				berths, load = append(berths, m.berth), load+g.loads.step[m.group]
			}
			at, _ = slices.BinarySearchFunc(forks[:at], e.start, func(f fork, start uint32) int { return cmp.Compare(f.start, start) })
		}
		return berths
	}
}

// choose picks an edge by the weight of the ways to go on by it.
func (g *Graph) choose(rng *rand.Rand, f *fork, load int, weights []float64) (chosen edge) {
	sum := 0.0
	for _, e := range f.edges {
		m := &f.moves[e.move]
		next := load + g.loads.step[m.group]
		k, found := slices.BinarySearch(g.firsts[e.start:][:e.blocks], uint16(next-next%blockSize))
		if !found || !g.loads.hasRoom(load, m.group) {
			continue
		}
		weight := weights[m.berth] * g.values[int(e.start)+k][next%blockSize]
		if sum += weight; weight > 0 && rng.Float64()*sum <= weight {
			chosen = e
		}
	}
	return chosen
}
