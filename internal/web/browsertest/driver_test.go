package browsertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// patience is how long a test waits for one step. It only ends a test that has failed.
var patience = flag.Duration("patience", 2*time.Minute, "how long a step may take")

type object = map[string]any

// A browser is a session of the W3C's WebDriver protocol, which all three engines speak.
type browser struct {
	name         string
	driver       string // the driver's address
	session      string
	capabilities object
	downloads    string // the folder for them, in Chromium
}

func startChromium(t testing.TB) *browser {
	args := []string{
		"--headless", "--disable-gpu", "--disable-component-update", "--force-prefers-reduced-motion", "--user-data-dir=" + t.TempDir(),
		// The browser's own toolbar and address bar, and pages kept for its Back button, would take much of the time.
		"--kiosk", "--disable-features=Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,BackForwardCache,RenderDocument,SpareRendererForSitePerProcess",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	b := &browser{name: "Chromium", downloads: t.TempDir()}
	prefs := object{"download.default_directory": b.downloads, "profile.default_content_setting_values.automatic_downloads": 1}
	options := object{"binary": find(t, "chromium", "chromium-browser", "google-chrome"), "args": args, "prefs": prefs}
	b.capabilities = object{"goog:chromeOptions": options, "goog:loggingPrefs": object{"browser": "SEVERE"}, "proxy": deadEnd(t)}
	return b.start(t, find(t, "chromedriver"))
}

func startFirefox(t testing.TB) *browser {
	// The optimising compiler would cost more than it saves on small boards, and spare processes are never used.
	prefs := object{"javascript.options.wasm_optimizingjit": false, "dom.ipc.processPrelaunch.enabled": false, "fission.autostart": false, "layout.frame_rate": 10}
	options := object{"binary": find(t, "firefox-esr", "firefox"), "args": []string{"--headless", "--profile", t.TempDir()}, "prefs": prefs}
	b := &browser{name: "Firefox", capabilities: object{"moz:firefoxOptions": options, "proxy": deadEnd(t)}}
	return b.start(t, find(t, "geckodriver"))
}

// startWebKit gives the browser a screen of its own, since it has no headless mode.
func startWebKit(t testing.TB) *browser {
	driver, screen := find(t, "WebKitWebDriver"), exec.Command(find(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp")
	out, err := screen.StdoutPipe()
	check(t, err)
	launch(t, screen)
	display, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	b := &browser{name: "WebKit", capabilities: object{}}
	return b.start(t, driver, "DISPLAY=:"+strings.TrimSpace(display), "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1", "XDG_CACHE_HOME="+t.TempDir())
}

// deadEnd returns a proxy that answers nothing, for a browser's calls to its maker.
func deadEnd(t testing.TB) object {
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	address := server.Listener.Addr().String()
	return object{"proxyType": "manual", "httpProxy": address, "sslProxy": address}
}

// find returns the first of the programs that is on PATH.
func find(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("%s is not on PATH: install it to run this test", names[0])
	return ""
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// launch runs a program until the test ends.
func launch(t testing.TB, cmd *exec.Cmd) {
	cmd.WaitDelay = *patience
	check(t, cmd.Start())
	t.Cleanup(func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})
}

// eventually tries again until there is no error.
func eventually(t testing.TB, try func() error) {
	t.Helper()
	deadline := time.Now().Add(*patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (b *browser) start(t testing.TB, driver string, env ...string) *browser {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	cmd := exec.Command(driver, fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	// A browser's other processes hold this pipe, so Wait returns only once they have left its folders.
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), io.Discard
	launch(t, cmd)
	b.driver = "http://" + free.Addr().String()
	eventually(t, func() error { return b.send(http.MethodGet, "/status", nil, nil) })
	b.capabilities["timeouts"] = object{"script": patience.Milliseconds()}
	b.begin(t)
	t.Cleanup(func() { b.end(t) })
	return b
}

func (b *browser) begin(t testing.TB) {
	var started struct{ SessionID string }
	check(t, b.send(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": b.capabilities}}, &started))
	b.session = "/session/" + started.SessionID
}

func (b *browser) end(t testing.TB) { check(t, b.send(http.MethodDelete, b.session, nil, nil)) }

// restart closes the browser and opens it again, with what it has on disk.
func (b *browser) restart(t testing.TB) {
	b.end(t)
	b.begin(t)
}

// command posts one of the session's commands. The result may be nil.
func (b *browser) command(name string, arguments object, result any) error {
	return b.send(http.MethodPost, b.session+"/"+name, arguments, result)
}

func (b *browser) send(method, path string, arguments object, result any) error {
	var body []byte
	if arguments != nil {
		body, _ = json.Marshal(arguments)
	}
	request, err := http.NewRequest(method, b.driver+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 2 * *patience}).Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s %.600s", b.name, response.Status, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}
