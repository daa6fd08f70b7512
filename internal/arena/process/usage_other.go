//go:build !linux

package process

import "errors"

// CanLimit says why this system cannot limit a program's CPU time and memory.
func CanLimit() error {
	return errors.New("it needs Linux, which can limit a program's address space and tell its usage while it runs")
}

// Crowded reports whether more threads are known to want to run than there are cores.
func Crowded() bool { return false }

func measure(int) Usage     { return Usage{} }
func activity(int) Activity { return Unknown }
