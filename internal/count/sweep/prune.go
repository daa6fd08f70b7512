package sweep

import (
	"context"
	"math/bits"
	"slices"
)

// prune leaves each node only the loads that can still be completed, gives it
// its blocks, and points the edges at them. It goes from the last layer to the first.
func (b *builder) prune(ctx context.Context) error {
	words, end, size := b.loads.words, len(b.layers)-1, 0
	wanted := make([]uint64, words)
	for _, after := range b.byGroup {
		clear(after) // of what exploring left there
	}
	for i := end; i >= 0; i-- {
		l, terms, before := &b.layers[i], 0, size
		edges, kept := l.edges, l.edges[:0]
		for n := range l.nodes {
			from, first := &l.nodes[n], len(kept)
			for _, e := range edges[:from.edges] {
				if to := b.layers[e.blocks].nodes[e.start]; to.blocks > 0 {
					unite(b.byGroup[l.moves[e.move].group], b.sets[e.blocks][int(e.start)*words:])
					kept, terms = append(kept, edge{to.start, to.blocks, e.move}), terms+int(to.blocks)
				}
			}
			edges = edges[from.edges:]
			for group, after := range b.byGroup {
				b.loads.lift(wanted, after, group)
			}
			if i == end {
				wanted[words-1] = 1 << ((b.loads.count - 1) % 64)
			}
			set, blocks := b.sets[i][n*words:][:words], 0
			for w, word := range wanted {
				set[w], wanted[w] = set[w]&word, 0
				blocks += bits.OnesCount64(blocksOf(set[w]))
			}
			if blocks == 0 {
				kept = kept[:first]
			}
			*from = node{uint32(size), uint16(blocks), uint16(len(kept) - first)}
			size += blocks
		}
		l.edges = kept
		b.meter.work += float64(blockWork*(size-before) + termWork*terms)
		b.meter.bytes += blockBytes * (size - before)
		if err := b.meter.check(ctx); err != nil {
			return err
		}
	}
	b.firsts = make([]uint16, size)
	rest := b.firsts
	for i := end; i >= 0; i-- {
		for n := range b.layers[i].nodes {
			rest = listBlocks(rest, b.sets[i][n*words:][:words])
		}
		b.layers[i].nodes = slices.DeleteFunc(b.layers[i].nodes, func(n node) bool { return n.blocks == 0 })
	}
	return nil
}
