// Planes writes the vector kernels of package planes. Run it as
//
//	go generate ./internal/count/series/planes
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The words that open a step.
const (
	addsEnd = iota
	subsEnd
	productsEnd
	firstTerm
)

// A kernel does what runPortable does, in the same order, but keeps a block of
// many registers of the sum through a step's terms.
type kernel struct {
	name     string
	width    int // numbers to a register
	register func() VecVirtual
	// The sizes of block to try, in registers. The classic board takes 104
	// numbers, or 112 with a margin, and is fastest in as few blocks as can be.
	blocks []int

	numbers, step, left Register
}

func main() {
	ConstraintExpr("!purego")
	for _, k := range []kernel{
		{name: "runAVX512", width: 8, register: ZMM, blocks: []int{14, 13, 4, 1}},
		{name: "runAVX2", width: 4, register: YMM, blocks: []int{14, 12, 2}},
	} {
		k.function()
	}
	Generate()
}

func (k *kernel) function() {
	TEXT(k.name, NOSPLIT, "func(numbers []float64, size int, code []int32)")
	k.step, k.numbers, k.left = Load(Param("code").Base(), GP64()), GP64(), GP64()
	end := Load(Param("code").Len(), GP64())
	LEAQ(k.word(end), end)

	Label("step")
	CMPQ(k.step, end)
	JAE(LabelRef("done"))
	Load(Param("numbers").Base(), k.numbers)
	Load(Param("size"), k.left)
	for _, registers := range k.blocks {
		k.whileBlockFits(registers)
	}
	Label("next")
	MOVLQSX(k.opening(productsEnd), k.left)
	LEAQ(k.word(k.left).Offset(4), k.step)
	JMP(LabelRef("step"))

	Label("done")
	VZEROUPPER()
	RET()
}

func (k *kernel) whileBlockFits(registers int) {
	name, size := fmt.Sprint("block", registers), uint32(registers*k.width)
	Label(name)
	CMPQ(k.left, U32(size))
	JB(LabelRef(name + "_done"))
	k.block(name, registers)
	ADDQ(U32(8*size), k.numbers)
	SUBQ(U32(size), k.left)
	JZ(LabelRef("next"))
	JMP(LabelRef(name))
	Label(name + "_done")
}

func (k *kernel) block(name string, registers int) {
	sums := make([]VecVirtual, registers)
	for i := range sums {
		sums[i] = k.register()
		VXORPD(sums[i], sums[i], sums[i])
	}
	term := GP64()
	MOVQ(U32(firstTerm), term)
	nextPlane := func() Register {
		defer INCQ(term)
		return k.plane(k.word(term))
	}
	until := func(end int, run string, body func()) {
		loop, test := name+"_"+run, name+"_"+run+"_test"
		JMP(LabelRef(test))
		Label(loop)
		body()
		Label(test)
		CMPL(term.As32(), k.opening(end))
		JB(LabelRef(loop))
	}
	until(addsEnd, "add", func() {
		x := nextPlane()
		for i, sum := range sums {
			VADDPD(k.at(x, i), sum, sum)
		}
	})
	until(subsEnd, "subtract", func() {
		x := nextPlane()
		for i, sum := range sums {
			VSUBPD(k.at(x, i), sum, sum)
		}
	})
	until(productsEnd, "multiply", func() {
		x, y := nextPlane(), nextPlane()
		for i, sum := range sums {
			product := k.register()
			VMOVUPD(k.at(x, i), product)
			VMULPD(k.at(y, i), product, product)
			VADDPD(product, sum, sum)
		}
	})
	to := nextPlane()
	for i, sum := range sums {
		VMOVUPD(sum, k.at(to, i))
	}
}

// word and opening return a word of the step.
func (k *kernel) word(i Register) Mem { return Mem{Base: k.step, Index: i, Scale: 4} }
func (k *kernel) opening(i int) Mem   { return Mem{Base: k.step, Disp: 4 * i} }

// plane returns the address of the block in the plane whose index is in memory.
func (k *kernel) plane(index Mem) Register {
	address := GP64()
	MOVLQSX(index, address)
	LEAQ(Mem{Base: k.numbers, Index: address, Scale: 8}, address)
	return address
}

// at returns the operand for one register of a block.
func (k *kernel) at(plane Register, i int) Mem { return Mem{Base: plane, Disp: 8 * k.width * i} }
