package arena

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"example.com/battleship/internal/arena/process"
	"example.com/battleship/internal/store"
	"example.com/battleship/internal/store/results"
)

// A stateFolder holds what programs learn in one series, each in a folder of
// its own. Nothing is made until a program needs it.
type stateFolder struct {
	path string // "" stands for a temporary folder that is not yet made
}

// of returns the folder of the player with this index.
func (s *stateFolder) of(player int) (folder string, err error) {
	if s.path == "" {
		if s.path, err = os.MkdirTemp("", "battleship-state-"); err != nil {
			return "", err
		}
	}
	// A program may have another working folder than ours.
	if folder, err = filepath.Abs(filepath.Join(s.path, strconv.Itoa(player))); err != nil {
		return "", err
	}
	return folder, os.MkdirAll(folder, 0o777)
}

func (s *stateFolder) remove() { removeAll(s.path) }

// removeAll removes a folder that a program has had, and may have made
// read-only. It leaves what it cannot remove, since no result depends on it.
func removeAll(folder string) {
	if os.RemoveAll(folder) == nil {
		return
	}
	_ = filepath.WalkDir(folder, func(path string, file fs.DirEntry, err error) error {
		if err == nil && file.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(folder)
}

// lastingStates returns the folder beside a results file in which the state of
// each series outlasts an interrupt.
func lastingStates(file string) string { return store.Beside(file, "state") }

// hideResults hides a results file with its state, and the others in its
// folder, as those of shards have the same seed.
func hideResults(sandbox *process.Sandbox, path string) {
	if !sandbox.InUse() {
		return
	}
	sandbox.Hide(path)
	sandbox.Hide(lastingStates(path))
	files, _ := os.ReadDir(filepath.Dir(path)) // what we cannot read, no program can
	for _, file := range files {
		if other := filepath.Join(filepath.Dir(path), file.Name()); results.IsFile(other) {
			sandbox.Hide(other)
			sandbox.Hide(lastingStates(other))
		}
	}
}

// lastingState returns the state of the series that starts with a fixture.
func lastingState(file string, first results.Fixture) (s stateFolder, err error) {
	s.path = filepath.Join(lastingStates(file), strconv.Itoa(first.Number))
	// A run of version 2 kept it under a name that may be the user's too, so that is only read.
	earlier := fmt.Sprintf("%s.state-%d", file, first.Number)
	_, missing := os.Stat(s.path)
	if info, _ := os.Stat(earlier); first.Played == nil {
		s.remove()
	} else if missing != nil && info != nil && info.IsDir() {
		return s, os.CopyFS(s.path, os.DirFS(earlier))
	}
	return s, os.MkdirAll(s.path, 0o777)
}
