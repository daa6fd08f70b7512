package process

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// MoveTo fills an empty folder so that the command can run and write there. A
// solution that keeps notes in its working folder then finds none from another
// game, and overwrites no file of the user's.
//
// A command with a folder of its own gets a copy of that. Any other gets links
// to those files and folders in ours that it names.
func (c *Command) MoveTo(folder string) error {
	from := c.Dir
	c.Dir, c.Argv, c.readable, c.Writable = folder, slices.Clone(c.Argv), []string{from}, append(c.Writable, folder)
	here, err := filepath.Abs(from)
	if err != nil {
		return err
	}
	for i, word := range c.Argv {
		if first, _, _ := strings.Cut(filepath.ToSlash(word), "/"); first == ".." || word == "." && from == "" {
			c.Argv[i] = filepath.Join(here, word)
		}
	}
	if from != "" {
		// A process started meanwhile would hold a copied program open, and keep it from running.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
		return os.CopyFS(folder, without{os.DirFS(from).(fs.ReadLinkFS), resolve(from, nil), c.Sandbox})
	}
	files, err := os.ReadDir(here)
	line := strings.Join(c.Argv, " ")
	for _, file := range files {
		// Java is given a class, and looks for its file and for those of the classes that it uses.
		if name := file.Name(); err == nil && (mentions(line, name) || filepath.Ext(name) == ".class") {
			if err = os.Symlink(filepath.Join(here, name), filepath.Join(folder, name)); err != nil {
				err = os.Link(filepath.Join(here, name), filepath.Join(folder, name)) // Windows keeps the first to its administrators
			}
		}
	}
	return err
}

// without is a folder that lacks what a sandbox hides in it.
type without struct {
	fs.ReadLinkFS
	path    string
	sandbox *Sandbox
}

func (w without) ReadDir(folder string) ([]fs.DirEntry, error) {
	files, err := fs.ReadDir(w.ReadLinkFS, folder)
	return slices.DeleteFunc(files, func(file fs.DirEntry) bool { return w.sandbox.hides(filepath.Join(w.path, folder, file.Name())) }), err
}
