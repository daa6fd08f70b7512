package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestOneHolderAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var holders atomic.Int32
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			for range 20 {
				release, err := Lock(path, time.Minute)
				if err != nil {
					t.Error(err)
					return
				}
				if holders.Add(1) > 1 {
					t.Error("two hold the lock")
				}
				if _, err := Lock(path, 0); !errors.Is(err, ErrHeld) {
					t.Errorf("taking a held lock: %v", err)
				}
				holders.Add(-1)
				release()
			}
		})
	}
	writers.Wait()
}

func TestAMissingFolderIsAnError(t *testing.T) {
	if _, err := Lock(filepath.Join(t.TempDir(), "nowhere", "file"), 0); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
