// Package store is the one way to lock a user's file, and to replace it whole.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	poll = 2 * time.Millisecond
	// maxLinks ends a loop of symbolic links.
	maxLinks = 40
)

// ErrHeld reports a lock that another writer has.
var ErrHeld = errors.New("another process is writing it")

// Beside returns the path of something that we keep beside a file, such as its
// "lock". It has the program's name in it, so that it is no file of the user's.
func Beside(path, what string) string {
	folder, name := filepath.Split(followLinks(path))
	return folder + "." + name + ".battleship-" + what
}

// Lock shuts out other writers of a file, waiting that long for one that has it.
//
// The lock is on a file of its own. One on the file itself would be replaced
// with it, and on Windows would shut out readers.
func Lock(path string, patience time.Duration) (unlock func(), err error) {
	if err := CheckRegular(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// NFS locks only a file that is open for writing.
	lock := flock.New(Beside(path, "lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for deadline := time.Now().Add(patience); ; time.Sleep(poll) {
		switch locked, err := lock.TryLock(); {
		case err != nil:
			return nil, fmt.Errorf("cannot lock it: %w", err)
		case locked && current(lock):
			return func() {
				_ = os.Remove(lock.Path()) // Windows refuses, and an idle lock does no harm
				_ = lock.Unlock()
			}, nil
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

// followLinks returns the file that a path stands for, which need not exist yet.
func followLinks(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target // Join would misread ".." after a linked folder
		}
		path = target
	}
	return path
}
