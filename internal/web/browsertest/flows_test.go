// Package browsertest has only tests: those of the page, the static site and the
// league's pages, in Chromium, Firefox and WebKit.
package browsertest

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"example.com/battleship/internal/web"
)

type flows []struct {
	name string
	run  func(*tab)
}

// mainFlows are the main jobs, which every engine runs.
var mainFlows = flows{{"advise", adviseFlow}, {"lay", layFlow}, {"play", playFlow}, {"review", reviewFlow}, {"results", resultsFlow}, {"league", leagueFlow}}

func TestChromium(t *testing.T) {
	browser := startChromium(t)
	browser.try(t, "site", site, mainFlows)
	browser.try(t, "offline", site, flows{{"update", offlineFlow}})
	browser.try(t, "first visit", site, flows{{"broken download", firstVisitFlow}})
	browser.try(t, "server", server, flows{
		{"mend", mendFlow}, {"quick input", quickInputFlow}, {"records and rules", recordsFlow}, {"salvo", salvoFlow}, {"phone", phoneFlow},
		{"late replies", lateRepliesFlow}, {"restart", restartFlow}, {"races", racesFlow}, {"kept moves", keptMovesFlow}, {"accessibility", accessibilityFlow},
	})
}

func TestFirefox(t *testing.T) { tryTheSite(t, startFirefox(t)) }

func TestWebKit(t *testing.T) { tryTheSite(t, startWebKit(t)) }

func tryTheSite(t *testing.T, browser *browser) {
	browser.try(t, "site", site, mainFlows)
	browser.try(t, "offline", site, flows{{"update", offlineFlow}})
}

func server(testing.TB) http.Handler { return web.New(web.Options{Seed: 1}) }

func site(t testing.TB) http.Handler { return buildSite(t) }

// try runs flows on a new host. That stays open to the end, so that no other gets its port, and so its storage.
func (b *browser) try(t *testing.T, name string, handler func(testing.TB) http.Handler, flows flows) {
	host := newHost(t)
	t.Run(name, func(t *testing.T) {
		for _, flow := range flows {
			// A failure has used up the patience, and a few more would end the run without a report.
			if !t.Run(flow.name, func(t *testing.T) { flow.run(newTab(t, b, host, handler(t))) }) {
				return
			}
		}
	})
}

// A host is one origin for many flows, since the browser starts a process for each new one.
type host struct {
	url     string
	handler atomic.Pointer[http.Handler]
}

// blankPath has a page without scripts, from which a host's storage can be cleared.
const blankPath = "/blank"

func newHost(t testing.TB) *host {
	h, mux := new(host), http.NewServeMux()
	mux.HandleFunc(blankPath, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Type", "text/html") })
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { (*h.handler.Load()).ServeHTTP(w, r) })
	h.handler.Store(new(http.NotFoundHandler()))
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	h.url = server.URL
	return h
}
