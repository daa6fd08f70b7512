package sweep

import (
	"context"
	"slices"
)

// Weigh returns the weight of all layouts, where each weighs the product of its
// berths' weights, and for each berth the weight of those that use it.
func (g *Graph) Weigh(ctx context.Context, weights []float64) (total float64, shares []float64, err error) {
	if g.values == nil {
		g.values = make([]block[float64], len(g.firsts))
	}
	clear(g.values) // even when new: a page that is first read takes two faults
	return weigh(ctx, g, g.values, weights, fastest())
}

// A workspace is where one node at a time has its values spread out by load.
type workspace[T number] struct {
	kernels[T]
	firsts  []uint16
	values  []block[T]
	before  []T        // the weight of the ways to get to the node; 0 between nodes
	after   []T        // and of the ways to go on
	byGroup []carry[T] // without weights
	carries []carry[T] // by move of the layer at hand
}

func newWorkspace[T number](g *Graph, values []block[T], k kernels[T]) *workspace[T] {
	// Load 0 lies halfway, so that a step back from any load stays inside.
	size := 64 * g.loads.words
	before, after := make([]T, 2*size), make([]T, 2*size)
	b := &workspace[T]{kernels: k, firsts: g.firsts, values: values, before: before[size:], after: after[size:]}
	for group, step := range g.loads.step {
		room := make([]T, size)
		for load := range g.loads.count - step {
			if g.loads.hasRoom(load, group) {
				room[load+step] = 1
			}
		}
		b.byGroup = append(b.byGroup, carry[T]{before: before[size-step:], after: after[size-step:], room: room})
	}
	return b
}

// weigh leaves in values, which start as 0, the weight of the ways to go on from each load of each node.
func weigh[T number](ctx context.Context, g *Graph, values []block[T], weights []T, k kernels[T]) (total T, shares []T, err error) {
	weights = append(slices.Clip(weights), 1) // for a pass
	if shares = make([]T, len(weights)); len(values) == 0 {
		return 0, shares[1:], nil
	}
	b := newWorkspace(g, values, k)
	cross := func(l *layer, visit func(firsts []uint16, values []block[T], edges []edge)) {
		if len(l.edges) == 0 || ctx.Err() != nil {
			return
		}
		b.carries = b.carries[:0]
		for k, m := range l.moves {
			b.carries = append(b.carries, b.byGroup[m.group])
			b.carries[k].weight = weights[m.berth]
		}
		edges := l.edges
		for _, n := range l.nodes {
			visit(g.firsts[n.start:][:n.blocks], values[n.start:][:n.blocks], edges[:n.edges])
			edges = edges[n.edges:]
		}
		for k, m := range l.moves {
			s := &b.carries[k].share
			shares[m.berth] += s[0] + s[1] + s[2] + s[3]
		}
	}
	start, end := &values[len(values)-1][0], &values[0][(g.loads.count-1)%blockSize]
	*start = 1
	for i := range g.layers {
		cross(&g.layers[i], b.forward)
	}
	total, values[0] = *end, block[T]{}
	*end = 1
	for i := range slices.Backward(g.layers) {
		cross(&g.layers[i], b.backward)
	}
	return total, shares[:len(shares)-1], ctx.Err()
}

// forward passes the ways to get to a node on to the nodes that follow it.
func (b *workspace[T]) forward(firsts []uint16, values []block[T], edges []edge) {
	before := b.before
	for k, first := range firsts {
		*at(before, first) = values[k]
	}
	b.push(edges, b.carries, b.firsts, b.values)
	for _, first := range firsts {
		*at(before, first) = block[T]{}
	}
}

// backward replaces the ways to get to a node by the ways to go on from it.
func (b *workspace[T]) backward(firsts []uint16, values []block[T], edges []edge) {
	before, after := b.before, b.after
	for k, first := range firsts {
		*at(before, first), *at(after, first) = values[k], block[T]{}
	}
	b.pull(edges, b.carries, b.firsts, b.values)
	for k, first := range firsts {
		values[k], *at(before, first) = *at(after, first), block[T]{}
	}
}
