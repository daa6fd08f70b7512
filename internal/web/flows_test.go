package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func adviceOn(record string) string { return "#advise?record=" + url.QueryEscape(record) }

func adviseFlow(b *tab) {
	b.open(b.server, "")
	b.read("#fleets", "exact 30,093,975,536")
	b.count("#board .best", 1)
	b.enter("#prior", "uniform")
	b.see(cell("A1") + `[aria-label^="A1, 8%"]`)

	b.click(cell("E5"))
	b.see(cell("E5") + `[aria-label="E5, miss"]`)
	b.click(cell("F6"))
	b.click(cell("F6"))
	b.see(cell("F6") + "[data-mark=hit]")
	b.click(cell("F7"))
	b.read("#answers", "F7MissHitSunk destroyer")
	b.count("#answers button", 3)
	b.click("#answers button:last-child")
	b.count("#board [data-mark=sunk]", 2)
	b.read(".ships .sunk", "destroyer")

	// The destroyer is sunk, so it alone may lie on no untried cell.
	b.click(".ships .sunk")
	b.count(`#board [data-heat="0"]`, 97)

	// A reload keeps the shots, the prior, the ship and the way to redo.
	b.click("#undo")
	b.count("#board [data-mark]", 2)
	b.do(chromedp.Reload())
	b.read(".ships [aria-pressed=true]", "destroyer")
	b.until(element("#prior") + `.value === "uniform"`)
	b.count("#board [data-mark]", 2)
	b.click("#redo")
	b.count("#board [data-mark=sunk]", 2)

	b.click("#tab-review")
	b.see("#open")
	b.click("#tab-advise")
	b.count("#board [data-mark=sunk]", 2)
}

func adviseKeyboardFlow(b *tab) {
	b.open(b.server, adviceOn("rules: line"))
	b.see("#board .best")
	b.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Enter, "h", kb.ArrowRight, " ", "s")
	b.count("#board [data-mark=sunk]", 2)
	b.press("z")
	b.see(cell("A1") + "[data-mark=hit]")
	b.press("y")
	b.count("#board [data-mark=sunk]", 2)
	b.see("#board .best")
	best := value[string](b, element("#board .best")+".dataset.cell")
	b.press("b")
	b.see(cell(best) + "[data-mark]")
}

func recordsFlow(b *tab) {
	b.open(b.server, adviceOn("rules: line"))
	// The buttons move down as the odds arrive, which would make a click miss.
	b.see("#board .best")
	b.click("#paste")
	b.enter("#record", "A1 miss\nZ9 hit")
	b.click("dialog .primary")
	b.read("dialog .error", "line 2")
	b.enter("#record", "size: 3x4\nfleet: 2\nГ3 мимо")
	b.click("dialog .primary")
	b.see("[role=row]:last-child > :last-child[data-cell=Г3][data-mark=miss]")

	folder := b.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}); err != nil {
		b.Fatal(err)
	}
	b.see("#board .best")
	b.click("#download")
	var saved []byte
	for deadline := time.Now().Add(patience); !bytes.HasSuffix(saved, []byte("Г3 miss\n")); time.Sleep(20 * time.Millisecond) {
		if saved, _ = os.ReadFile(filepath.Join(folder, "battleship-record.txt")); time.Now().After(deadline) {
			b.Fatalf("the download is %q", saved)
		}
	}

	b.click("#edit-rules")
	b.enter("#fleet", "5")
	b.click("dialog .primary")
	b.read("dialog .error", "too long")
	b.enter("#fleet", markup+" 3")
	b.click("dialog .primary")
	b.read(".ships", markup)
	b.count("main img", 0)
	b.until("(history.back(), true)")
	b.see(cell("Г3") + "[data-mark=miss]")

	b.enter("#rules", "german")
	b.read("#fleets", "≈")
	b.read("#fleets .badge", "sampled")
}

// lateRepliesFlow holds back every best shot, and the odds after one miss until
// those after two have been shown.
func lateRepliesFlow(b *tab) {
	asked, release, answered := make(chan struct{}), make(chan struct{}), make(chan struct{})
	b.open(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		switch {
		case r.URL.Path == "/api/best":
			<-r.Context().Done()
		case r.URL.Path == "/api/odds" && bytes.Contains(body, []byte(`"at":1,`)):
			close(asked)
			defer close(answered)
			select {
			case <-release:
			case <-b.Context().Done():
			}
			r = r.WithContext(context.WithoutCancel(r.Context()))
		}
		b.server.ServeHTTP(w, r)
	}), adviceOn("rules: line"))
	b.read("#fleets", "30exact")
	b.count("#board [data-heat]", 10)
	b.read("#best", "thinking")

	b.click(cell("A1"))
	select {
	case <-asked:
	case <-time.After(patience):
		b.Fatal("the page did not ask for the odds")
	}
	b.see("[role=grid][aria-busy=true]")
	b.click(cell("A2"))
	b.read("#fleets", "12exact")
	close(release)
	<-answered
	value[bool](b, `new Promise(resolve => setTimeout(resolve, 300, true))`)
	if got := value[string](b, element("#fleets strong")+".textContent"); got != "12" {
		b.Errorf("a late reply changed the fleets to %s", got)
	}
}

