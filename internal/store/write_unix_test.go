//go:build unix

package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

var writers = map[string]func(path string, text []byte) error{
	"WriteFile": WriteFile,
	"Rewrite": func(path string, text []byte) error {
		return Rewrite(path, func() ([]byte, error) { return text, nil })
	},
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// holds checks the names in the working folder, and the text of q.
func holds(t *testing.T, text string, names ...string) {
	t.Helper()
	found, err := filepath.Glob("*")
	got, errRead := os.ReadFile("q")
	if check(t, err, errRead); string(got) != text || !slices.Equal(found, names) {
		t.Errorf("q holds %.40q, among %q", got, found)
	}
}

func TestAWriteKeepsLinksPermissionsAndNeighbours(t *testing.T) {
	for name, write := range writers {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			check(t, os.WriteFile("q", nil, 0o600), os.WriteFile("q.lock", nil, 0o666), os.Symlink("q", "link"), write("link", []byte("new")))
			holds(t, "new", "link", "q", "q.lock")
			if info, err := os.Stat("q"); err != nil || info.Mode() != 0o600 {
				t.Errorf("q has become %v, %v", info.Mode(), err)
			}
		})
	}
}

func TestAFailedWriteLeavesTheOldTextAndNoDraft(t *testing.T) {
	var before syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	for name, write := range writers {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			check(t, write("q", []byte("old")), syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: before.Max}))
			err := write("q", make([]byte, 2<<20))
			if check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before)); !errors.Is(err, syscall.EFBIG) {
				t.Errorf("got %v", err)
			}
			holds(t, "old", "q")
		})
	}
}

func TestTheDraftOfAKilledWriterIsClearedAway(t *testing.T) {
	t.Chdir(t.TempDir())
	drafts := Beside("q", "drafts")
	check(t, os.Mkdir(drafts, 0o777), os.WriteFile(filepath.Join(drafts, "half"), nil, 0o666), os.WriteFile(Beside("q", "lock"), nil, 0o666))
	check(t, writers["Rewrite"]("q", []byte("new")))
	holds(t, "new", "q")
}

func TestWhatMustNotBeReplacedIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("q", []byte("old"), 0o444), syscall.Mkfifo("pipe", 0o666))
	for name, write := range writers {
		for path, want := range map[string]string{"q": "read-only", "pipe": "not a regular file", ".": "not a regular file", "nowhere/q": "no such file"} {
			if err := write(path, nil); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s of %s: %v", name, path, err)
			}
		}
	}
	holds(t, "old", "pipe", "q")
}

func TestALockThatCannotBeTakenIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Mkdir(Beside("q", "lock"), 0o777)) // a folder opens for reading, but not for writing
	if _, err := Lock("q", 0); !errors.Is(err, syscall.EISDIR) {
		t.Errorf("got %v", err)
	}
}

func TestALinkSharesTheLockOfItsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	unlock, err := Lock("q", 0)
	check(t, err, os.Symlink("q", "link"))
	defer unlock()
	if _, err := Lock("link", 0); !errors.Is(err, ErrHeld) {
		t.Errorf("got %v", err)
	}
}
