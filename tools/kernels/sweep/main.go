// Sweep writes the vector kernels of package sweep. Run it as
//
//	go generate ./internal/count/sweep
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The byte offsets of the fields of an edge and of a carry, and their sizes.
const (
	edgeStart, edgeBlocks, edgeMove, edgeSize = 0, 4, 6, 8

	carryBefore, carryAfter, carryRoom = 0, 24, 48
	carryWeight, carryShare, carrySize = 72, 80, 112
)

const (
	blockBytes = 32
	lookAhead  = 6 // edges, as in package sweep
	prefetched = 8 // cache lines of an edge's blocks
)

// An edge holds what the loop over its blocks needs.
type edge struct {
	carry, firsts, values, left Register
	weight                      VecVirtual
}

// The kernels do what push and pull do, in the same order, with a block in a register.
func main() {
	ConstraintExpr("!purego")
	eachEdge("pushAVX", func(e edge) {
		before := e.slice(carryBefore)
		e.eachBlock(func(x VecVirtual, first Register, value Mem) {
			VMULPD(before.Idx(first, 8), x, x)
			VADDPD(value, x, x)
			VMOVUPD(x, value)
		})
	})
	eachEdge("pullAVX", func(e edge) {
		before, after, share := e.slice(carryBefore), e.slice(carryAfter), YMM()
		VMOVUPD(Mem{Base: e.carry, Disp: carryShare}, share)
		e.eachBlock(func(x VecVirtual, first Register, value Mem) {
			sum := YMM()
			VMULPD(value, x, x)
			VADDPD(after.Idx(first, 8), x, sum)
			VMOVUPD(sum, after.Idx(first, 8))
			VMULPD(before.Idx(first, 8), x, x)
			VADDPD(x, share, share)
		})
		VMOVUPD(share, Mem{Base: e.carry, Disp: carryShare})
	})
	Generate()
}

// eachEdge writes a function that runs body for each edge. There is at least one.
func eachEdge(name string, body func(edge)) {
	TEXT(name, NOSPLIT, "func(edges, carries, firsts, values []struct{})")
	base := func(param string) Register { return Load(Param(param).Base(), GP64()) }
	at, carries, firsts, values := Mem{Base: base("edges")}, base("carries"), base("firsts"), base("values")
	left := Load(Param("edges").Len(), GP64())
	blocks := func(of Mem) (ownFirsts, ownValues Register) {
		ownFirsts, ownValues = GP64(), GP64()
		MOVLQZX(of.Offset(edgeStart), ownValues)
		LEAQ(Mem{Base: firsts, Index: ownValues, Scale: 2}, ownFirsts)
		IMUL3Q(U32(blockBytes), ownValues, ownValues)
		ADDQ(values, ownValues)
		return ownFirsts, ownValues
	}

	Label("edge")
	laterFirsts, laterValues := blocks(at.Offset(lookAhead * edgeSize))
	PREFETCHT0(Mem{Base: laterFirsts})
	for line := range prefetched {
		PREFETCHT0(Mem{Base: laterValues, Disp: 64 * line})
	}
	e := edge{carry: GP64(), left: GP64(), weight: YMM()}
	e.firsts, e.values = blocks(at)
	MOVWQZX(at.Offset(edgeBlocks), e.left)
	MOVWQZX(at.Offset(edgeMove), e.carry)
	IMUL3Q(U32(carrySize), e.carry, e.carry)
	ADDQ(carries, e.carry)
	VBROADCASTSD(Mem{Base: e.carry, Disp: carryWeight}, e.weight)
	body(e)
	ADDQ(U8(edgeSize), at.Base)
	DECQ(left)
	JNZ(LabelRef("edge"))
	VZEROUPPER()
	RET()
}

// slice returns the start of one of the carry's slices.
func (e edge) slice(field int) Mem {
	base := GP64()
	MOVQ(Mem{Base: e.carry, Disp: field}, base)
	return Mem{Base: base}
}

// eachBlock gives body the weight where the move has room, the block's first load, and its values.
func (e edge) eachBlock(body func(x VecVirtual, first Register, value Mem)) {
	room, first, x := e.slice(carryRoom), GP64(), YMM()
	Label("block")
	MOVWQZX(Mem{Base: e.firsts}, first)
	VMULPD(room.Idx(first, 8), e.weight, x)
	body(x, first, Mem{Base: e.values})
	ADDQ(U8(2), e.firsts)
	ADDQ(U8(blockBytes), e.values)
	DECQ(e.left)
	JNZ(LabelRef("block"))
}
