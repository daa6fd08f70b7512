// Package store keeps two writers from one file, and rewrites a file whole.
package store

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const poll = 2 * time.Millisecond

// ErrHeld reports a lock that another writer has.
var ErrHeld = errors.New("another process is writing it")

// Take locks a file, waiting that long for another writer, and returns the
// function that unlocks it. A file system without locks, as on some clusters,
// lets every writer pass.
//
// The lock is on a file of its own, PATH.lock. One on the file itself would be
// replaced with it, and on Windows would shut out readers.
func Take(path string, patience time.Duration) (release func(), err error) {
	lock := flock.New(path+".lock", flock.SetPermissions(0o644))
	release = func() {
		// Windows refuses to remove it, and an idle lock file does no harm.
		_ = os.Remove(lock.Path())
		_ = lock.Unlock()
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(poll) {
		switch locked, err := lock.TryLock(); {
		case errors.As(err, new(*fs.PathError)):
			return nil, err
		case err != nil || locked && current(lock):
			return release, nil //nolint:nilerr // the file opened, so the error is of a file system without locks
		case locked:
			_ = lock.Unlock()
		case !time.Now().Before(deadline):
			return nil, ErrHeld
		}
	}
}

// current is false for a lock whose file the last holder has just removed.
func current(lock *flock.Flock) bool {
	held, _ := lock.Stat()
	named, _ := os.Stat(lock.Path())
	return os.SameFile(held, named)
}
