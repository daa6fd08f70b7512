package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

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

// endpoint serves a route whose requests are small.
func (s *Server) endpoint(route routes.Route) http.HandlerFunc {
	return s.admit(s.limits.body, func(r *http.Request) (any, error) {
		// A slow sender must not hold a worker, so the body comes first. Only
		// once it is read to its end does net/http notice a client leaving.
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return nil, err
		}
		return s.work(r, s.workers, route, bytes.NewReader(body))
	})
}

// fileEndpoint serves a route that reads a file as it arrives, and so one at a time, apart from the workers.
func (s *Server) fileEndpoint(route routes.Route) http.HandlerFunc {
	reader := semaphore.NewWeighted(1)
	return s.admit(s.limits.file, func(r *http.Request) (any, error) {
		defer func() { _, _ = io.Copy(io.Discard, r.Body) }() // a browser that is still sending would miss the reply
		return s.work(r, reader, route, r.Body)
	})
}

// admit bounds the requests at once and the size of each, and writes the reply.
func (s *Server) admit(size int64, serve func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > size {
			refuse(w, &http.MaxBytesError{Limit: size})
			return
		}
		if !s.requests.TryAcquire(1) {
			refuse(w, errBusy)
			return
		}
		defer s.requests.Release(1)
		r.Body = http.MaxBytesReader(w, r.Body, size)
		if out, err := serve(r); err != nil {
			refuse(w, err)
		} else {
			reply(w, http.StatusOK, out)
		}
	}
}

// work runs a route once there is a worker for it, until the client leaves or its time is up.
func (s *Server) work(r *http.Request, workers *semaphore.Weighted, route routes.Route, body io.Reader) (any, error) {
	waiting, stop := context.WithTimeout(r.Context(), s.limits.wait)
	defer stop()
	if workers.Acquire(waiting, 1) != nil {
		return nil, errBusy
	}
	defer workers.Release(1)
	ctx, cancel := context.WithTimeoutCause(r.Context(), s.limits.work, errTooLong)
	defer cancel()
	out, err := route(ctx, s.table, body, r.URL.Query())
	if err != nil && ctx.Err() != nil {
		err = failure{context.Cause(ctx), http.StatusServiceUnavailable}
	}
	return out, err
}

func refuse(w http.ResponseWriter, err error) {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = failf(http.StatusRequestEntityTooLarge, "the request is over %d bytes", tooLarge.Limit)
	}
	status := http.StatusBadRequest
	if f, ok := errors.AsType[failure](err); ok {
		status = f.status
	} else if _, ok := errors.AsType[board.MoveError](err); ok {
		status = http.StatusConflict
	} else if _, ok := errors.AsType[board.MemoryError](err); ok {
		status = http.StatusInternalServerError
	}
	if errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "1")
	}
	reply(w, status, routes.Refuse(err))
}

func reply(w http.ResponseWriter, status int, body any) {
	data, err := json.Marshal(body)
	if err != nil {
		refuse(w, failure{err, http.StatusInternalServerError})
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // a client that has left cannot be told
}
