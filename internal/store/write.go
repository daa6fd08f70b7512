package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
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
		err = replace(target, filepath.Dir(target), writing(text))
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
	unlock, err := Lock(path, patience)
	if err != nil {
		return err
	}
	defer unlock()
	text, err := change(path)
	if err != nil {
		return err
	}
	return Replace(path, writing(text))
}

// Replace gives a file, whose lock the caller holds, what write writes.
func Replace(path string, write func(io.Writer) error) error {
	return withDrafts(path, func(drafts string) error { return replace(followLinks(path), drafts, write) })
}

// WriteFolder writes files in a folder, and removes the stale ones. It touches
// none until all are drafted, so a full disk leaves the folder as it was.
func WriteFolder(folder string, files map[string][]byte, stale []string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	all := filepath.Join(folder, "folder")
	unlock, err := Lock(all, patience)
	if err != nil {
		return err
	}
	defer unlock()
	return withDrafts(all, func(drafts string) (err error) {
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(drafts, name), text, 0o666); err != nil {
				return err
			}
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			err = errors.Join(err, os.Rename(filepath.Join(drafts, name), filepath.Join(folder, name)))
		}
		for _, name := range stale {
			err = errors.Join(err, os.Remove(filepath.Join(folder, name)))
		}
		return err
	})
}

// withDrafts lends the holder of a lock a folder for drafts. A judge may kill a
// bot in mid-write, and the next writer then clears its draft away.
func withDrafts(path string, write func(drafts string) error) error {
	drafts := Beside(path, "drafts")
	if err := os.MkdirAll(drafts, 0o777); err != nil {
		return err
	}
	return errors.Join(write(drafts), os.RemoveAll(drafts))
}

func writing(text []byte) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := out.Write(text)
		return err
	}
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
