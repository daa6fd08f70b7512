// Package process runs other people's programs so that nothing outlives them:
// no child or grandchild, no pipe and no goroutine. It is not a sandbox.
package process

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	tailBytes = 2 << 10
	// drainTime bounds the wait for the end of standard error, which a
	// descendant that has left the family may hold open.
	drainTime = 200 * time.Millisecond
)

// A Process is a running program, with all that it starts.
type Process struct {
	Stdin  io.WriteCloser
	Stdout io.Reader

	exited chan struct{}
	stop   func() Exit
}

// An Exit tells how a program ended.
type Exit struct {
	State  *os.ProcessState
	Stderr string // the last 2 KB of its standard error, as valid UTF-8
}

// Start runs a command with extra environment variables. The caller must call Stop.
func Start(argv []string, env ...string) (*Process, error) {
	// With pipes of its own, exec.Cmd would wait for grandchildren to close
	// them, and would drop what the program printed just before it exited.
	childIn, stdin, errIn := os.Pipe()
	stdout, childOut, errOut := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = childIn, childOut, childErr
	var kin *family
	err := errors.Join(errIn, errOut, errErr)
	if err == nil {
		kin, err = startFamily(cmd)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, err
	}

	p := &Process{Stdin: stdin, Stdout: stdout, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // cmd.ProcessState has the outcome
		kin.end()
		close(p.exited)
	}()
	tail := make(chan string, 1)
	go func() { tail <- readTail(stderr) }()
	p.stop = sync.OnceValue(func() Exit {
		_ = cmd.Process.Kill() // it fails only if the program has exited
		<-p.exited
		defer closeAll(stdin, stdout, stderr)
		defer time.AfterFunc(drainTime, func() { closeAll(stderr) }).Stop()
		return Exit{cmd.ProcessState, <-tail}
	})
	return p, nil
}

// Exited is closed once the program has ended, and its descendants are killed.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Stop kills what still runs and closes the pipes, which ends any read or
// write in progress. Later calls return the same.
func (p *Process) Stop() Exit { return p.stop() }

// readTail reads to the end, so that a talkative program never blocks.
func readTail(in io.Reader) string {
	var tail []byte
	buffer := make([]byte, 4*tailBytes)
	for {
		n, err := in.Read(buffer)
		tail = append(tail, buffer[:n]...)
		tail = append(tail[:0], tail[max(len(tail)-tailBytes, 0):]...)
		if err != nil {
			return strings.ToValidUTF8(string(tail), "\uFFFD")
		}
	}
}

// closeAll closes ends of pipes, which may be nil or closed already.
func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
