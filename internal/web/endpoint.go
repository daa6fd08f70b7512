package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// A failure is an error with its HTTP status. Any other error is bad input.
type failure struct {
	error
	status int
}

func failf(status int, format string, args ...any) error {
	return failure{fmt.Errorf(format, args...), status}
}

// endpoint serves a function from JSON to JSON within the server's limits.
func endpoint[In, Out any](s *Server, work func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return s.admit(s.limits.body, func(r *http.Request) (any, error) {
		// A slow sender must not hold a worker, so the body comes first.
		var in In
		if err := decode(r.Body, &in); err != nil {
			return nil, err
		}
		return s.labour(s.workers, r, func(r *http.Request) (any, error) { return work(r, in) })
	})
}

// admit bounds the requests at once and the size of each, and writes the reply.
func (s *Server) admit(size int64, serve func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := s.requests.enter(r.Context(), 0); err != nil {
			refuse(w, err)
			return
		}
		defer s.requests.leave()
		r.Body = http.MaxBytesReader(w, r.Body, size)
		if out, err := serve(r); err != nil {
			refuse(w, err)
		} else {
			reply(w, http.StatusOK, out)
		}
	}
}

// labour runs work once there is a worker for it. The request that work is
// given ends when the client leaves or its time is up.
func (s *Server) labour(workers gate, r *http.Request, work func(*http.Request) (any, error)) (any, error) {
	if err := workers.enter(r.Context(), s.limits.wait); err != nil {
		return nil, err
	}
	defer workers.leave()
	ctx, cancel := context.WithTimeoutCause(r.Context(), s.limits.work, errTooLong)
	defer cancel()
	out, err := work(r.WithContext(ctx))
	if err != nil && ctx.Err() != nil {
		err = failure{context.Cause(ctx), http.StatusServiceUnavailable}
	}
	return out, err
}

// decode reads one JSON object. No body stands for an empty one.
func decode(body io.Reader, into any) error {
	// Only once the body is read to its end does net/http notice a client leaving.
	data, err := io.ReadAll(body)
	if err != nil || len(data) == 0 {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return fmt.Errorf("the request is a JSON %.40s, not an object", wrong.Value)
		}
		return fmt.Errorf("the field %q cannot be a JSON %.40s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return fmt.Errorf("cannot read the request as JSON: %.120s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("the request goes on after its JSON object")
	}
	return nil
}

func refuse(w http.ResponseWriter, err error) {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = failf(http.StatusRequestEntityTooLarge, "the request is over %d bytes", tooLarge.Limit)
	}
	status := http.StatusBadRequest
	if f, ok := errors.AsType[failure](err); ok {
		status = f.status
	}
	if errors.Is(err, errBusy) {
		w.Header().Set("Retry-After", "1")
	}
	reply(w, status, map[string]string{"error": err.Error()})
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
