package process

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Command is a program to start.
type Command struct {
	Argv         []string
	Dir          string   // its working folder, which relative paths start from; "" is ours
	Env          []string // in addition to ours
	AddressSpace int64    // the most bytes of each of its processes, if positive; see CanLimit
}

// Parse returns the command of a line. A line that is the path of a file is
// that program, whatever characters it has.
func Parse(line, dir string) (c Command, err error) {
	c = Command{Argv: []string{asPath(line)}, Dir: dir}
	if filepath.Base(line) == line && !strings.Contains(line, " ") || !c.exists(line) {
		c.Argv, err = split(line)
	}
	return c, err
}

// asPath keeps the name of a file from being looked for on the PATH.
func asPath(name string) string {
	if filepath.Base(name) == name {
		return "." + string(filepath.Separator) + name
	}
	return name
}

// Check says why the command cannot start, as far as that is known beforehand.
func (c Command) Check() error {
	if c.Dir != "" {
		if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
			return fmt.Errorf("there is no folder %q", c.Dir)
		}
	}
	program := c.Argv[0]
	if filepath.Base(program) != program {
		program = c.path(program)
	}
	_, err := exec.LookPath(program)
	if err == nil {
		return nil
	}
	for errors.Unwrap(err) != nil { // each wrapper repeats the path
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("%s: %w", filepath.Clean(program), err)
}

// explain gives the plainest cause of a failure to start.
func (c Command) explain(err error) error {
	if errors.Is(err, fs.ErrNotExist) { // and yet Check may find the file
		err = fmt.Errorf("%s is there, but not what runs it: is its #! line wrong, or saved with a Windows line end?", c.Argv[0])
	}
	return cmp.Or(c.Check(), err)
}

// Unquoted returns a path with spaces that the command has as several words, or "".
func (c Command) Unquoted() string {
	for first := range c.Argv {
		for end := first + 2; end <= len(c.Argv); end++ {
			if path := strings.Join(c.Argv[first:end], " "); c.exists(path) {
				return asPath(path)
			}
		}
	}
	return ""
}

// path returns a path of the command's as seen from our own folder.
func (c Command) path(name string) string {
	if c.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	return c.Dir + string(filepath.Separator) + name // Join would turn "./bot" in "." into a bare name
}

func (c Command) exists(name string) bool {
	_, err := os.Stat(c.path(name))
	return err == nil
}

func (c Command) cmd() *exec.Cmd {
	argv := c.Argv
	if c.AddressSpace > 0 {
		// The limit must hold from the program's first instruction, and Go cannot
		// set one between fork and exec.
		argv = append([]string{"/bin/sh", "-c", fmt.Sprintf(`ulimit -v %d && exec "$@"`, c.AddressSpace>>10), "sh"}, argv...)
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	return cmd
}
