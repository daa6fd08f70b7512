package browsertest

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"example.com/battleship/internal/web"
)

// A staticHost serves files in a subfolder, and knows nothing of them.
type staticHost struct{ files fstest.MapFS }

const siteFolder = "/games/battleship/"

func (h staticHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/" {
		http.Redirect(w, r, siteFolder, http.StatusFound)
		return
	}
	http.StripPrefix(siteFolder, http.FileServerFS(h.files)).ServeHTTP(w, r)
}

// with returns a host with some text of one file replaced.
func (h staticHost) with(name, text, replacement string) staticHost {
	files := maps.Clone(h.files)
	files[name] = &fstest.MapFile{Data: bytes.Replace(files[name].Data, []byte(text), []byte(replacement), 1)}
	return staticHost{files}
}

var builtSite = sync.OnceValues(func() (fstest.MapFS, error) {
	dir, err := os.MkdirTemp("", "site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if output, err := exec.Command("go", "run", "example.com/battleship/cmd/site", dir).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	files := fstest.MapFS{}
	return files, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = new(fstest.MapFile)
			files[path].Data, err = fs.ReadFile(os.DirFS(dir), path)
		}
		return err
	})
})

func buildSite(t testing.TB) staticHost {
	t.Helper()
	files, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	return staticHost{files}
}

func TestTheSiteIsAtMostThreeMegabytes(t *testing.T) {
	size := 0
	for _, file := range buildSite(t).files {
		size += len(file.Data)
	}
	if t.Logf("%d bytes", size); size > 3_000_000 {
		t.Error("the site is too large")
	}
}

// offlineFlow visits once, plays without the host, and then finds a new version there.
func offlineFlow(b *tab) {
	first, program := b.handler.(staticHost), make(chan struct{})
	second := first.with("index.html", "<span>Battleship", "<span>Newer").with("offline-worker.js", `"version":"`, `"version":"newer`)
	var host atomic.Pointer[staticHost]
	host.Store(&first)
	b.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".wasm") {
			select {
			case <-program:
			case <-r.Context().Done():
			}
		}
		site := host.Load()
		if site == nil {
			panic(http.ErrAbortHandler)
		}
		site.ServeHTTP(w, r)
	})
	b.open("")
	b.count("#empty .cell", 100)
	b.see("#loading")
	close(program)
	b.until("navigator.serviceWorker.controller")

	host.Store(nil)
	b.reload()
	b.startGame("preset=line")
	b.click("#theirs " + cell("A1"))
	b.count("#yours [data-mark]", 1)

	// This waits behind the page's own registering, which must not be what finds the new version.
	b.run(`await navigator.serviceWorker.register("offline-worker.js")`)
	host.Store(&second)
	// A look that began while the host was down finds nothing.
	b.until(`document.dispatchEvent(new Event("visibilitychange")) && ` + element("#update"))
	b.click("#update")
	b.read("h1", "Newer")
	b.see("#theirs " + cell("A1") + "[data-mark]")
	b.playLine(2)
	if kept := value[[]string](b, "caches.keys()"); len(kept) != 1 {
		b.Errorf("the caches are %q", kept)
	}
}

// BenchmarkHeatMapAfterATap measures, inside the page, from a tap on the empty
// classic board to its new heat map: the slowest case, since a later shot leaves less to count.
func BenchmarkHeatMapAfterATap(b *testing.B) {
	browser := startChromium(b)
	for name, handler := range map[string]http.Handler{"server": web.New(web.Options{}), "site": buildSite(b)} {
		b.Run(name, func(b *testing.B) {
			tab := newTab(b, browser, newHost(b), handler)
			tab.open("")
			total, worst := 0.0, 0.0
			for i := 0; b.Loop(); i++ {
				tab.click("#new")
				tab.see("#board:not(:has([data-mark])) .best")
				took := value[float64](tab, fmt.Sprintf(`new Promise((resolve) => {
					const [began, cell] = [performance.now(), document.querySelectorAll("#board .cell")[%d]];
					const drawn = () => cell.matches(":not([aria-busy]) > * > [data-mark]") && resolve(performance.now() - began);
					new MutationObserver(drawn).observe(cell.closest("[role=grid]"), {attributes: true, subtree: true});
					cell.click();
				})`, 37*i%100))
				total, worst = total+took, max(worst, took)
			}
			b.ReportMetric(total/float64(b.N), "ms/tap")
			b.ReportMetric(worst, "worst-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
