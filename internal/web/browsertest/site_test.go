package browsertest

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"example.com/battleship/internal/web"
)

// built returns the files that a command writes to a folder, and runs it only once.
func built(command func(dir string) *exec.Cmd) func() (fstest.MapFS, error) {
	return sync.OnceValues(func() (fstest.MapFS, error) {
		dir, err := os.MkdirTemp("", "site")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		if output, err := command(dir).CombinedOutput(); err != nil {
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
}

var siteFiles = built(func(dir string) *exec.Cmd { return exec.Command("go", "run", "example.com/battleship/cmd/site", dir) })

func buildSite(t testing.TB) staticHost {
	t.Helper()
	files, err := siteFiles()
	check(t, err)
	return staticHost{files}
}

// A staticHost serves files in a subfolder and, as a strict host does, only those of common types.
type staticHost struct{ files fstest.MapFS }

const siteFolder = "games/battleship/"

func (h staticHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path == "/":
		http.Redirect(w, r, siteFolder, http.StatusFound)
	case slices.Contains([]string{"", ".html", ".css", ".js", ".json", ".png", ".svg", ".bin"}, path.Ext(r.URL.Path)):
		http.StripPrefix("/"+siteFolder, http.FileServerFS(h.files)).ServeHTTP(w, r)
	default:
		http.NotFound(w, r)
	}
}

// with returns a host with some text of one file replaced.
func (h staticHost) with(name, text, replacement string) staticHost {
	files := maps.Clone(h.files)
	files[name] = &fstest.MapFile{Data: bytes.Replace(files[name].Data, []byte(text), []byte(replacement), 1)}
	return staticHost{files}
}

// newer returns a version of the site with another heading, and the same with the old page still on the host.
func (h staticHost) newer() (whole, half staticHost) {
	hash := func(h staticHost) string {
		sum := sha256.Sum256(h.files["index.html"].Data)
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	whole = h.with("index.html", "<span>Battleship", "<span>Newer")
	whole = whole.with("offline-worker.js", hash(h), hash(whole)).with("offline-worker.js", `"version":"`, `"version":"newer`)
	return whole, whole.with("index.html", "<span>Newer", "<span>Battleship")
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

var noNetwork = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })

// offlineFlow visits once, plays without the host, and then finds a new version there.
func offlineFlow(b *tab) {
	first := b.handler.(staticHost)
	second, half := first.newer()
	b.open("")
	b.until("navigator.serviceWorker.controller")
	b.startGame("preset=line")

	b.serve(noNetwork)
	if b.name != "WebKit" { // which keeps nothing on disk while it is driven
		b.restart(b)
	}
	b.load(siteFolder + "#play")
	b.click("#resume", "#theirs "+cell("A1"))
	b.count("#yours [data-mark]", 1)

	b.serve(half)
	b.until(`await navigator.serviceWorker.ready.then(async (registration) => {
		const found = await registration.update().then(() => registration.installing, () => null);
		while (found?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
		return found?.state === "redundant";
	})`)
	b.count("#update", 0)

	b.serve(second)
	b.until(`document.dispatchEvent(new Event("visibilitychange")) && ` + element("#update"))
	if b.inChromium() { // the others may change over at a reload
		putOffUpdate(b)
	} else {
		b.click("#update")
	}
	b.read("h1", "Newer")
	b.see("#theirs " + cell("A1") + "[data-mark]")
	b.playLine(2)
	b.until("(await caches.keys()).length === 1")
}

// putOffUpdate leaves a new version waiting in each way that there is, and then takes it.
func putOffUpdate(b *tab) {
	b.screen(360, 640)
	b.use("#resign", "")
	b.click("#update-later")
	b.count("#update", 0)
	b.reload()
	b.see("#update")
	b.until("(await navigator.serviceWorker.ready).waiting")

	b.run(`window.other = open("manifest.json")`)
	b.until("window.other.document.body?.textContent")
	b.click("#update")
	b.read("footer", "other tabs")
	b.read("h1", "Battleship")
	b.run("window.other.close()")
	b.until(element("#update") + "?.click(), !window.other")
}

// firstVisitFlow has the engine's download hang, then break off, and then succeed.
func firstVisitFlow(b *tab) {
	site, cut := b.handler, make(chan struct{})
	b.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, ".bin") {
			site.ServeHTTP(w, r)
			return
		}
		select {
		case <-cut:
		case <-r.Context().Done():
		}
		noNetwork(w, r)
	})
	b.open(adviceOn("rules: line\nA1 miss"))
	b.count("#empty .cell", 100)
	b.see("#loading")
	close(cut)
	b.read(".error", "cannot be fetched")
	b.serve(site)
	b.click("#again")
	b.read("#fleets", "20exact")

	b.until("navigator.serviceWorker.controller")
	var faults struct{ InstallabilityErrors []object }
	if b.devtools("Page.getInstallabilityErrors", object{}, &faults); len(faults.InstallabilityErrors) > 0 {
		b.Errorf("it cannot be installed: %v", faults)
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
