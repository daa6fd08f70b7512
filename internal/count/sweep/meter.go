package sweep

import (
	"context"
	"runtime"
)

// However many callers ask at once, memory is bounded by a small graph for each
// core and a few large ones. A graph takes its place among the small ones
// first, so those that hold a large place never wait.
const (
	smallBytes  = 16 << 20
	largeGraphs = 4
)

var places = [...]chan struct{}{make(chan struct{}, max(runtime.GOMAXPROCS(0), 2)), make(chan struct{}, largeGraphs)}

// A meter holds a graph to its budget.
type meter struct {
	budget Budget
	work   float64
	bytes  int
	held   int // of places
}

// check reports whether the graph may go on, and waits for room if need be.
func (m *meter) check(ctx context.Context) error {
	if m.work > m.budget.Work || m.bytes > m.budget.Bytes {
		return ErrTooLarge
	}
	for m.held == 0 || m.held == 1 && m.bytes > smallBytes {
		select {
		case places[m.held] <- struct{}{}:
			m.held++
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return ctx.Err()
}

func (m *meter) release() {
	for ; m.held > 0; m.held-- {
		<-places[m.held-1]
	}
}
