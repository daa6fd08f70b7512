//go:build unix

package arena

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock claims a file until it is closed, and reports false if another
// process has it. A file system without locks, as on some clusters, passes.
func tryLock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
