package planes

import (
	"slices"
	"sync"
)

// chunk is how many numbers the widest register holds. Planes are whole chunks.
const chunk = 8

// A Program is steps whose planes have become indexes into a Memory. It is safe
// for concurrent use. Planes lie in a row, with enough zeros round each that a
// shifted term needs no check at the ends:
//
//	| Zero | gap | input 0 | gap | input 1 | gap | ... | gap |
//
// The fields are exported so that a program can be stored as Go source. They must
// be as Build left them, since the vector kernels check no bounds.
type Program struct {
	Cells, Gap int
	Planes     int    // that are ever in use at once
	Stages     []Code // each but the last ends with a Total
	Outputs    []Plane

	memories sync.Pool
}

// Build returns the program for the outputs, and uses up the Builder. No output
// may be Zero or shifted.
//
// A plane has the cells asked for, and then up to seven more that are 0 in an input.
func (b *Builder) Build(cells int, outputs ...Plane) *Program {
	var reach Plane
	for _, s := range b.steps {
		for _, term := range b.code[s.start:].terms() {
			reach = max(reach, term.shift(), -term.shift())
		}
	}
	p := &Program{Cells: cells, Gap: inChunks(int(reach)), Outputs: slices.Clone(outputs)}
	p.arrange(b)
	return p
}

// terms returns those of the first step.
func (c Code) terms() []Plane { return c[firstTerm:c[productsEnd]] }

func inChunks(n int) int { return (n + chunk - 1) &^ (chunk - 1) }

func (p *Program) place(i int) Plane { return Plane((i + 1) * (inChunks(p.Cells) + p.Gap)) }

// arrange turns planes into places, and keeps the steps that the outputs need.
// It goes backwards: a plane takes a place at its last use, and gives it up at
// its own step. That keeps the memory small, and mostly in the cache.
func (p *Program) arrange(b *Builder) {
	places := make([]Plane, 1+b.inputs+len(b.steps))
	for ; p.Planes < b.inputs; p.Planes++ {
		places[Input(p.Planes).number()] = p.place(p.Planes)
	}
	var free []Plane
	settle := func(terms []Plane) {
		for i, term := range terms {
			place := &places[term.number()]
			if *place == 0 {
				if len(free) == 0 {
					free = append(free, p.place(p.Planes))
					p.Planes++
				}
				*place, free = free[len(free)-1], free[:len(free)-1]
			}
			terms[i] = *place + term.shift()
		}
	}
	settle(p.Outputs)
	kept, end := len(b.code), len(b.code) // the stage so far
	for _, s := range slices.Backward(b.steps) {
		code := b.code[s.start:]
		sum := &code[code[productsEnd]]
		if *sum = places[sum.number()]; *sum == 0 {
			continue
		}
		if s.total {
			p.Stages, end = append(p.Stages, b.code[kept:end]), kept
		}
		settle(code.terms())
		free = append(free, *sum)
		size := int(code[productsEnd]) + 1
		kept -= copy(b.code[kept-size:kept], code)
	}
	p.Stages = append(p.Stages, b.code[kept:end])
	slices.Reverse(p.Stages)
}

// A Memory is the planes of one run of a program.
type Memory struct {
	program *Program
	numbers []float64
}

// Borrow returns a memory whose inputs are yet to be filled.
func (p *Program) Borrow() *Memory {
	if m, ok := p.memories.Get().(*Memory); ok {
		return m
	}
	return &Memory{p, make([]float64, p.place(p.Planes))}
}

// Return lets a later run use the memory.
func (m *Memory) Return() { m.program.memories.Put(m) }

// Input returns the cells of an input, all to be filled before a run.
func (m *Memory) Input(i int) []float64 { return m.numbers[m.program.place(i):][:m.program.Cells] }

// Output returns the cells of an output, after a run.
func (m *Memory) Output(i int) []float64 { return m.numbers[m.program.Outputs[i]:][:m.program.Cells] }

// Run works out the outputs from the inputs.
func (m *Memory) Run(kernel Kernel) {
	stages, size := m.program.Stages, inChunks(m.program.Cells)
	for i, code := range stages {
		if kernel.run(m.numbers, size, code); i < len(stages)-1 {
			spreadTotal(m.numbers[code[len(code)-1]:][:size])
		}
	}
}

func spreadTotal(plane []float64) {
	var a, b, c, d float64 // four sums, so that none waits for the last addition
	for rest := plane; len(rest) >= 4; rest = rest[4:] {
		a, b, c, d = a+rest[0], b+rest[1], c+rest[2], d+rest[3]
	}
	total := a + b + c + d
	for rest := plane; len(rest) >= 4; rest = rest[4:] {
		rest[0], rest[1], rest[2], rest[3] = total, total, total, total
	}
}
