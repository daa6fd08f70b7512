package process

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The statuses with which a shell or a loader says that it could not run a program.
const (
	statusNotExecutable = 126
	statusNotFound      = 127
)

var notFound = regexp.MustCompile(`(?i)no such file|not found|no module named|(cannot|can't|could not|unable to) (find|open|access|cd)`)

// NeverRan returns why the command did not start, or nil if it did.
func (e Exit) NeverRan(c Command) error {
	switch {
	case !e.wrongPath(c):
		return nil
	case c.Check() == nil && strings.Contains(e.Stderr, "exec: "+c.Argv[0]+": not found"): // from the shell that we start it with
		return c.noInterpreter()
	case c.Sandbox != nil:
		return fmt.Errorf("%s; confined, it finds only its folder and the installed languages", e)
	}
	return errors.New(e.String())
}

// wrongPath reports whether the command failed for a wrong path. Starting
// "python3 wrong.py" succeeds, so this is told afterwards: by a shell's status,
// or by a complaint of not finding an argument that is indeed no file.
func (e Exit) wrongPath(c Command) bool {
	switch status := e.State.ExitCode(); {
	case status == statusNotExecutable || status == statusNotFound:
		return true
	case status <= 0:
		return false
	}
	arguments := strings.Join(c.Argv[1:], " ")
	for line := range strings.Lines(e.Stderr) {
		// A line that the command itself spells out is the program's own message.
		if !notFound.MatchString(line) || strings.Contains(arguments, strings.TrimSpace(line)) {
			continue
		}
		for _, word := range c.words()[1:] {
			if _, err := os.Stat(c.path(word)); errors.Is(err, fs.ErrNotExist) && mentions(line, filepath.Base(word)) {
				return true
			}
		}
	}
	return false
}

// mentions reports whether a line has a name as a whole word or the end of a path.
func mentions(line, name string) bool {
	found, err := regexp.MatchString(`(^|[\s"'/\\])`+regexp.QuoteMeta(name)+`($|[\s"':])`, line)
	return err == nil && found
}
