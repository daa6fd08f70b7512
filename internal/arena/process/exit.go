package process

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

// The statuses with which a shell or a loader says that it could not run a program.
const (
	statusNotExecutable = 126
	statusNotFound      = 127
)

var (
	notFound = regexp.MustCompile(`(?i)no such file|not found|no module named|(cannot|can't|could not|unable to) (find|open|access|cd)`)
	// outOfMemory matches what runtimes and loaders say when they are refused memory.
	outOfMemory = regexp.MustCompile(`(?i)MemoryError|bad_alloc|out of memory|(cannot|can't|could not|unable to|failed to) (allocate|reserve|map segment)|memory allocation|memory exhausted|insufficient memory`)
)

// An Exit tells how a program ended.
type Exit struct {
	State  *os.ProcessState
	Stderr string // the start and the end of its standard error, as valid UTF-8

	stdout  string // the same of what was read of its output
	command Command
}

// signal returns the one that killed the program, or 0.
func (e Exit) signal() syscall.Signal {
	const signalled, lastSignal = 128, 64
	status, _ := e.State.Sys().(syscall.WaitStatus)
	if status.Signaled() {
		return status.Signal()
	} else if n := status.ExitStatus() - signalled; e.command.Sandbox != nil && n > 0 && n <= lastSignal {
		return syscall.Signal(n) // bubblewrap reports one as a shell does
	}
	return 0
}

func (e Exit) String() string {
	if signal := e.signal(); signal > 0 {
		return "signal: " + signal.String()
	}
	return e.State.String()
}

// LackedMemory reports whether the program said so. Java does that on its output.
func (e Exit) LackedMemory() bool { return outOfMemory.MatchString(e.Stderr + e.stdout) }

// NeverRan returns why the command did not start, or nil if it did.
func (e Exit) NeverRan() error {
	switch c := e.command; {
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
			if !exists(c.path(word)) && mentions(line, filepath.Base(word)) {
				return true
			}
		}
	}
	return false
}

// mentions reports whether a line has a file's name, and not just within a longer one.
func mentions(line, file string) bool {
	if !strings.Contains(line, file) {
		return false
	}
	found, err := regexp.MatchString(`(^|[^\w.-])`+regexp.QuoteMeta(file)+`($|[^\w.-])`, line)
	return err == nil && found
}
