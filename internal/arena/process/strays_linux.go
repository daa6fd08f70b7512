package process

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A stray is a descendant that left its program's process group, as a daemon
// does. This process adopts it when its parent ends. It may have dropped its
// mark, so it is killed once every program that ran when it was found has ended.
var guard struct {
	sync.Mutex
	started   int         // programs so far, which numbers them
	running   map[int]int // the number of each running program, by its group
	strays    map[int]int // the value of started when each stray was found
	inherited []int       // children from before the first program, which are not ours to kill
}

func startGuarded(cmd *exec.Cmd, confined bool) error {
	// The lock keeps a new program from being taken for a stray.
	guard.Lock()
	defer guard.Unlock()
	if guard.running == nil {
		guard.running, guard.strays, guard.inherited = map[int]int{}, map[int]int{}, children(os.Getpid())
		// Where this is refused, process groups are still killed.
		_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	}
	// The program dies with this process, even after kill -9.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	if !confined {
		cmd.Env = append(cmd.Env, mark(guard.started+1))
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	guard.started++
	guard.running[cmd.Process.Pid] = guard.started
	return nil
}

// mark returns the variable by which the descendants of a program are known.
func mark(number int) string { return fmt.Sprint("BATTLESHIP_PROCESS=", number) }

// orphans returns the descendants that this process has adopted.
func (f *family) orphans() []int {
	adopted := children(os.Getpid())
	guard.Lock()
	defer guard.Unlock()
	return slices.DeleteFunc(adopted, func(pid int) bool {
		if !isStray(pid) {
			group, _ := syscall.Getpgid(pid)
			return group != f.group
		}
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)) // it may have ended
		return !slices.Contains(strings.Split(string(environment), "\x00"), mark(guard.running[f.group]))
	})
}

// endStrays notes that a group has ended, and kills the strays that can belong
// to no running program.
func endStrays(ended int) {
	guard.Lock()
	defer guard.Unlock()
	delete(guard.running, ended)
	oldest := guard.started + 1
	for _, number := range guard.running {
		oldest = min(oldest, number)
	}
	// Killing a stray makes orphans of its own children.
	for killed := true; killed; {
		killed = false
		for _, pid := range children(os.Getpid()) {
			if !isStray(pid) {
				continue
			}
			if guard.strays[pid] == 0 {
				guard.strays[pid] = guard.started
			}
			if guard.strays[pid] < oldest && syscall.Kill(pid, syscall.SIGKILL) == nil {
				delete(guard.strays, pid)
				_, reaped := reap(pid)
				killed = killed || reaped
			}
		}
	}
}

func isStray(child int) bool {
	group, err := syscall.Getpgid(child)
	return err == nil && group != syscall.Getpgrp() && guard.running[group] == 0 && guard.running[child] == 0 &&
		!slices.Contains(guard.inherited, child)
}
