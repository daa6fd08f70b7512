package process

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// tick is the unit of CPU time in /proc, on every Linux.
const tick = 10 * time.Millisecond

// CanLimit says why this system cannot limit a program's CPU time and memory,
// or returns nil.
func CanLimit() error {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return fmt.Errorf("a program's usage cannot be read on this system: %w", err)
	}
	return nil
}

// Crowded reports whether more threads want to run at this moment than there are cores.
func Crowded() bool {
	var load float64
	var running int
	_, _ = fmt.Sscanf(readProc("/proc/loadavg"), "%f %f %f %d", &load, &load, &load, &running)
	return running-1 > runtime.GOMAXPROCS(0) // one of them is asking
}

func measure(pid int) Usage {
	// A parent comes before its children, so that one which it reaps meanwhile
	// does not count twice.
	var own Usage
	if stat := statFields(fmt.Sprint("/proc/", pid)); len(stat) > 14 {
		for _, field := range stat[11:15] { // user and system time, of itself and of the children that it has reaped
			ticks, _ := strconv.Atoi(field)
			own.CPU += time.Duration(ticks) * tick
		}
	}
	status := readProc(fmt.Sprintf("/proc/%d/status", pid))
	own.Memory, own.AddressSpace = statusBytes(status, "VmHWM:"), statusBytes(status, "VmPeak:")
	for _, child := range children(pid) {
		theirs := measure(child)
		own = Usage{own.CPU + theirs.CPU, own.Memory + theirs.Memory, max(own.AddressSpace, theirs.AddressSpace)}
	}
	return own
}

func activity(pid int) (doing Activity) {
	for _, thread := range threads(pid) {
		if stat := statFields(thread); len(stat) > 0 && stat[0] == "R" {
			return Computing
		}
		if strings.Contains(readProc(thread+"/wchan"), "pipe_read") {
			doing = Reading
		}
	}
	for _, child := range children(pid) {
		doing = max(doing, activity(child))
	}
	return doing
}

// children lists a process's children, or none if /proc does not tell.
func children(parent int) (pids []int) {
	for _, thread := range threads(parent) {
		for word := range strings.FieldsSeq(readProc(thread + "/children")) {
			if pid, err := strconv.Atoi(word); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func threads(pid int) []string {
	folders, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid))
	return folders
}

// statFields returns the fields of a stat file from the state on. The name
// before them may have any character in it.
func statFields(folder string) []string {
	stat := readProc(folder + "/stat")
	return strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
}

func statusBytes(status, key string) (bytes int64) {
	_, value, _ := strings.Cut(status, "\n"+key)
	_, _ = fmt.Sscan(value, &bytes)
	return bytes << 10
}

// readProc returns nothing for a process that has ended.
func readProc(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}
