package process

import "time"

// A Usage is what a program has used, with the processes that it started.
// Memory is in bytes, and 0 where the system does not tell.
type Usage struct {
	CPU          time.Duration
	Memory       int64 // the most that was resident, with shared pages counted once
	AddressSpace int64 // the most of any one process
}

// An Activity is what a program is doing.
type Activity int

// The activities. Of several threads, the last in this list counts.
const (
	Unknown Activity = iota
	Reading          // waiting for a pipe
	Computing
)

// Measure returns what the program has used so far. Memory can be read only
// while it runs: at its exit Linux reports this process's, if that was more.
func (p *Process) Measure() Usage {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var now Usage
	select {
	case <-p.exited:
		now.CPU = p.finalCPU
	default:
		now = p.measure()
	}
	p.used = Usage{max(p.used.CPU, now.CPU-p.overhead), max(p.used.Memory, now.Memory), max(p.used.AddressSpace, now.AddressSpace)}
	return p.used
}

// Used returns what the program had used when it was last measured.
func (p *Process) Used() Usage {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.used
}

// KillWhen kills the program as soon as its usage is found to be too much.
func (p *Process) KillWhen(tooMuch func(Usage) bool) {
	// An idle program is read less often, but still read: a new orphan may have slipped past a reading.
	const interval, whenIdle = 10 * time.Millisecond, 10
	go func() {
		for n := 0; ; n++ {
			select {
			case <-p.exited:
				return
			case <-time.After(interval):
			}
			if n%whenIdle == 0 || !p.idle() {
				p.Measure()
			}
			if tooMuch(p.Used()) {
				_ = p.cmd.Process.Kill() // it fails only if the program has exited
			}
		}
	}()
}
