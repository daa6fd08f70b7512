package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"time"

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/board/routes"
)

// limits bound what clients can make the server do.
type limits struct {
	body     int64         // bytes in a request
	file     int64         // bytes in a file to open
	requests int64         // requests inside the server, at work or waiting
	workers  int64         // requests at work
	wait     time.Duration // for a worker
	work     time.Duration // of one request
}

func defaultLimits() limits {
	// There are more workers than cores, so that a long review does not hold up a tap.
	return limits{1 << 20, routes.MaxFile, 64, min(int64(runtime.GOMAXPROCS(0))+2, 16), 10 * time.Second, time.Minute}
}

// A failure is an error with its HTTP status. Any other error is bad input.
type failure struct {
	error
	status int
}

func failf(status int, format string, args ...any) error {
	return failure{fmt.Errorf(format, args...), status}
}

var (
	errBusy    = failf(http.StatusServiceUnavailable, "the server is busy: try again in a moment")
	errTooLong = failf(http.StatusServiceUnavailable, "this takes longer than the server allows a request: the command line has no such limit")
)

// call admits a request for a route, and runs that once there is a worker for it,
// until the client leaves or its time is up.
func (s *Server) call(w http.ResponseWriter, r *http.Request, name string) (any, error) {
	route, method, size, workers := s.routes[name], http.MethodPost, s.limits.body, s.workers
	switch name {
	case "options":
		method = http.MethodGet
	case "file":
		size, workers = s.limits.file, s.fileWorker
	}
	switch {
	case route == nil:
		return nil, failf(http.StatusNotFound, "there is no route %.80q", r.URL.Path)
	case r.Method != method:
		w.Header().Set("Allow", method)
		return nil, failf(http.StatusMethodNotAllowed, "this route takes %s", method)
	case r.ContentLength > size:
		return nil, &http.MaxBytesError{Limit: size}
	case !s.requests.TryAcquire(1):
		return nil, errBusy
	}
	defer s.requests.Release(1)

	var body io.Reader = http.MaxBytesReader(w, r.Body, size)
	if name == "file" { // which is read as it arrives
		defer func() { _, _ = io.Copy(io.Discard, body) }() // a browser that is still sending would miss the reply
	} else {
		// A slow sender must not hold a worker, so the body comes first. Only
		// once it is read to its end does net/http notice a client leaving.
		whole, err := io.ReadAll(body)
		if err != nil {
			return nil, err
		}
		body = bytes.NewReader(whole)
	}

	waiting, stop := context.WithTimeout(r.Context(), s.limits.wait)
	defer stop()
	if workers.Acquire(waiting, 1) != nil {
		return nil, errBusy
	}
	defer workers.Release(1)
	ctx, cancel := context.WithTimeout(r.Context(), s.limits.work)
	defer cancel()
	out, err := route(ctx, s.table, body, r.URL.Query())
	if err != nil && ctx.Err() != nil {
		err = errTooLong // or else nobody is listening
	}
	return out, err
}

// reply writes a route's result, or else its error.
func reply(w http.ResponseWriter, out any, err error) {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = failf(http.StatusRequestEntityTooLarge, "the request is over %d bytes", tooLarge.Limit)
	}
	if errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "1")
	}
	text, err := routes.Encode(out, err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status(err))
	_, _ = w.Write(append(text, '\n')) // a client that has left cannot be told
}

func status(err error) int {
	var f failure
	switch {
	case err == nil:
		return http.StatusOK
	case errors.As(err, &f):
		return f.status
	case errors.As(err, new(board.MoveError)):
		return http.StatusConflict
	case errors.As(err, new(board.MemoryError)):
		return http.StatusInternalServerError
	}
	return http.StatusBadRequest
}
