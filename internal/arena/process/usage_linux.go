package process

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"example.com/battleship/internal/store/results"
)

// tick is the unit of CPU time in /proc, on every Linux.
const tick = 10 * time.Millisecond

// Without /proc every reading fails, and CanLimit says so.
var proc, _ = procfs.NewDefaultFS()

// CanLimit says why a program cannot be held to these limits here, or returns nil.
func CanLimit(most results.Limits) error {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return fmt.Errorf("a program's usage cannot be read on this system: %w", err)
	}
	var cpu, space unix.Rlimit
	_, _ = unix.Getrlimit(unix.RLIMIT_CPU, &cpu), unix.Getrlimit(unix.RLIMIT_AS, &space) // both exist
	if most.Memory > 0 {
		space.Cur = space.Max // the soft limit is replaced
	}
	switch {
	case float64(cpu.Cur) < most.CPU.Seconds():
		return fmt.Errorf("the shell allows a process only %ds of CPU: see ulimit -t", cpu.Cur)
	case space.Cur < uint64(max(most.Memory, most.Resident)):
		return fmt.Errorf("the shell allows a process only %dMB of address space: see ulimit -v", space.Cur>>20)
	}
	return nil
}

// Crowded reports whether more threads want to run at this moment than there are cores.
func Crowded() bool {
	stat, _ := proc.Stat()
	return int(stat.ProcessesRunning)-1 > runtime.GOMAXPROCS(0) // one of them is asking
}

// A meter follows the processes of one program.
type meter struct {
	spent  map[identity]time.Duration // by each process, when it was last seen
	total  time.Duration              // the sum of spent
	latest []member
	// elusive is set once many children have ended that nobody waited for.
	// Those count only as far as they are seen.
	elusive bool
}

// An identity tells a process from a later one with its number.
type identity struct {
	pid     int
	started uint64
}

// A member is one of a program's processes.
type member struct {
	procfs.Proc
	stat procfs.ProcStat
	cpu  time.Duration
}

// members returns the program's processes, parents first, so that a child that
// is reaped meanwhile does not count twice.
func (p *Process) members() (all []member) {
	pids := []int{p.cmd.Process.Pid}
	if !p.confined { // a sandbox adopts its own orphans
		pids = append(pids, p.family.orphans()...)
	}
	seen := map[int]bool{}
	for ; len(pids) > 0; pids = pids[1:] {
		if m, ok := memberOf(pids[0]); ok && !seen[m.PID] {
			all, pids, seen[m.PID] = append(all, m), append(pids, children(m.PID)...), true
		}
	}
	return all
}

func memberOf(pid int) (m member, alive bool) {
	var err error
	m.cpu = cpuTime(pid)
	if m.Proc, err = proc.Proc(pid); err == nil {
		m.stat, err = m.Stat()
	}
	return m, err == nil
}

// measure reads a running program. No one figure of the system's is the whole
// truth, so each is the greatest of several that cannot be too high.
func (p *Process) measure() (now results.Usage) {
	const many = 5
	members := p.members()
	if p.latest = members; p.spent == nil {
		p.spent = map[identity]time.Duration{}
	}
	for _, m := range members {
		// Parents know the children that they waited for, and spent those that we saw.
		id := identity{m.PID, m.stat.Starttime}
		own := max(m.cpu, p.spent[id])
		p.total, p.spent[id] = p.total+own-p.spent[id], own
		now.CPU += own + time.Duration(m.stat.CUTime+m.stat.CSTime)*tick
	}
	p.elusive = p.total > now.CPU && len(p.spent) > len(members)+many
	now.CPU = max(now.CPU, p.total)

	if p.confined {
		if len(members) <= sandboxProcesses {
			return now
		}
		now.Memory, members = scratchBytes(members[sandboxProcesses-1].PID), members[sandboxProcesses:]
	}
	var resident results.Bytes
	for _, m := range members {
		status, _ := m.NewStatus() // it may have ended
		now.Memory, now.AddressSpace = max(now.Memory, results.Bytes(status.VmHWM)), max(now.AddressSpace, results.Bytes(status.VmPeak))
		resident += results.Bytes(status.VmRSS)
	}
	if peak := max(now.Memory, p.used.Memory); resident > peak {
		// Shares grow as processes end, so one reading may count a page twice.
		if shared := proportional(members); shared > peak {
			now.Memory = max(now.Memory, min(shared, proportional(members)))
		}
	}
	return now
}

// idle reports whether none of the processes has run since they were measured.
func (p *Process) idle() bool {
	return p.latest != nil && !slices.ContainsFunc(p.latest, func(m member) bool { return cpuTime(m.PID) != m.cpu })
}

// cpuTime reads the clock of clock_getcpuclockid, which is finer than /proc.
func cpuTime(pid int) time.Duration {
	var spent unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|2), &spent) // it may have ended
	return time.Duration(spent.Nano())
}

// proportional returns the memory of some processes, with each page counted once.
func proportional(members []member) (bytes results.Bytes) {
	const compareMemory = 1 // KCMP_VM
	for _, m := range members {
		// Between vfork and exec a child has its parent's memory, not a share of it.
		if order, _, failed := unix.Syscall(unix.SYS_KCMP, uintptr(m.PID), uintptr(m.stat.PPID), compareMemory); order != 0 || failed != 0 {
			rollup, _ := m.ProcSMapsRollup() // it may have ended
			bytes += results.Bytes(rollup.Pss)
		}
	}
	return bytes
}

// scratchBytes returns the size of a confined process's temporary files, which lie in memory.
func scratchBytes(pid int) (bytes results.Bytes) {
	for _, folder := range scratch {
		var fs unix.Statfs_t
		_ = unix.Statfs(fmt.Sprint("/proc/", pid, "/root", folder), &fs) // it may have ended
		bytes += results.Bytes(fs.Blocks-fs.Bfree) * results.Bytes(fs.Bsize)
	}
	return bytes
}

// Activity returns what a running program is doing at this moment.
func (p *Process) Activity() (doing Activity) {
	for _, m := range p.members() {
		threads, _ := proc.AllThreads(m.PID) // it may have ended
		if slices.ContainsFunc(threads, func(t procfs.Proc) bool { stat, _ := t.Stat(); return stat.State == "R" }) {
			return Computing
		}
		if slices.ContainsFunc(threads, func(t procfs.Proc) bool { call, _ := t.Wchan(); return strings.Contains(call, "pipe_read") }) {
			doing = Reading
		}
	}
	return doing
}

// children lists a process's children, or none if /proc does not tell.
func children(parent int) (pids []int) {
	tasks := fmt.Sprintf("/proc/%d/task/", parent)
	threads, _ := os.ReadDir(tasks)
	for _, thread := range threads {
		text, _ := os.ReadFile(tasks + thread.Name() + "/children") // it may have ended
		for word := range strings.FieldsSeq(string(text)) {
			pid, _ := strconv.Atoi(word)
			pids = append(pids, pid)
		}
	}
	return pids
}
