package browsertest

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A tab drives the page. Each step waits for what it needs, never for a time, and
// any failure ends the test.
type tab struct {
	testing.TB
	*browser
	host    *host
	handler http.Handler // what open serves
}

// newTab starts a flow in the browser's one tab. A new tab would cost more than most flows do.
func newTab(t testing.TB, browser *browser, host *host, handler http.Handler) *tab {
	b := &tab{t, browser, host, handler}
	b.screen(1000, 800)
	b.theme("light")
	t.Cleanup(b.checkConsole)
	return b
}

func (b *tab) inChromium() bool { return b.name == "Chromium" }

// checkConsole fails on uncaught errors and on breaches of the security policy.
func (b *tab) checkConsole() {
	var log []struct{ Source, Message string }
	if b.inChromium() { // which also has those of earlier loads, and of workers
		check(b, b.command("se/log", object{"type": "browser"}, &log))
	} else {
		check(b, b.evaluate("(window.errors ?? []).map((message) => ({message}))", &log))
	}
	for _, entry := range log {
		if entry.Source != "network" {
			b.Errorf("the console says: %s", entry.Message)
		}
	}
}

func (b *tab) do(command string, arguments object) {
	b.Helper()
	check(b, b.command(command, arguments, nil))
}

// devtools asks Chromium for what WebDriver has no command for.
func (b *tab) devtools(method string, parameters object, result any) {
	b.Helper()
	check(b, b.command("goog/cdp/execute", object{"cmd": method, "params": parameters}, result))
}

// screen sets the size of the page. In Chromium a small one is a phone's, with touch.
func (b *tab) screen(width, height int) {
	b.Helper()
	if phone := width < 700; b.inChromium() {
		b.devtools("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone}, nil)
		b.devtools("Emulation.setTouchEmulationEnabled", object{"enabled": phone}, nil)
		return
	}
	b.do("window/rect", object{"width": width, "height": height + 100})
}

// theme sets "light" or "dark", in Chromium.
func (b *tab) theme(name string) {
	if b.inChromium() {
		b.devtools("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": name}}}, nil)
	}
}

// open goes to one of the page's addresses, with nothing in its storage but what the statements put there.
func (b *tab) open(address string, statements ...string) {
	b.Helper()
	b.leave("localStorage.clear();" + strings.Join(statements, ";"))
	b.serve(b.handler)
	b.arrive(address)
}

func (b *tab) serve(handler http.Handler) { b.host.handler.Store(&handler) }

// load goes to an address as a new tab does, with only what the browser keeps.
func (b *tab) load(address string) {
	b.Helper()
	b.leave("")
	b.arrive(address)
}

// leave closes the page, and runs statements on the host's blank one. Another origin would cost a process.
func (b *tab) leave(script string) {
	b.Helper()
	b.do("url", object{"url": b.host.url + blankPath})
	b.run("sessionStorage.clear();" + script)
}

func (b *tab) arrive(address string) {
	b.Helper()
	b.do("url", object{"url": b.host.url + "/" + address})
	b.run(watch)
}

// reload comes from inside the page, since Firefox's driver would pass the service worker by.
func (b *tab) reload() {
	b.Helper()
	b.run("window.old = true, setTimeout(() => location.reload())")
	b.until(`!window.old && document.readyState === "complete"`)
	b.run(watch)
}

// watch lists errors, and all that the page says in passing, since it may be gone when a test looks.
const watch = `window.errors = [];
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
	addEventListener(type, (event) => window.errors.push(String(event.message ?? event.reason ?? event.violatedDirective)));
}
const notice = document.querySelector("#notice");
window.notices = notice.textContent;
new MutationObserver((changes) => {
	for (const {addedNodes} of changes) window.notices += addedNodes[0]?.textContent ?? "";
}).observe(notice, {childList: true})`

// told waits until the page has given a notice.
func (b *tab) told(text string) {
	b.Helper()
	b.until(fmt.Sprintf("window.notices.includes(%q)", text))
}

// visit goes to another address of the page that is open, and waits until the view before has closed.
func (b *tab) visit(address string) {
	b.Helper()
	b.navigate(fmt.Sprintf("location.hash = %q", address))
}

func (b *tab) back() { b.Helper(); b.navigate("history.back()") }

func (b *tab) navigate(expression string) {
	b.Helper()
	b.run(`await new Promise((resolve) => (addEventListener("hashchange", resolve, {once: true}), ` + expression + `))`)
}

func (b *tab) evaluate(expression string, result any) error {
	return b.command("execute/sync", object{"script": "return (async () => (" + expression + "))()", "args": []any{}}, result)
}

// value returns the value of a JavaScript expression.
func value[T any](b *tab, expression string) (result T) {
	b.Helper()
	if err := b.evaluate(expression, &result); err != nil {
		b.Fatalf("%.300s: %v", expression, err)
	}
	return result
}

// run runs statements once.
func (b *tab) run(script string) {
	b.Helper()
	value[bool](b, "(async () => {"+script+"; return true})()")
}

func (b *tab) until(condition string) {
	b.Helper()
	poll := `(async () => {
		for (let tries = 0; tries < 100; tries++) {
			if (` + condition + `) return true;
			await new Promise((resolve) => setTimeout(resolve, 20));
		}
		return false;
	})()`
	// An error may only say that the page is between two loads.
	for deadline := time.Now().Add(*patience); ; time.Sleep(20 * time.Millisecond) {
		var holds bool
		err := b.evaluate(poll, &holds)
		if holds {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s (%v)\n%s", condition, err, value[string](b, `[location.hash, window.notices, document.body.innerText.replaceAll("\n", " ")].join("\n")`))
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

// holds waits until a field has the value.
func (b *tab) holds(selector, value string) {
	b.Helper()
	b.until(element(selector) + "?.value === " + strconv.Quote(value))
}

// count waits until so many elements match.
func (b *tab) count(selector string, n int) {
	b.Helper()
	b.until(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, n))
}

// focused waits until the keyboard is at an element that matches.
func (b *tab) focused(selector string) {
	b.Helper()
	b.until(fmt.Sprintf("document.activeElement.matches(%q)", selector))
}

// onScreen waits until all the elements that match, of which there are some, are whole on the screen.
func (b *tab) onScreen(selector string) {
	b.Helper()
	b.until(fmt.Sprintf(`%s && [...document.querySelectorAll(%q)].map((node) => node.getBoundingClientRect()).every(
		({top, left, bottom, right}) => top > -1 && left > -1 && bottom > top && bottom < innerHeight + 1 && right < innerWidth + 1)`, element(selector), selector))
}

// fits waits until the page is no wider than the screen, which a phone would widen for it.
func (b *tab) fits() {
	b.Helper()
	b.until("document.documentElement.scrollWidth <= Math.min(innerWidth, screen.width)")
}
