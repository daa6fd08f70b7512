package planes

// A Kernel is one way to carry out steps.
type Kernel struct {
	Name string
	run  func(numbers []float64, size int, code Code)
}

// Kernels returns those that this processor can run, from the fastest to the
// portable one. The build tag purego leaves only that.
func Kernels() []Kernel { return append(vectorKernels(), Kernel{"portable", runPortable}) }

// runPortable goes over the plane once for every two terms. That is faster than
// a loop over the terms, since Go keeps few numbers in registers.
func runPortable(numbers []float64, size int, code Code) {
	at := func(i Plane) []float64 { return numbers[code[i]:] }
	for ; len(code) > 0; code = code[code[productsEnd]+1:] {
		sum, before, i := at(code[productsEnd])[:size], numbers[Zero:], Plane(firstTerm)
		if (code[addsEnd]-firstTerm)%2 == 1 {
			before, i = at(i), i+1
		}
		for ; i < code[addsEnd]; before, i = sum, i+2 {
			add(sum, before, at(i), at(i+1))
		}
		for ; i+1 < code[subsEnd]; before, i = sum, i+2 {
			subtract(sum, before, at(i), at(i+1))
		}
		if i < code[subsEnd] {
			subtract(sum, before, at(i), numbers[Zero:])
			before, i = sum, i+1
		}
		for ; i+2 < code[productsEnd]; before, i = sum, i+4 {
			addProducts(sum, before, at(i), at(i+1), at(i+2), at(i+3))
		}
		if i < code[productsEnd] {
			addProduct(sum, before, at(i), at(i+1))
		} else if &before[0] != &sum[0] {
			copy(sum, before)
		}
	}
}

func add(sum, x, y, z []float64) {
	x, y, z = x[:len(sum)], y[:len(sum)], z[:len(sum)]
	for i := 0; i < len(sum)-3; i += 4 {
		sum[i] = x[i] + y[i] + z[i]
		sum[i+1] = x[i+1] + y[i+1] + z[i+1]
		sum[i+2] = x[i+2] + y[i+2] + z[i+2]
		sum[i+3] = x[i+3] + y[i+3] + z[i+3]
	}
}

func subtract(sum, x, y, z []float64) {
	x, y, z = x[:len(sum)], y[:len(sum)], z[:len(sum)]
	for i := 0; i < len(sum)-3; i += 4 {
		sum[i] = x[i] - y[i] - z[i]
		sum[i+1] = x[i+1] - y[i+1] - z[i+1]
		sum[i+2] = x[i+2] - y[i+2] - z[i+2]
		sum[i+3] = x[i+3] - y[i+3] - z[i+3]
	}
}

// The conversions here and below forbid a fused multiply-add, which rounds otherwise.
func addProduct(sum, x, y, z []float64) {
	x, y, z = x[:len(sum)], y[:len(sum)], z[:len(sum)]
	for i := 0; i < len(sum)-3; i += 4 {
		sum[i] = x[i] + float64(y[i]*z[i])
		sum[i+1] = x[i+1] + float64(y[i+1]*z[i+1])
		sum[i+2] = x[i+2] + float64(y[i+2]*z[i+2])
		sum[i+3] = x[i+3] + float64(y[i+3]*z[i+3])
	}
}

func addProducts(sum, x, y, z, v, w []float64) {
	x, y, z, v, w = x[:len(sum)], y[:len(sum)], z[:len(sum)], v[:len(sum)], w[:len(sum)]
	for i := 0; i < len(sum)-3; i += 4 {
		sum[i] = x[i] + float64(y[i]*z[i]) + float64(v[i]*w[i])
		sum[i+1] = x[i+1] + float64(y[i+1]*z[i+1]) + float64(v[i+1]*w[i+1])
		sum[i+2] = x[i+2] + float64(y[i+2]*z[i+2]) + float64(v[i+2]*w[i+2])
		sum[i+3] = x[i+3] + float64(y[i+3]*z[i+3]) + float64(v[i+3]*w[i+3])
	}
}