func layFlow(b *tab) {
	ships := func(want string) {
		b.Helper()
		b.until(fmt.Sprintf(`new URLSearchParams(location.hash).get("ships") === %q`, want))
	}
	b.open(b.server, "#play?size=6x6&fleet=2,3,4&touch=none")
	b.click(cell("A6"))
	ships(",,0.2h4")
	b.drag(`[data-ship="1"]`, cell("B1"))
	ships(",1.0h3,0.2h4")
	b.count(".hull.faulty", 2)
	b.read("#advice", "touches")
	b.drag(cell("B2"), cell("D3"))
	ships(",3.1h3,0.2h4")
	b.see("#start[aria-disabled]")
	b.click(cell("D2"))
	b.click(cell("D2"))
	ships(",3.1v3,0.2h4")

	b.do(chromedp.Reload())
	b.count(".hull:not(.ghost)", 2)
	b.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.End, kb.ArrowDown, kb.ArrowDown, "r", kb.Enter)
	ships("2.5v2,3.1v3,0.2h4")
	b.see("#start:not([aria-disabled])")

	for _, button := range []string{"#random", "#hidden"} {
		b.click("#clear")
		b.count(".hull:not(.ghost)", 0)
		b.click(button)
		b.count(".hull:not(.ghost, .faulty)", 3)
	}
}

func playFlow(b *tab) {
	b.open(b.server, "#play")
	b.enter("#rules", "line")
	b.count("[role=gridcell]", 10)
	b.click("#random")
	b.click("#start:not([aria-disabled])")
	b.click("#theirs " + cell("A1"))
	b.count("#yours [data-mark]", 1)
	b.click("#peek")
	b.count("#yours [data-heat]", 9)

	b.do(chromedp.Reload())
	b.see("#theirs " + cell("A1") + "[data-mark]")
	b.count("#yours [data-heat]", 9)
	for column := 2; ; column++ {
		b.see("#status:is([data-turn=you], [data-winner])")
		if value[bool](b, element("#status[data-winner]")+" !== null") {
			break
		}
		b.count("#theirs .hull", 0)
		target := "#theirs " + cell(fmt.Sprint("A", column))
		b.click(target)
		b.see(target + "[data-mark]")
	}
	b.count("#theirs .hull", 2)
	shots := value[int](b, `document.querySelectorAll("#yours [data-mark]").length`)

	b.click("#to-review")
	b.read("#played", "Shot 1 of")
	b.read("#played strong", "A1")
	b.click(".sides a:last-child")
	b.read(".sides [aria-current]", "engine")
	b.count(".moves li", shots)
	b.see(".graph")

	b.click("#tab-play")
	b.click("#again")
	b.click("#random")
	b.click("#start:not([aria-disabled])")
	b.click("#resign")
	b.click("dialog .primary")
	b.read("#status", "You resigned")
}

func reviewFlow(b *tab) {
	b.open(b.server, "#review")
	b.click("#open")
	b.read(".error", "no shots")
	b.enter("#record", lineGame)
	b.click("#open")
	b.read("#fleets", "30exact")
	b.until(element(".graph .curve") + "?.points.length === 8")
	b.see(".graph .flag")
	b.see(".moves li:nth-child(2) .worst")

	b.click("#worst button")
	b.read("#played", "Shot 2 of 7A1miss, at 0%")
	b.read("#fleets", "12exact")
	b.press(kb.ArrowRight)
	b.read("#played", "Shot 3 of 7")
	b.do(chromedp.Reload())
	b.read("#played", "Shot 3 of 7")
	b.count("#board [data-heat]", 8)
	b.click("#last")
	b.read("#played", "All sunk")
	b.count("#board [data-mark=sunk]", 5)
}

func resultsFlow(b *tab) {
	file := filepath.Join(b.TempDir(), "results.jsonl")
	if err := os.WriteFile(file, []byte(results(b.T, pageSize+2)), 0o600); err != nil {
		b.Fatal(err)
	}
	b.open(b.server, "#review")
	b.see("#file")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}))
	b.count(".games li", pageSize)
	b.click("#later")
	b.count(".games li", 2)
	b.read(".games li:last-child", markup+" beat hunter")
	b.count("main img", 0)
	b.click(".games li:last-child a")
	b.read(".sides [aria-current]", markup)
	b.count("main img", 0)
	b.read("#played", "Shot 1 of 3A2miss")
	b.count(".hull.outline", 1)
	b.click("#another")
	b.count(".games li", 2)
}

// phoneFlow taps through every view on a dark screen 360 pixels wide, with the
// widest board and the longest name.
func phoneFlow(b *tab) {
	fits := func(view string) {
		b.Helper()
		if width := value[int](b, "document.documentElement.scrollWidth"); width > 360 {
			b.Errorf("%s is %d pixels wide", view, width)
		}
	}
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		b.Fatal(err)
	}
	fleet := strings.Repeat("w", 40) + " 2"
	b.open(b.server, adviceOn("size: 2x16\nannounce: named\nfleet: "+fleet))
	b.touch(cell("B16"))
	b.see(cell("B16") + "[data-mark=miss]")
	b.touch("#answers button:last-child")
	b.see(cell("B16") + "[data-mark=hit]")
	b.until(`getComputedStyle(document.documentElement).backgroundColor.match(/\d+/g).every(part => part < 50)`)
	fits("the advisor")

	b.until(fmt.Sprintf("location.hash = %q", "#play?opponent=random&size=2x16&announce=named&fleet="+url.QueryEscape(fleet)))
	b.see("#start")
	b.touch(cell("A1"))
	b.see("#start:not([aria-disabled])")
	fits("the laying of a fleet")
	b.touch("#start")
	b.touch("#theirs " + cell("A1"))
	b.count("#yours [data-mark]", 1)
	fits("the game")
	b.touch("#resign")
	b.touch("dialog .primary")
	b.touch("#to-review")
	b.see(".graph")
	fits("the review")
}
