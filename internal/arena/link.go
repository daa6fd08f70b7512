package arena

import (
	"context"
	"errors"
	"io"
	"time"
)

const (
	// A timer that fires this late shows that the judge itself was held up, as
	// by Ctrl-Z, which is not the player's fault.
	stallTime = 200 * time.Millisecond
	// After a program's exit, its output is awaited only this long, since a
	// daemon that it started may hold the pipe open.
	drainTime = time.Second
)

var errTimeout = errors.New("timeout")

// pipes lead to and from a player.
type pipes struct {
	in     io.Reader
	out    io.Writer
	exited <-chan struct{} // closed when its process is gone; nil if that is not ours
}

// A link carries bytes to and from a player without ever blocking past a
// deadline or an interrupt, on streams that need not support either. A read or
// write that it gives up on ends when its stream is closed.
type link struct {
	ctx context.Context
	pipes

	limit    time.Duration // for the current move; 0 is none
	deadline time.Time
	excused  bool // whether the current move has had its time again

	buffer [4096]byte // an abandoned read must not write to the caller's
	// Once a direction has failed it is not tried again.
	readErr, sendErr error
}

// allow starts the clock of a move.
func (l *link) allow(limit time.Duration) {
	l.limit, l.deadline, l.excused = limit, time.Now().Add(limit), false
}

func (l *link) Read(p []byte) (int, error) {
	if l.readErr != nil {
		return 0, l.readErr
	}
	var n int
	var err error
	size := min(len(p), len(l.buffer))
	if l.readErr = l.await(func() { n, err = l.in.Read(l.buffer[:size]) }); l.readErr != nil {
		return 0, l.readErr
	}
	l.readErr = err
	return copy(p, l.buffer[:n]), err
}

// send ignores a player that has stopped listening. What it printed before
// still counts, so that the verdict does not depend on a race.
func (l *link) send(text string) error {
	if l.sendErr == nil && text != "" {
		l.sendErr = l.await(func() { _, _ = io.WriteString(l.out, text) })
	}
	return l.sendErr
}

func (l *link) endInput() {
	if out, closes := l.out.(io.Closer); closes {
		_ = out.Close() // it is a pipe, which holds nothing back
	}
}

func (l *link) awaitExit() error { return l.wait(l.exited, nil) }

func (l *link) await(work func()) error {
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	return l.wait(done, l.exited)
}

func (l *link) wait(done, exited <-chan struct{}) error {
	var drained <-chan time.Time
	for {
		var expired <-chan time.Time
		if l.limit > 0 && drained == nil {
			expired = time.After(time.Until(l.deadline))
		}
		select {
		case <-done:
			return nil
		case <-l.ctx.Done():
			return l.ctx.Err()
		case <-exited:
			exited, drained = nil, time.After(drainTime)
		case <-drained:
			return io.EOF
		case <-expired:
			if l.excused || time.Since(l.deadline) < stallTime {
				return errTimeout
			}
			l.deadline, l.excused = time.Now().Add(l.limit), true
		}
	}
}
