// Package web serves the board in a browser: an embedded page, and package
// routes over HTTP.
package web

import (
	"cmp"
	"embed"
	"io/fs"
	"net/http"
	"path"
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
	http.Handler
	options           Options
	limits            limits
	requests, workers *semaphore.Weighted
	table             *board.Table
}

// New returns a server.
func New(options Options) *Server { return newServer(options, defaultLimits()) }

func newServer(options Options, limits limits) *Server {
	limits.work = cmp.Or(options.WorkLimit, limits.work)
	s := &Server{
		options: options, limits: limits, table: &board.Table{Seed: options.Seed, Memory: options.Memory},
		requests: semaphore.NewWeighted(limits.requests), workers: semaphore.NewWeighted(limits.workers),
	}
	mux := http.NewServeMux()
	for name, route := range routes.All {
		method, handler := http.MethodPost, s.endpoint(route)
		switch name {
		case "options":
			method = http.MethodGet
		case "file":
			handler = s.fileEndpoint(route)
		}
		mux.Handle(method+" /api/"+name, handler)
		mux.HandleFunc("/api/"+name, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Allow", method)
			refuse(w, failf(http.StatusMethodNotAllowed, "this route takes %s", method))
		})
	}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		refuse(w, failf(http.StatusNotFound, "there is no route %.80q", r.URL.Path))
	})
	mux.HandleFunc("/", servePage)
	s.Handler = s.guard(mux)
	return s
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := path.Join("page", r.URL.Path)
	if r.URL.Path == "/" {
		name = "page/index.html"
	}
	if info, err := fs.Stat(Page, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	http.ServeFileFS(w, r, Page, name)
}
