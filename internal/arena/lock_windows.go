package arena

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// tryLock claims a file until it is closed, and reports false if another
// process has it. It locks a byte far past the end, so that readers may go on.
func tryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
