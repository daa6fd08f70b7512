package arena

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"example.com/battleship/internal/arena/process"
)

// movedTo fills an empty folder so that a command can run there, and returns
// that command. A solution that keeps notes in its working folder then finds
// none from another game, and overwrites no file of the user's.
//
// A command with a folder of its own gets a copy of that. Any other gets links
// to those files and folders in ours that it names.
func movedTo(folder string, command process.Command) (process.Command, error) {
	from := command.Dir
	command.Dir, command.Argv = folder, slices.Clone(command.Argv)
	here, err := filepath.Abs(from)
	if err != nil {
		return command, err
	}
	for i, word := range command.Argv {
		if first, _, _ := strings.Cut(filepath.ToSlash(word), "/"); first == ".." || word == "." && from == "" {
			command.Argv[i] = filepath.Join(here, word)
		}
	}
	if from != "" {
		// A process started meanwhile would hold a copied program open, and keep it from running.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		return command, os.CopyFS(folder, without{os.DirFS(from).(fs.ReadLinkFS), command.Sandbox.HiddenIn(from)})
	}
	files, err := os.ReadDir(here)
	line := strings.Join(command.Argv, " ")
	for _, file := range files {
		// Java is given a class, and looks for its file and for those of the classes that it uses.
		if name := file.Name(); err == nil && (names(line, name) || filepath.Ext(name) == ".class") {
			if err = os.Symlink(filepath.Join(here, name), filepath.Join(folder, name)); err != nil {
				err = os.Link(filepath.Join(here, name), filepath.Join(folder, name)) // Windows keeps the first to its administrators
			}
		}
	}
	return command, err
}

// without is a folder that lacks some of its files.
type without struct {
	fs.ReadLinkFS
	paths []string
}

func (w without) ReadDir(folder string) ([]fs.DirEntry, error) {
	files, err := fs.ReadDir(w.ReadLinkFS, folder)
	return slices.DeleteFunc(files, func(file fs.DirEntry) bool { return slices.Contains(w.paths, path.Join(folder, file.Name())) }), err
}

// names reports whether a command line has a file's name, and not just within a longer one.
func names(line, file string) bool {
	if !strings.Contains(line, file) {
		return false
	}
	found, err := regexp.MatchString(`(^|[^\w.-])`+regexp.QuoteMeta(file)+`($|[^\w.-])`, line)
	return err == nil && found
}
