package store

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	// A writer holds the lock for milliseconds, so one that outlasts patience is stuck.
	patience = 30 * time.Second
	// maxLinks ends a loop of symbolic links.
	maxLinks = 40
)

// CheckRegular refuses pipes and devices, which could block a reader and must
// not be replaced.
func CheckRegular(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	return err
}

// Rewrite gives a file the text that change returns, with other writers shut
// out meanwhile. Readers need no lock: they see the old file or the new one.
func Rewrite(path string, change func(path string) ([]byte, error)) error {
	path = followLinks(path)
	if err := CheckRegular(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	unlock, err := Take(path, patience)
	if err != nil {
		return err
	}
	defer unlock()
	text, err := change(path)
	if err != nil {
		return err
	}
	return replace(path, text)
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

// replace swaps in the text whole, keeping the file's permissions. The draft has
// a name of its own, since a file system without locks may let two writers in.
func replace(path string, text []byte) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && old.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	name := fmt.Sprintf("%s.%08x.new", path, rand.Uint32())
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if exists {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = draft.Write(text)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = robustio.Rename(name, path) // Windows refuses while a reader has the file open
	}
	if err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}
