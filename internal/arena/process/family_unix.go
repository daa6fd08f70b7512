//go:build unix

package process

import (
	"errors"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// A family is a program with its descendants: a process group. That also keeps
// the terminal's Ctrl-C from them, which would look like a crash.
type family struct{ group int }

func startFamily(cmd *exec.Cmd, confined bool) (*family, error) {
	// A session of its own keeps a confined program from the terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: !confined, Setsid: confined}
	if err := startGuarded(cmd, confined); err != nil {
		return nil, err
	}
	return &family{cmd.Process.Pid}, nil
}

// end kills the descendants of a program that has been waited for, and returns
// the CPU time of those that it had left as orphans.
func (f *family) end() (cpu time.Duration) {
	_ = syscall.Kill(-f.group, syscall.SIGKILL) // it fails if there are none
	for spent, found := reap(-f.group); found; spent, found = reap(-f.group) {
		cpu += spent
	}
	endStrays(f.group)
	return cpu
}

// reap waits for a child, chosen as in wait4, if there is one.
func reap(pid int) (cpu time.Duration, found bool) {
	for {
		var used syscall.Rusage
		if reaped, err := syscall.Wait4(pid, nil, 0, &used); !errors.Is(err, syscall.EINTR) {
			return time.Duration(used.Utime.Nano() + used.Stime.Nano()), reaped > 0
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
func (e Exit) Terminated() bool { return e.signal() == syscall.SIGTERM || e.signal() == syscall.SIGINT }
