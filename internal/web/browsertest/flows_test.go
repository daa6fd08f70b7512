// Package browsertest has only tests: those of the page, the static site and the
// league's pages, in Chromium, Firefox and WebKit.
package browsertest

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"example.com/battleship/internal/web"
)

type flows []struct {
	name string
	run  func(*tab)
}

// mainFlows are the main jobs, which every engine runs.
var mainFlows = flows{
	{"advise", adviseFlow}, {"one game", oneGameFlow}, {"lay", layFlow}, {"play", playFlow},
	{"review", reviewFlow}, {"results", resultsFlow}, {"league", leagueFlow},
}

// serverFlows are about the page alone, so one engine and the quicker transport do.
var serverFlows = flows{
	{"mend", mendFlow}, {"blame", blameFlow}, {"volleys", volleysFlow}, {"reveal", revealFlow}, {"quick input", quickInputFlow},
	{"records and rules", recordsFlow}, {"late replies", lateRepliesFlow}, {"races", racesFlow},
	{"salvo", salvoFlow}, {"restart", restartFlow}, {"league results", leagueResultsFlow}, {"remedies", remediesFlow},
	{"presets", presetsFlow}, {"two tabs", twoTabsFlow}, {"trouble", troubleFlow},
	{"memory", memoryFlow}, {"memory file", memoryFileFlow}, {"erasure", erasureFlow}, {"version 1", version1Flow},
	{"widest", widestFlow}, {"in view", inViewFlow}, {"double taps", doubleTapsFlow}, {"run", runFlow}, {"win by fire", winByFireFlow},
	{"accessibility", accessibilityFlow},
}

func TestChromium(t *testing.T) {
	browser := startChromium(t)
	browser.trySite(t)
	browser.try(t, "first visit", site, flows{{"broken download", firstVisitFlow}})
	browser.try(t, "server", server, serverFlows)
}

func TestFirefox(t *testing.T) { startFirefox(t).trySite(t) }

func TestWebKit(t *testing.T) { startWebKit(t).trySite(t) }

func (b *browser) trySite(t *testing.T) {
	b.try(t, "site", site, mainFlows)
	b.try(t, "offline", site, flows{{"update", offlineFlow}})
}

func server(testing.TB) http.Handler { return web.New(web.Options{Seed: 1}) }

func site(t testing.TB) http.Handler { return buildSite(t) }

// try runs flows on a new host. That stays open to the end, so that no other gets its port, and so its storage.
func (b *browser) try(t *testing.T, name string, handler func(testing.TB) http.Handler, flows flows) {
	host := newHost(t)
	t.Run(name, func(t *testing.T) {
		for _, flow := range flows {
			// A run that times out gives no report, and leaves its browser running.
			if deadline, ok := t.Deadline(); ok && time.Until(deadline) < *patience+15*time.Second {
				t.Fatalf("no time is left for %q: give go test a longer -timeout", flow.name)
			}
			t.Run(flow.name, func(t *testing.T) { flow.run(newTab(t, b, host, handler(t))) })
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
