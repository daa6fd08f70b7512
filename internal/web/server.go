// Package web serves the board in a browser: an embedded page, and the JSON
// API that does all of the page's thinking.
package web

import (
	"cmp"
	"embed"
	"io"
	"io/fs"
	"net/http"
	"path"

	"example.com/battleship/game"
	"example.com/battleship/internal/analysis"
	"example.com/battleship/player"
)

//go:embed page
var embedded embed.FS

// Options set up a Server.
type Options struct {
	Site
	// Seed decides the fleets that are drawn and the opponents' shots.
	Seed uint64
	// Memory is the path of a memory file, or empty.
	Memory string
	// Log, if not nil, is told of a game that the file could not take.
	Log io.Writer
}

// A Server is the page and its API. It is safe for concurrent use.
type Server struct {
	http.Handler
	options           Options
	limits            limits
	requests, workers gate
	reader            gate // files are read one at a time, apart from the workers, since they arrive as they are read
	games             *store
	dice              dice
	memory            recollection
}

// New returns a server with no games.
func New(options Options) *Server { return newServer(options, defaultLimits()) }

func newServer(options Options, limits limits) *Server {
	s := &Server{
		options:  options,
		limits:   limits,
		requests: make(gate, limits.requests),
		workers:  make(gate, limits.workers),
		reader:   make(gate, 1),
		games:    newStore(limits.games, limits.idle),
		dice:     dice{seed: options.Seed},
		memory:   recollection{path: options.Memory, log: cmp.Or(options.Log, io.Discard)},
	}
	mux := http.NewServeMux()
	route := func(method, pattern string, handler http.Handler) {
		mux.Handle(method+" /api/"+pattern, handler)
		mux.HandleFunc("/api/"+pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Allow", method)
			refuse(w, failf(http.StatusMethodNotAllowed, "this route takes %s", method))
		})
	}
	route(http.MethodGet, "options", http.HandlerFunc(s.serveOptions))
	route(http.MethodPost, "analyze", answering(s, withMemory, analysis.Analyze))
	route(http.MethodPost, "position", endpoint(s, showPosition))
	route(http.MethodPost, "odds", answering(s, withMemory, heatMaps))
	route(http.MethodPost, "best", answering(s, withMemory, bestShot))
	route(http.MethodPost, "review", answering(s, withoutMemory, analysis.Review))
	route(http.MethodPost, "file", s.admit(limits.file, func(r *http.Request) (any, error) { return s.labour(s.reader, r, openFile) }))
	route(http.MethodPost, "layout", endpoint(s, s.layout))
	route(http.MethodPost, "games", endpoint(s, s.startGame))
	route(http.MethodGet, "games/{id}", endpoint(s, move(s, (*duel).look)))
	route(http.MethodPost, "games/{id}/shot", endpoint(s, move(s, (*duel).shoot)))
	route(http.MethodPost, "games/{id}/reply", endpoint(s, move(s, (*duel).reply)))
	route(http.MethodPost, "games/{id}/resign", endpoint(s, move(s, (*duel).resign)))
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
	if info, err := fs.Stat(embedded, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	http.ServeFileFS(w, r, embedded, name)
}

// serveOptions lists what the page lets its user choose from.
func (s *Server) serveOptions(w http.ResponseWriter, _ *http.Request) {
	var presets []ruleKeys
	for _, name := range game.Presets() {
		rules, _ := game.Preset(name)
		keys := keysOf(rules)
		keys[presetKey] = name
		presets = append(presets, keys)
	}
	reply(w, http.StatusOK, map[string]any{"presets": presets, "priors": priors, "opponents": opponents(), "largest_file": s.limits.file})
}

// opponents returns the players that a game may be against. Their options are
// not offered, since some would lift the bound on a request's work.
func opponents() []string { return append(player.Levels(), engineName) }

const engineName = "engine"
