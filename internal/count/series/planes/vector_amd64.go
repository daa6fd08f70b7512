//go:build !purego

package planes

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../../tools/kernels ./planes -out ../../internal/count/series/planes/vector_amd64.s

func vectorKernels() (kernels []Kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		kernels = append(kernels, Kernel{"avx512", runAVX512})
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, Kernel{"avx2", runAVX2})
	}
	return kernels
}

func runAVX512(numbers []float64, size int, code Code)
func runAVX2(numbers []float64, size int, code Code)
