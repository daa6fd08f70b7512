package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A writer holds the lock for milliseconds, so one that outlasts patience is stuck.
const patience = 30 * time.Second

// CheckRegular refuses pipes and devices, which could block a reader and must
// not be replaced.
func CheckRegular(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	return err
}

// WriteFile writes a file whole or not at all. It keeps the file's permissions
// and any link to it. An error names the file.
func WriteFile(path string, text []byte) error {
	target := followLinks(path)
	err := checkReplaceable(path)
	if err == nil {
		err = replace(target, filepath.Dir(target), text)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // its path is the draft's
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// Rewrite gives a file the text that change returns, with other writers shut
// out meanwhile. Readers need no lock: they see the old file or the new one.
func Rewrite(path string, change func(path string) ([]byte, error)) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	path = followLinks(path)
	unlock, err := Lock(path, patience)
	if err != nil {
		return err
	}
	defer unlock()
	text, err := change(path)
	if err != nil {
		return err
	}
	// A judge may kill a bot in mid-write. The next writer then clears its draft away.
	drafts := Beside(path, "drafts")
	if err := os.MkdirAll(drafts, 0o777); err != nil {
		return err
	}
	return errors.Join(replace(path, drafts, text), os.RemoveAll(drafts))
}

func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	return CheckRegular(path)
}
