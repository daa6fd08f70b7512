package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/battleship/internal/board"
)

// stalling is an endpoint whose work only ends when it is called off.
func stalling(s *Server) (handler http.Handler, started, ended chan struct{}) {
	started, ended = make(chan struct{}, 1), make(chan struct{}, 1)
	s.routes = maps.Clone(s.routes)
	s.routes["stall"] = func(ctx context.Context, _ *board.Table, _ io.Reader, _ url.Values) (any, error) {
		started <- struct{}{}
		<-ctx.Done()
		ended <- struct{}{}
		return nil, ctx.Err()
	}
	return s, started, ended
}

func TestEachKindOfErrorHasItsStatus(t *testing.T) {
	spoilt := filepath.Join(t.TempDir(), "memory.json")
	if err := os.WriteFile(spoilt, []byte("spoilt"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := New(Options{Memory: spoilt})
	duel := object{"rules": object{"fleet": "2"}, "opponent": "random", "ships": []object{{"length": 2}}, "action": "reply"}
	wantRefusal(t, send(s, http.MethodPost, "duel", duel), http.StatusConflict, "turn")
	wantRefusal(t, send(s, http.MethodPost, "odds", object{"record": ""}), http.StatusInternalServerError, "not a memory file")
	wantRefusal(t, send(s, http.MethodPost, "file?origin=0", "E5 miss\nE10 hit"), http.StatusBadRequest, "line 2")
	wantRefusal(t, send(s, http.MethodGet, "analyze", ""), http.StatusMethodNotAllowed, "POST")
	wantRefusal(t, send(s, http.MethodPost, "games", ""), http.StatusNotFound, "no route")
	decoded[object](t, send(s, http.MethodGet, "options", ""), http.StatusOK)
}

func TestLargeBodiesAreRefused(t *testing.T) {
	limits := defaultLimits()
	limits.body, limits.file = 1000, 2000
	s := newServer(Options{}, limits)
	for route, limit := range map[string]int{"open": 1000, "file": 2000} {
		for _, declared := range []int64{int64(limit) + 1, -1} {
			body, response := strings.NewReader(strings.Repeat(" ", limit+1)), httptest.NewRecorder()
			request := httptest.NewRequest(http.MethodPost, "http://localhost/api/"+route, body)
			request.ContentLength = declared
			s.ServeHTTP(response, request)
			wantRefusal(t, response, http.StatusRequestEntityTooLarge, fmt.Sprintf("over %d bytes", limit))
			if declared > 0 && body.Len() <= limit {
				t.Errorf("%s reads a body that is declared too large", route)
			}
		}
	}
	post[object](t, s, "file", strings.Repeat(" ", 2000))
}

func TestWorkIsBounded(t *testing.T) {
	limits := defaultLimits()
	limits.work = 0
	s := newServer(Options{}, limits)
	for _, route := range []string{"analyze", "odds", "review"} {
		wantRefusal(t, send(s, http.MethodPost, route, object{"record": "rules: russian\nA1 miss"}), http.StatusServiceUnavailable, "longer than the server allows")
	}
}

func TestAFullServerIsBusyUntilItsClientLeaves(t *testing.T) {
	for name, tighten := range map[string]func(*limits){
		"requests": func(l *limits) { l.requests = 1 },
		"workers":  func(l *limits) { l.workers, l.wait = 1, time.Millisecond },
	} {
		t.Run(name, func(t *testing.T) {
			limits := defaultLimits()
			limits.work = time.Hour
			tighten(&limits)
			s := newServer(Options{}, limits)
			handler, started, ended := stalling(s)
			server := httptest.NewServer(handler)
			connection, err := net.Dial("tcp", server.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprint(connection, "POST /api/stall HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}")
			<-started

			busy := send(s, http.MethodPost, "position", object{"record": ""})
			wantRefusal(t, busy, http.StatusServiceUnavailable, "busy")
			if busy.Header().Get("Retry-After") == "" {
				t.Error("a busy server does not say when to try again")
			}

			_ = connection.Close()
			select {
			case <-ended:
			case <-time.After(time.Minute):
				t.Fatal("the work goes on without its client")
			}
			server.Close() // waits for the handler
			post[object](t, s, "position", object{"record": ""})
		})
	}
}

func TestFiftyClientsAtOnce(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := New(Options{})
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()

	var clients sync.WaitGroup
	right := make(chan bool, 50)
	for i := range cap(right) {
		// Each client has a board of its own, so that a mix-up shows.
		rows, columns := 2+i/10, 2+i%10
		body := fmt.Sprintf(`{"record": "size: %dx%d\nfleet: 2", "effort": "fast"}`, rows, columns)
		want := fmt.Sprint(rows*(columns-1) + columns*(rows-1))
		clients.Go(func() {
			response, err := http.Post("http://"+listener.Addr().String()+"/api/analyze", "application/json", strings.NewReader(body))
			if err != nil {
				t.Error(err)
				return
			}
			defer func() { _ = response.Body.Close() }()
			var got struct{ Fleets, Error string }
			data, _ := io.ReadAll(response.Body)
			switch err := json.Unmarshal(data, &got); {
			case err == nil && response.StatusCode == http.StatusOK && got.Fleets == want:
				right <- true
			case err != nil || response.StatusCode != http.StatusServiceUnavailable || got.Error == "":
				t.Errorf("%s: status %d and %s, want %s fleets", body, response.StatusCode, data, want)
			}
		})
	}
	clients.Wait()
	if int64(len(right)) < s.limits.workers {
		t.Errorf("only %d clients were answered", len(right))
	}
	stop()
	if err := <-served; !errors.Is(err, context.Canceled) {
		t.Errorf("the server ended with %v", err)
	}
}
