//go:build !amd64 || purego

package planes

func vectorKernels() []Kernel { return nil }
