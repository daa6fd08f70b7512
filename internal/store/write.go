package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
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
	err := checkReplaceable(path)
	if err == nil {
		err = Replace(path, writing(text))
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
func Rewrite(path string, change func() ([]byte, error)) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	unlock, err := Lock(path, patience)
	if err != nil {
		return err
	}
	defer unlock()
	text, err := change()
	if err != nil {
		return err
	}
	return Replace(path, writing(text))
}

// Replace gives a file what write writes.
func Replace(path string, write func(io.Writer) error) error {
	return replace(Beside(path, "drafts"), map[string]func(io.Writer) error{followLinks(path): write})
}

// WriteFolder writes files in a folder, and removes the stale ones.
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
	writers := map[string]func(io.Writer) error{}
	for name, text := range files {
		writers[filepath.Join(folder, name)] = writing(text)
	}
	err = replace(Beside(all, "drafts"), writers)
	for i := 0; i < len(stale) && err == nil; i++ {
		err = os.Remove(filepath.Join(folder, stale[i]))
	}
	return err
}

// replace touches no file until all are drafted, so a full disk leaves them as
// they were. A judge may kill a bot in mid-write, and the next writer then
// clears its drafts away.
func replace(drafts string, files map[string]func(io.Writer) error) (err error) {
	if err := errors.Join(os.RemoveAll(drafts), os.Mkdir(drafts, 0o777)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(drafts)) }()
	draftOf := func(path string) string { return drafts + string(filepath.Separator) + filepath.Base(path) }
	for path, write := range files {
		draft, err := os.Create(draftOf(path))
		if err != nil {
			return err
		}
		if old, err := os.Stat(path); err == nil {
			_ = draft.Chmod(old.Mode()) // not every file system has permissions
		}
		if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
			return err
		}
	}
	for path := range files {
		err = errors.Join(err, robustio.Rename(draftOf(path), path)) // Windows refuses while a reader has the file open
	}
	return err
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
