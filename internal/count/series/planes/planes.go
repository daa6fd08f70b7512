// Package planes does arithmetic on whole boards at once. A plane holds a number
// for each cell. A program is a list of steps, each of which makes a plane by
// adding up earlier ones, or products of two, moved by some cells.
//
// A program runs on the widest vector instructions that the processor has. Every
// kernel rounds alike and in the same order, so all give the same bits.
package planes

// A Plane names a plane of a program, and perhaps a shift. Steps leave out the
// terms that have a Zero in them, at no cost.
type Plane int32

// Zero is the plane of zeros.
const Zero Plane = 0

// A Plane is its number times this, plus a shift of less than half as much.
const planeUnit = 1 << 10

// At returns the plane whose cell i is cell i+shift of p, or 0 past either end.
// Shifts must add up to less than 512 either way.
func (p Plane) At(shift int) Plane {
	if p == Zero {
		return Zero
	}
	return p + Plane(shift)
}

func (p Plane) number() int  { return int(uint32(p+planeUnit/2) / planeUnit) }
func (p Plane) shift() Plane { return p - Plane(p.number()*planeUnit) }

// Code is steps, one after another. A step's terms are the planes to add, those to
// subtract, and pairs whose products are added. It opens with where the three end,
// counted from its start, and closes with the plane that it makes:
//
//	| addsEnd | subsEnd | productsEnd | adds ... | subs ... | products ... | sum |
type Code []Plane

const (
	addsEnd = iota
	subsEnd
	productsEnd
	firstTerm
)

// A Builder writes a program, a step at a time: some terms, and then Sum or Total.
type Builder struct {
	inputs               int
	code                 Code
	steps                []step
	adds, subs, products []Plane // of the step being written
}

type step struct {
	start int32 // in the code
	total bool
}

// NewBuilder returns a Builder with room for about so many steps.
func NewBuilder(inputs, steps int) *Builder {
	const perStep = 10
	return &Builder{inputs: inputs, steps: make([]step, 0, steps), code: make(Code, 0, perStep*steps)}
}

// Input returns a plane that the caller of the program fills.
func Input(i int) Plane { return Plane(i+1) * planeUnit }

// Add adds p to the step being written.
func (b *Builder) Add(p Plane) {
	if p != Zero {
		b.adds = append(b.adds, p)
	}
}

// Subtract subtracts p from the step being written.
func (b *Builder) Subtract(p Plane) {
	if p != Zero {
		b.subs = append(b.subs, p)
	}
}

// AddProduct adds p times q, cell by cell, to the step being written.
func (b *Builder) AddProduct(p, q Plane) {
	if p != Zero && q != Zero {
		b.products = append(b.products, p, q)
	}
}

// Sum ends the step and returns its plane.
func (b *Builder) Sum() Plane {
	switch adds := b.adds; {
	case len(b.subs)+len(b.products) > 0:
	case len(adds) == 0:
		return Zero
	case len(adds) == 1 && adds[0].shift() == 0:
		b.adds = adds[:0]
		return adds[0]
	}
	return b.endStep(false)
}

// Total is Sum, but every cell of its plane holds the sum over all cells.
func (b *Builder) Total() Plane { return b.endStep(true) }

func (b *Builder) endStep(total bool) Plane {
	start, sum := len(b.code), Input(b.inputs+len(b.steps))
	b.steps, b.code = append(b.steps, step{int32(start), total}), append(b.code, 0, 0, 0)
	for end, terms := range [...]*[]Plane{addsEnd: &b.adds, subsEnd: &b.subs, productsEnd: &b.products} {
		b.code, *terms = append(b.code, *terms...), (*terms)[:0]
		b.code[start+end] = Plane(len(b.code) - start)
	}
	b.code = append(b.code, sum)
	return sum
}
