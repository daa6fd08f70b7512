//go:build !purego

package sweep

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../tools/kernels ./sweep -out ../../internal/count/sweep/vector_amd64.s

func fastest() kernels[float64] {
	if cpu.X86.HasAVX {
		return kernels[float64]{pushAVX, pullAVX}
	}
	return portable[float64]()
}

func pushAVX(edges []edge, carries []carry[float64], firsts []uint16, values []block[float64])
func pullAVX(edges []edge, carries []carry[float64], firsts []uint16, values []block[float64])
