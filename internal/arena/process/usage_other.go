//go:build !linux

package process

import (
	"errors"

	"example.com/battleship/internal/store/results"
)

// CanLimit says why a program cannot be held to these limits here.
func CanLimit(results.Limits) error {
	return errors.New("it needs Linux, which can limit a program's address space and tell its usage while it runs")
}

// Crowded reports whether more threads are known to want to run than there are cores.
func Crowded() bool { return false }

// Activity returns what a running program is known to be doing.
func (*Process) Activity() Activity { return Unknown }

type meter struct{ elusive bool }

func (*Process) idle() bool             { return false }
func (*Process) measure() results.Usage { return results.Usage{} }
