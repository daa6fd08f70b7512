// Package process runs other people's programs so that nothing outlives them:
// no child or grandchild, no pipe and no goroutine. It measures them, and can
// confine them.
package process

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/battleship/internal/store/results"
)

const (
	// keptBytes is how much is kept of each end of standard error. Compilers and
	// Java put the cause first, and Python last.
	keptBytes = 2 << 10
	// drainTime bounds the wait for the end of standard error, which a
	// descendant that has left the family may hold open.
	drainTime = 200 * time.Millisecond
)

// A Process is a running program, with all that it starts.
type Process struct {
	Stdin  io.WriteCloser
	Stdout io.Reader

	cmd      *exec.Cmd
	family   *family
	confined bool
	overhead time.Duration // the CPU time that confining it took
	exited   chan struct{}
	finalCPU time.Duration // known once it has exited
	stop     func() Exit

	mutex sync.Mutex // guards the rest
	used  results.Usage
	meter
}

// An Exit tells how a program ended.
type Exit struct {
	State  *os.ProcessState
	Stderr string // the start and the end of its standard error, as valid UTF-8
	signal syscall.Signal
}

func (p *Process) exit(stderr string) Exit {
	const signalled, lastSignal = 128, 64
	exit := Exit{State: p.cmd.ProcessState, Stderr: stderr}
	if status, _ := exit.State.Sys().(syscall.WaitStatus); status.Signaled() {
		exit.signal = status.Signal()
	} else if n := status.ExitStatus() - signalled; p.confined && n > 0 && n <= lastSignal {
		exit.signal = syscall.Signal(n) // bubblewrap reports one as a shell does
	}
	return exit
}

func (e Exit) String() string {
	if e.signal > 0 {
		return "signal: " + e.signal.String()
	}
	return e.State.String()
}

// Start runs a command, and returns when any sandbox stands, so that no clock
// need count the time that takes. The caller must call Stop.
func Start(command Command) (*Process, error) {
	cmd, err := command.cmd()
	if err != nil {
		return nil, err
	}
	// With pipes of its own, exec.Cmd would wait for grandchildren to close
	// them, and would drop what the program printed just before it exited.
	childIn, stdin, errIn := os.Pipe()
	stdout, childOut, errOut := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = childIn, childOut, childErr
	p := &Process{Stdin: stdin, Stdout: stdout, cmd: cmd, confined: command.Sandbox != nil, exited: make(chan struct{})}
	if err = errors.Join(errIn, errOut, errErr); err == nil {
		p.family, err = startFamily(cmd, p.confined)
	}
	if closeAll(childIn, childOut, childErr); err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, command.explain(err)
	}

	if p.confined {
		_, err = stdout.Read(make([]byte, 1)) // see Sandbox.cmd
		p.overhead = p.sandboxCost()
	}
	go func() {
		_ = cmd.Wait() // cmd.ProcessState has the outcome
		p.finalCPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() + p.family.end()
		close(p.exited)
	}()
	kept := make(chan string, 1)
	go func() { kept <- readEnds(stderr) }()
	p.stop = sync.OnceValue(func() Exit {
		p.Measure()
		_ = cmd.Process.Kill() // it fails only if the program has exited
		<-p.exited
		defer closeAll(stdin, stdout, stderr)
		defer time.AfterFunc(drainTime, func() { closeAll(stderr) }).Stop()
		return p.exit(<-kept)
	})
	if err != nil {
		return nil, fmt.Errorf("%w: %s", ErrSandbox, cmp.Or(strings.TrimSpace(p.Stop().Stderr), p.Stop().String()))
	}
	return p, nil
}

// Exited is closed once the program has ended, and its descendants are killed.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Stop kills what still runs and closes the pipes, which ends any read or
// write in progress. Later calls return the same.
func (p *Process) Stop() Exit { return p.stop() }

// readEnds reads to the end, so that a talkative program never blocks.
func readEnds(in io.Reader) string {
	var kept []byte
	buffer, dropped := make([]byte, 4*keptBytes), 0
	for err := error(nil); err == nil; {
		var n int
		n, err = in.Read(buffer)
		kept = append(kept, buffer[:n]...)
		if excess := len(kept) - 2*keptBytes; excess > 0 {
			kept, dropped = slices.Delete(kept, keptBytes, keptBytes+excess), dropped+excess
		}
	}
	if dropped > 0 {
		kept = slices.Insert(kept, keptBytes, fmt.Appendf(nil, "\n[%d bytes left out]\n", dropped)...)
	}
	return strings.ToValidUTF8(string(kept), "\uFFFD")
}

// closeAll closes ends of pipes, which may be nil or closed already.
func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
