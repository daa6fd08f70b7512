package planes

import (
	"math/rand/v2"
	"testing"
)

// A twin is a plane of a program, with the values that plain arithmetic gives it.
type twin struct {
	Plane
	values []float64
}

func (t twin) at(shift int) twin {
	moved := twin{t.At(shift), make([]float64, len(t.values))}
	for i := max(0, -shift); i < min(len(t.values), len(t.values)-shift); i++ {
		moved.values[i] = t.values[i+shift]
	}
	return moved
}

// randomStep writes a step, and works it out in the order that kernels must.
func randomStep(rng *rand.Rand, b *Builder, earlier []twin) twin {
	sum := make([]float64, len(earlier[0].values))
	pick := func() twin { return earlier[rng.IntN(len(earlier))].at(rng.IntN(2) * (rng.IntN(61) - 30)) }
	for range rng.IntN(3) {
		x := pick()
		b.Add(x.Plane)
		for i := range sum {
			sum[i] += x.values[i]
		}
	}
	for range rng.IntN(3) {
		x := pick()
		b.Subtract(x.Plane)
		for i := range sum {
			sum[i] -= x.values[i]
		}
	}
	for range rng.IntN(3) {
		x, y := pick(), earlier[0].at(rng.IntN(9)-4) // an input, so that nothing overflows
		b.AddProduct(x.Plane, y.Plane)
		for i := range sum {
			sum[i] += float64(x.values[i] * y.values[i])
		}
	}
	if rng.IntN(8) > 0 {
		return twin{b.Sum(), sum}
	}
	spreadTotal(sum)
	return twin{b.Total(), sum}
}

func TestKernelsGiveTheBitsOfPlainArithmetic(t *testing.T) {
	const inputs, steps, outputs = 3, 60, 8
	for size := chunk; size <= 40*chunk; size += chunk {
		rng, b := rand.New(rand.NewPCG(uint64(size), 0)), NewBuilder(inputs, 0)
		cells := size - rng.IntN(chunk)
		var all []twin
		for i := range inputs {
			all = append(all, twin{Input(i), make([]float64, size)})
			for cell := range cells {
				all[i].values[cell] = rng.NormFloat64()
			}
		}
		for range steps {
			all = append(all, randomStep(rng, b, all))
		}
		var wanted []Plane
		var want [][]float64
		for _, i := range rng.Perm(len(all))[:outputs] {
			if all[i].Plane != Zero {
				wanted, want = append(wanted, all[i].Plane), append(want, all[i].values)
			}
		}
		program := b.Build(cells, wanted...)
		for _, kernel := range Kernels() {
			m := program.Borrow()
			for i := range inputs {
				copy(m.Input(i), all[i].values)
			}
			m.Run(kernel)
			for i := range want {
				for cell, got := range m.Output(i) {
					if got != want[i][cell] {
						t.Fatalf("%s, %d cells: output %d has %g at %d, want %g", kernel.Name, cells, i, got, cell, want[i][cell])
					}
				}
			}
			clear(m.numbers) // so that the next kernel must work it all out anew
			m.Return()
		}
	}
}

func TestTotalAddsEveryCell(t *testing.T) {
	b := NewBuilder(1, 0)
	b.Add(Input(0))
	m := b.Build(100, b.Total()).Borrow()
	for i := range m.Input(0) {
		m.Input(0)[i] = float64(i + 1)
	}
	m.Run(Kernels()[0])
	for cell, got := range m.Output(0) {
		if got != 5050 {
			t.Fatalf("cell %d has %g, want 5050", cell, got)
		}
	}
}

func TestPlanesShareMemoryAndNeedlessStepsAreDropped(t *testing.T) {
	b, x := NewBuilder(1, 0), Input(0)
	for range 50 {
		b.Subtract(x)
		b.Sum()
		b.AddProduct(x, x)
		x = b.Sum()
	}
	if p := b.Build(10, x); len(p.Stages[0]) != 50*(firstTerm+3) || p.Planes != 3 {
		t.Errorf("%d words on %d planes, want 50 steps of two terms on 3", len(p.Stages[0]), p.Planes)
	}
}
