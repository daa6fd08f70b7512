package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long a test waits for the page. It only matters when a test fails.
const patience = time.Minute

// TestBrowser runs the three views in one Chromium, each flow in a tab of its own.
func TestBrowser(t *testing.T) {
	browser := startChromium(t)
	for _, flow := range []struct {
		name string
		run  func(*tab)
	}{
		{"advise", adviseFlow},
		{"advise by keyboard", adviseKeyboardFlow},
		{"records and rules", recordsFlow},
		{"late replies", lateRepliesFlow},
		{"lay", layFlow},
		{"play", playFlow},
		{"review", reviewFlow},
		{"results", resultsFlow},
		{"phone", phoneFlow},
		{"memory", memoryFlow},
	} {
		t.Run(flow.name, func(t *testing.T) { flow.run(newTab(browser, t)) })
	}
}

func startChromium(t *testing.T) context.Context {
	t.Helper()
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	switch {
	case path == "" && os.Getenv("CI") != "":
		t.Fatal("chromium is not on PATH, and CI must run the browser tests")
	case path == "":
		t.Skip("chromium is not on PATH: install it to run the browser tests")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, closeAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeAllocator)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// A tab drives the page with real mouse, touch and key events. Each step waits
// for what it needs, and any failure ends the test.
type tab struct {
	*testing.T
	ctx    context.Context
	server *Server
}

func newTab(browser context.Context, t *testing.T) *tab {
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	b := &tab{t, ctx, New(Options{Seed: 1})}
	b.do(chromedp.EmulateViewport(1280, 900))
	// Uncaught errors and breaches of the security policy both end up here.
	messages, done := chromedp.Console(ctx), make(chan struct{})
	t.Cleanup(func() { closeTab(); <-done })
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && message.Source != "network" {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	}()
	return b
}

// open serves a handler, and goes to one of the page's addresses on it.
func (b *tab) open(handler http.Handler, address string) {
	b.Helper()
	server := httptest.NewServer(handler)
	b.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	b.do(chromedp.Navigate(server.URL + "/" + address))
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// value returns the value of a JavaScript expression.
func value[T any](b *tab, expression string) T {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return result
}

func (b *tab) until(condition string) {
	b.Helper()
	for deadline := time.Now().Add(patience); !value[bool](b, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s\nat %s\n%s", condition, value[string](b, "location.hash"), value[string](b, "document.body.innerText"))
		}
	}
}

func element(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

func cell(name string) string { return fmt.Sprintf("[data-cell=%s]", name) }

func (b *tab) see(selector string) {
	b.Helper()
	b.until(element(selector))
}

// read waits until an element has the text in it.
func (b *tab) read(selector, text string) {
	b.Helper()
	b.until(element(selector) + "?.textContent.includes(" + strconv.Quote(text) + ")")
}

// count waits until so many elements match.
func (b *tab) count(selector string, n int) {
	b.Helper()
	b.until(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, n))
}

// centre scrolls an element into view and returns where it is.
func (b *tab) centre(selector string) (x, y float64) {
	b.Helper()
	b.until(element(selector) + " && !" + element("main") + ".inert")
	point := value[[2]float64](b, `(node => {
		node.scrollIntoView({block: "nearest"});
		const box = node.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+element(selector)+")")
	return point[0], point[1]
}

func (b *tab) click(selector string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selector)))
}

func (b *tab) touch(selector string) {
	b.Helper()
	b.do(chromedp.TapXY(b.centre(selector)))
}

func (b *tab) drag(from, to string) {
	b.Helper()
	fromX, fromY := b.centre(from)
	toX, toY := b.centre(to)
	b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 4))
}

func (b *tab) press(keys ...string) {
	b.Helper()
	for _, key := range keys {
		b.do(chromedp.KeyEvent(key))
	}
}

// enter sets a field, as pasting into it or picking from it does.
func (b *tab) enter(selector, text string) {
	b.Helper()
	b.see(selector)
	value[bool](b, fmt.Sprintf(`(node => (node.value = %q, node.dispatchEvent(new Event("change"))))(%s)`, text, element(selector)))
}
