//go:build unix

package process

import (
	"errors"
	"os/exec"
	"strings"
	"syscall"
)

// A family is a program with its descendants: a process group. That also keeps
// the terminal's Ctrl-C from them, which would look like a crash.
type family struct{ group int }

func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := startGuarded(cmd); err != nil {
		return nil, err
	}
	return &family{cmd.Process.Pid}, nil
}

// end kills the descendants of a program that has been waited for.
func (f *family) end() {
	_ = syscall.Kill(-f.group, syscall.SIGKILL) // it fails if there are none
	for reap(-f.group) {
	}
	endStrays(f.group)
}

// reap waits for a child, chosen as in wait4, and reports whether there was one.
func reap(pid int) bool {
	for {
		if reaped, err := syscall.Wait4(pid, nil, 0, nil); !errors.Is(err, syscall.EINTR) {
			return reaped > 0
		}
	}
}

// split turns a command line into a program and its arguments. As in make, a
// line of plain words is run directly and any other by the shell.
func split(line string) ([]string, error) {
	words := strings.Fields(line)
	if len(words) > 0 && (strings.ContainsAny(line, "\"'\\`$&|;<>(){}[]*?~#!\n") || strings.Contains(words[0], "=") || words[0] == "exec") {
		return []string{"/bin/sh", "-c", line}, nil
	}
	return words, nil
}

// Terminated reports whether the program died of a polite request to stop.
func (e Exit) Terminated() bool {
	status, ok := e.State.Sys().(syscall.WaitStatus)
	return ok && (status.Signal() == syscall.SIGTERM || status.Signal() == syscall.SIGINT)
}
