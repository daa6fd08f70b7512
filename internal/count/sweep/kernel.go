package sweep

import "slices"

// A number is a weight, or a count modulo 2^64.
type number interface{ float64 | uint64 }

type block[T number] [blockSize]T

// A carry is a move as the kernels see it, by the load that it leads to. The
// vector kernels know its layout, and that of an edge.
type carry[T number] struct {
	before, after []T // the node's, a step back
	room          []T // 1 where the move can lead, and otherwise 0
	weight        T
	share         block[T]
}

// Kernels carry values along the edges of one node. Their conversions keep a product
// from being fused with a sum, so that every machine rounds alike.
type kernels[T number] struct {
	push, pull func(edges []edge, carries []carry[T], firsts []uint16, values []block[T])
}

func portable[T number]() kernels[T] { return kernels[T]{push[T], pull[T]} }

func at[T number](values []T, first uint16) *block[T] {
	return (*block[T])(values[first : int(first)+blockSize : int(first)+blockSize])
}

// push adds the ways to get to a node to the nodes that follow it.
//
//nolint:unconvert // see kernels
func push[T number](edges []edge, carries []carry[T], firsts []uint16, values []block[T]) {
	for _, e := range edges {
		c, own := &carries[e.move], values[e.start:][:e.blocks]
		w, befores, rooms := c.weight, c.before[:len(c.room):len(c.room)], slices.Clip(c.room)
		for k, first := range firsts[e.start:][:len(own)] {
			to, before, room := &own[k], at(befores, first), at(rooms, first)
			to[0] += T(w * room[0] * before[0])
			to[1] += T(w * room[1] * before[1])
			to[2] += T(w * room[2] * before[2])
			to[3] += T(w * room[3] * before[3])
		}
	}
}

// pull adds up the ways to go on from a node. An edge's share is the ways to get
// to it times the ways to go on by it.
//
//nolint:unconvert // see kernels
func pull[T number](edges []edge, carries []carry[T], firsts []uint16, values []block[T]) {
	for _, e := range edges {
		c, own := &carries[e.move], values[e.start:][:e.blocks]
		w, befores, afters, rooms := c.weight, c.before[:len(c.room):len(c.room)], c.after[:len(c.room):len(c.room)], slices.Clip(c.room)
		s0, s1, s2, s3 := c.share[0], c.share[1], c.share[2], c.share[3]
		for k, first := range firsts[e.start:][:len(own)] {
			to, before, after, room := &own[k], at(befores, first), at(afters, first), at(rooms, first)
			x0, x1, x2, x3 := T(w*room[0]*to[0]), T(w*room[1]*to[1]), T(w*room[2]*to[2]), T(w*room[3]*to[3])
			after[0], after[1], after[2], after[3] = after[0]+x0, after[1]+x1, after[2]+x2, after[3]+x3
			s0, s1, s2, s3 = s0+T(x0*before[0]), s1+T(x1*before[1]), s2+T(x2*before[2]), s3+T(x3*before[3])
		}
		c.share = block[T]{s0, s1, s2, s3}
	}
}
