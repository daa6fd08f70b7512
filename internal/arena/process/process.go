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
	"time"

	"example.com/battleship/internal/store/results"
)

const (
	// keptBytes is how much is kept of each end of a stream. Compilers and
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
	var printed, complained excerpt
	p := &Process{Stdin: stdin, Stdout: io.TeeReader(stdout, &printed), cmd: cmd, confined: command.Sandbox != nil, exited: make(chan struct{})}
	if err = errors.Join(errIn, errOut, errErr); err == nil {
		p.family, err = startFamily(cmd, p.confined)
	}
	if closeAll(childIn, childOut, childErr); err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, command.explain(err)
	}

	if p.confined {
		_, err = stdout.Read(make([]byte, 1)) // see handshake
		p.overhead = p.measure().CPU
		_, _ = stdin.WriteString("\n") // it fails only if the sandbox has
	}
	go func() {
		_ = cmd.Wait() // cmd.ProcessState has the outcome
		p.finalCPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() + p.family.end()
		close(p.exited)
	}()
	drained := make(chan struct{})
	go func() {
		_, _ = io.Copy(&complained, stderr) // to the end, so that a talkative program never blocks
		close(drained)
	}()
	p.stop = sync.OnceValue(func() Exit {
		p.Measure()
		_ = cmd.Process.Kill() // it fails only if the program has exited
		<-p.exited
		defer closeAll(stdin, stdout, stderr)
		defer time.AfterFunc(drainTime, func() { closeAll(stderr) }).Stop()
		<-drained
		return Exit{cmd.ProcessState, complained.String(), printed.String(), command}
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

// An excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	mutex   sync.Mutex // a read of the output that was given up on may still write
	kept    []byte
	dropped int
}

func (e *excerpt) Write(text []byte) (int, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.kept = append(e.kept, text...)
	if excess := len(e.kept) - 2*keptBytes; excess > 0 {
		e.kept, e.dropped = slices.Delete(e.kept, keptBytes, keptBytes+excess), e.dropped+excess
	}
	return len(text), nil
}

func (e *excerpt) String() string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	text := string(e.kept)
	if e.dropped > 0 {
		text = fmt.Sprintf("%s\n[%d bytes left out]\n%s", text[:keptBytes], e.dropped, text[keptBytes:])
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// closeAll closes ends of pipes, which may be nil or closed already.
func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
