//go:build !amd64 || purego

package sweep

func fastest() kernels[float64] { return portable[float64]() }
