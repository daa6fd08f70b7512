package process

import (
	"time"

	"example.com/battleship/internal/store/results"
)

// An Activity is what a program is doing.
type Activity int

// The activities. Of several threads, the last in this list counts.
const (
	Unknown Activity = iota
	Reading          // waiting for a pipe
	Computing
)

// Measure returns what the program has used so far, with all that it started.
// Memory can be read only while it runs: at its exit Linux reports this
// process's, if that was more.
func (p *Process) Measure() results.Usage {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.update()
}

func (p *Process) update() results.Usage {
	var now results.Usage
	select {
	case <-p.exited:
		now.CPU = p.finalCPU
	default:
		now = p.measure()
	}
	now.CPU -= p.overhead
	p.used = p.used.Most(now)
	return p.used
}

// Used returns what the program had used when it was last measured.
func (p *Process) Used() results.Usage {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.used
}

// KillWhen kills the program as soon as its usage is found to be too much.
func (p *Process) KillWhen(tooMuch func(results.Usage) bool) {
	go func() {
		for n := 0; ; n++ {
			used, pause := p.poll(n)
			if tooMuch(used) {
				_ = p.cmd.Process.Kill() // it fails only if the program has exited
			}
			select {
			case <-p.exited:
				return
			case <-time.After(pause):
			}
		}
	}()
}

// poll takes the nth reading, and says when the next is due. An idle program is
// read less often, but still read: a new orphan may have slipped past a reading.
func (p *Process) poll(n int) (used results.Usage, pause time.Duration) {
	const usual, short, whenIdle = 10 * time.Millisecond, time.Millisecond / 2, 10
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if n%whenIdle == whenIdle-1 || n > 0 && !p.idle() {
		p.update()
	}
	if p.elusive {
		return p.used, short
	}
	return p.used, usual
}
