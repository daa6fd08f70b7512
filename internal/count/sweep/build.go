package sweep

import (
	"context"
	"math/bits"
	"slices"
)

// About the nanoseconds and the bytes that each thing takes, building and weighing together.
const (
	moveWork, wordWork, blockWork, termWork      = 60, 4, 20, 4
	edgeBytes, nodeBytes, blockBytes, entryBytes = 8, 8, 34, 16
)

const checkEvery = 256 // nodes

// A builder makes a graph's layers one after another.
type builder struct {
	*Graph
	course  []stop
	waiting []nodeIndex // by layer, until it is explored
	spare   []nodeIndex // to use again
	sets    [][]uint64  // by layer: each node's loads
	byGroup [][]uint64  // room for a set of loads
}

// A nodeIndex finds a layer's nodes by their blocked cells.
type nodeIndex struct {
	blocked []window
	sets    []uint64 // the loads with which each can be reached
	table   []entry  // open addressing
}

type entry struct {
	blocked window
	node    uint32 // from 1; 0 if the entry is vacant
}

func newBuilder(g *Graph, course []stop) *builder {
	g.layers = make([]layer, len(course))
	b := &builder{Graph: g, course: course, waiting: make([]nodeIndex, len(course)), sets: make([][]uint64, len(course))}
	for range g.loads.step {
		b.byGroup = append(b.byGroup, make([]uint64, g.loads.words))
	}
	return b
}

// explore finds every node and edge that some load can reach.
func (b *builder) explore(ctx context.Context) error {
	words := b.loads.words
	nothingLaid := make([]uint64, words)
	nothingLaid[0] = 1
	b.enlist(&b.waiting[0], 0, nothingLaid)
	var edges []edge
	for i := range b.layers {
		r := &b.waiting[i]
		if len(r.blocked) == 0 {
			continue
		}
		b.meter.work += float64(len(r.blocked) * len(b.course[i].moves) * (moveWork + wordWork*words))
		nodes := make([]node, len(r.blocked))
		edges = edges[:0]
		for n, blocked := range r.blocked {
			if n%checkEvery == 0 {
				if err := b.meter.check(ctx); err != nil {
					return err
				}
			}
			before := len(edges)
			edges = b.branch(edges, i, blocked, r.sets[n*words:][:words])
			nodes[n].edges = uint16(len(edges) - before)
		}
		b.layers[i], b.sets[i] = layer{b.course[i].moves, nodes, append(make([]edge, 0, len(edges)+lookAhead), edges...)}, slices.Clone(r.sets)
		b.meter.bytes += len(edges)*edgeBytes + len(nodes)*(nodeBytes+8*words)
		clear(r.table)
		b.spare, *r = append(b.spare, nodeIndex{r.blocked[:0], r.sets[:0], r.table}), nodeIndex{}
	}
	return nil
}

// branch appends the edges that leave a node of layer i, and adds its loads to their ends.
func (b *builder) branch(edges []edge, i int, blocked window, set []uint64) []edge {
	here := &b.course[i]
	group, possible, after := -1, false, set
	for k := range here.moves {
		m := &here.moves[k]
		if m.body&blocked != 0 {
			continue
		}
		if m.group != group {
			group, after = m.group, b.byGroup[m.group]
			possible = b.loads.lay(after, set, group)
		}
		next := blocked | m.zone
		ahead := bits.TrailingZeros64(uint64(here.stops&^next)) & lastBit
		next >>= ahead
		there := &b.course[i+ahead]
		if !possible || there.stranded&^next != 0 {
			continue
		}
		next |= there.useless // nodes that differ only in useless cells are one
		r := &b.waiting[i+ahead]
		n := r.find(next)
		if n >= 0 {
			unite(r.sets[n*len(after):][:len(after)], after)
		} else {
			n = b.enlist(r, next, after)
		}
		edges = append(edges, edge{uint32(n), uint16(i + ahead), uint16(k)})
	}
	return edges
}

// find returns the node with these blocked cells, or -1.
func (r *nodeIndex) find(blocked window) int {
	if len(r.table) == 0 {
		return -1
	}
	return int(r.entry(blocked).node) - 1
}

// entry returns the entry that has a node, or that is to have it.
func (r *nodeIndex) entry(blocked window) *entry {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	for h, _ := bits.Mul64(uint64(blocked)*golden, uint64(len(r.table))); ; h++ {
		if e := &r.table[h&uint64(len(r.table)-1)]; e.node == 0 || e.blocked == blocked {
			return e
		}
	}
}

// enlist adds a node to a nodeIndex, and returns its number.
func (b *builder) enlist(r *nodeIndex, blocked window, set []uint64) int {
	if last := len(b.spare) - 1; r.table == nil && last >= 0 {
		*r, b.spare = b.spare[last], b.spare[:last]
	}
	if 2*len(r.blocked) >= len(r.table) {
		room := max(2*len(r.blocked), 4)
		b.meter.bytes += room * (2*entryBytes + 8 + 8*len(set))
		r.table = make([]entry, 2*room)
		r.blocked, r.sets = append(make([]window, 0, room), r.blocked...), append(make([]uint64, 0, room*len(set)), r.sets...)
		for n, blocked := range r.blocked {
			*r.entry(blocked) = entry{blocked, uint32(n + 1)}
		}
	}
	r.blocked, r.sets = append(r.blocked, blocked), append(r.sets, set...)
	*r.entry(blocked) = entry{blocked, uint32(len(r.blocked))}
	return len(r.blocked) - 1
}
