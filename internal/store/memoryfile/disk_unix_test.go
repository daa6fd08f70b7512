//go:build unix

package memoryfile

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/battleship/game"
)

func TestAPipeIsNeitherReadNorReplaced(t *testing.T) {
	path := scratch(t)
	check(t, unix.Mkfifo(path, 0o666))
	_, reading := Read(path)
	for _, err := range []error{reading, Append(path, game.Classic(), numbered(1))} {
		if err == nil || !strings.Contains(err.Error(), "not a regular file") {
			t.Errorf("got %v", err)
		}
	}
}
