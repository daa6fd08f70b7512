package process

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/battleship/internal/store/results"
)

// A Command is a program to start.
type Command struct {
	Argv         []string
	Dir          string        // its working folder, which relative paths start from; "" is ours
	Env          []string      // in addition to ours
	AddressSpace results.Bytes // the most bytes of each of its processes, if positive; see CanLimit

	// A Sandbox, unless nil, confines it. It then reads Dir, writes only to the
	// Writable folders, and has little but Env for an environment.
	Sandbox  *Sandbox
	Writable []string
	readable []string // the folder that it has moved from
}

// Parse returns the command of a line. A line that is the path of a file is
// that program, whatever characters it has.
func Parse(line, dir string) (c Command, err error) {
	c = Command{Argv: []string{asPath(line)}, Dir: dir}
	if filepath.Base(line) == line && !strings.Contains(line, " ") || !exists(c.path(line)) {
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
	if c.Dir != "" && !isFolder(c.Dir) {
		return fmt.Errorf("there is no folder %q", c.Dir)
	}
	_, err := exec.LookPath(c.program())
	if err == nil {
		return nil
	}
	for errors.Unwrap(err) != nil { // each wrapper repeats the path
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("%s: %w", filepath.Clean(c.program()), err)
}

// program returns the program's path as seen from our own folder, or its bare name.
func (c Command) program() string {
	if filepath.Base(c.Argv[0]) == c.Argv[0] {
		return c.Argv[0]
	}
	return c.path(c.Argv[0])
}

// explain gives the plainest cause of a failure to start.
func (c Command) explain(err error) error {
	if c.Sandbox != nil { // it was bubblewrap that did not start
		return fmt.Errorf("%w: %w", ErrSandbox, err)
	}
	if errors.Is(err, fs.ErrNotExist) { // and yet Check may find the file
		err = c.noInterpreter()
	}
	return cmp.Or(c.Check(), err)
}

func (c Command) noInterpreter() error {
	return fmt.Errorf("%s is there, but not what runs it: is its #! line wrong, or saved with a Windows line end?", c.Argv[0])
}

// Unquoted returns a path with spaces that the command has as several words, or "".
func (c Command) Unquoted() string {
	for first := range c.Argv {
		for end := first + 2; end <= len(c.Argv); end++ {
			if path := strings.Join(c.Argv[first:end], " "); exists(c.path(path)) {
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

// after returns the arguments of a shell that runs a prelude, and then becomes the program.
func (c Command) after(prelude string) []string {
	return append([]string{"/bin/sh", "-c", prelude + `exec "$@"`, "sh"}, c.Argv...)
}

func (c Command) cmd() (*exec.Cmd, error) {
	argv, prelude := c.Argv, ""
	if c.AddressSpace > 0 {
		// The limit must hold from the program's first instruction, and Go cannot
		// set one between fork and exec.
		prelude = fmt.Sprintf("ulimit -v %d && ", c.AddressSpace>>10)
	}
	if c.Sandbox != nil {
		return c.Sandbox.cmd(c, c.after(prelude+handshake))
	} else if prelude != "" {
		argv = c.after(prelude)
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	return cmd, nil
}
