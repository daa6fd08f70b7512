// Package process runs other people's programs so that nothing outlives them:
// no child or grandchild, no pipe and no goroutine. It is not a sandbox.
package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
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

	cmd    *exec.Cmd
	exited chan struct{}
	stop   func() Exit

	mutex sync.Mutex // guards used
	used  Usage
}

// An Exit tells how a program ended.
type Exit struct {
	State  *os.ProcessState
	Stderr string // the start and the end of its standard error, as valid UTF-8
}

// Start runs a command. The caller must call Stop.
func Start(command Command) (*Process, error) {
	// With pipes of its own, exec.Cmd would wait for grandchildren to close
	// them, and would drop what the program printed just before it exited.
	childIn, stdin, errIn := os.Pipe()
	stdout, childOut, errOut := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)
	cmd := command.cmd()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = childIn, childOut, childErr
	var kin *family
	err := errors.Join(errIn, errOut, errErr)
	if err == nil {
		kin, err = startFamily(cmd)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, command.explain(err)
	}

	p := &Process{Stdin: stdin, Stdout: stdout, cmd: cmd, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // cmd.ProcessState has the outcome
		kin.end()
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
		return Exit{cmd.ProcessState, <-kept}
	})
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
