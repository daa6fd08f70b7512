//go:build unix

package memoryfile

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/battleship/game"
)

func TestLinksAndPermissionsSurvive(t *testing.T) {
	path := scratch(t)
	link := path + ".link"
	check(t, os.Symlink("memory.json", link))
	check(t, Append(link, game.Classic(), numbered(1)))
	check(t, os.Chmod(path, 0o600))
	check(t, os.WriteFile(path+".lock", []byte("left by a crash"), 0o666))
	check(t, Append(link, game.Classic(), numbered(2)))
	info, err := os.Stat(path)
	check(t, err)
	if info.Mode() != 0o600 {
		t.Errorf("the mode is %s", info.Mode())
	}
	check(t, os.Chmod(path, 0o400))
	if err := Append(path, game.Classic(), numbered(3)); err == nil {
		t.Error("a read-only file was replaced")
	}
	wantGames(t, path, numbered(1), numbered(2))
}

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
