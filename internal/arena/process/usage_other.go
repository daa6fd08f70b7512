//go:build !linux

package process

import (
	"errors"
	"time"
)

// CanLimit says why a program cannot be held to this usage here.
func CanLimit(Usage) error {
	return errors.New("it needs Linux, which can limit a program's address space and tell its usage while it runs")
}

// Crowded reports whether more threads are known to want to run than there are cores.
func Crowded() bool { return false }

// Activity returns what a running program is known to be doing.
func (*Process) Activity() Activity { return Unknown }

type meter struct{}

func (*Process) idle() bool                 { return false }
func (*Process) measure() Usage             { return Usage{} }
func (*Process) sandboxCost() time.Duration { return 0 }
