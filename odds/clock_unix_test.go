//go:build unix

package odds

import (
	"syscall"
	"time"
)

// clock returns the processor time used so far, which a busy machine hardly disturbs.
func clock() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
