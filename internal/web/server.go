// Package web serves the board in a browser: an embedded page, and package
// routes over HTTP.
package web

import (
	"cmp"
	"embed"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/battleship/internal/board"
	"example.com/battleship/internal/board/routes"
)

// Page has the files of the page, in the folder "page".
//
//go:embed page
var Page embed.FS

// Options set up a Server.
type Options struct {
	Site
	// Seed decides the fleets that are drawn and the opponents' shots.
	Seed uint64
	// Memory is the path of a memory file, or empty.
	Memory string
	// WorkLimit is the time that one request may take; 0 stands for a minute.
	WorkLimit time.Duration
}

// A Server is the page and its API. It is safe for concurrent use.
type Server struct {
	site   Site
	table  *board.Table
	routes map[string]routes.Route
	limits limits

	requests, workers, fileWorker *semaphore.Weighted
}

// New returns a server.
func New(options Options) *Server { return newServer(options, defaultLimits()) }

func newServer(options Options, limits limits) *Server {
	limits.work = cmp.Or(options.WorkLimit, limits.work)
	return &Server{
		site: options.Site, table: &board.Table{Seed: options.Seed, Memory: options.Memory}, routes: routes.All, limits: limits,
		requests: semaphore.NewWeighted(limits.requests), workers: semaphore.NewWeighted(limits.workers), fileWorker: semaphore.NewWeighted(1),
	}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.guard(w.Header(), r); err != nil {
		reply(w, nil, err)
	} else if name, isRoute := strings.CutPrefix(r.URL.Path, "/api/"); isRoute {
		out, err := s.call(w, r, name)
		reply(w, out, err)
	} else {
		servePage(w, r)
	}
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := "page/" + cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if info, err := fs.Stat(Page, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	http.ServeFileFS(w, r, Page, name)
}
