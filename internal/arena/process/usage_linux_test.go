package process

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"example.com/battleship/internal/store/results"
)

// eachWay measures a script free and confined. It finds the text as the Python program p.py.
func eachWay(t *testing.T, script, text string, check func(t *testing.T, used results.Usage)) {
	need(t, "python3")
	// A version manager's shim would take CPU time of its own.
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	lay(t, map[string]string{"p.py": fmt.Sprintf("#!%s -S\nimport os, signal, time\n%s", python, text)})
	for name, confine := range map[string]func(testing.TB) *Sandbox{"free": func(testing.TB) *Sandbox { return nil }, "confined": sandbox} {
		t.Run(name, func(t *testing.T) {
			_, exit, used := finish(t, Command{Argv: shell(script), Sandbox: confine(t)})
			if t.Logf("%+v", used); !exit.State.Success() {
				t.Fatal(exit, exit.Stderr)
			}
			check(t, used)
		})
	}
}

func TestAllCPUTimeCountsOnce(t *testing.T) {
	const burn = "while time.process_time() < 0.3: pass\ntime.sleep(0.2)"
	const children = `for _ in range(%d):
    r, w = os.pipe()
    if os.fork() == 0:
        while time.process_time() < %g: pass
        time.sleep(%g)
        os._exit(0)
    os.close(w), os.read(r, 1)
`
	for name, c := range map[string]struct{ script, text string }{
		"its own":                      {"exec ./p.py", burn},
		"an orphan's":                  {"(./p.py &) | cat", burn},
		"a daemon's":                   {"(setsid ./p.py &) | cat", burn},
		"of children nobody waits for": {"./p.py", "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n" + fmt.Sprintf(children, 5, 0.06, 0.05)},
		"of children too short to see": {"./p.py", fmt.Sprintf(children, 100, 0.003, 0.0) + "    os.wait()"},
	} {
		t.Run(name, func(t *testing.T) {
			eachWay(t, c.script, c.text, func(t *testing.T, used results.Usage) {
				if used.CPU < 240*time.Millisecond || used.CPU > 580*time.Millisecond {
					t.Errorf("300ms counted as %s", used.CPU)
				}
			})
		})
	}
}

func TestMemoryCountsEachPageOnce(t *testing.T) {
	const forks = "for _ in range(4):\n    if os.fork() == 0:\n        %s; time.sleep(0.7); os._exit(0)\nfor _ in range(4): os.wait()"
	for name, text := range map[string]string{
		"shared":   "held = b'x' * (100 << 20)\n" + fmt.Sprintf(forks, "pass"),
		"separate": fmt.Sprintf(forks, "held = b'x' * (25 << 20)"),
		"freed":    "held = b'x' * (100 << 20); del held; time.sleep(0.2)",
	} {
		t.Run(name, func(t *testing.T) {
			eachWay(t, "./p.py", text, func(t *testing.T, used results.Usage) {
				if used.Memory < 100<<20 || used.Memory > 130<<20 {
					t.Errorf("100MB counted as %dMB", used.Memory>>20)
				}
			})
		})
	}
}

func TestAConfinedProgramsTemporaryFilesAreMemory(t *testing.T) {
	script := "head -c 20M /dev/zero | tee /tmp/a > /dev/shm/b; sleep 0.3"
	if _, _, used := finish(t, Command{Argv: shell(script), Dir: t.TempDir(), Sandbox: sandbox(t)}); used.Memory != 40<<20 {
		t.Errorf("40MB counted as %d bytes", used.Memory)
	}
}

func TestActivity(t *testing.T) {
	for script, want := range map[string]Activity{"while :; do :; done | cat": Computing, "read line": Reading} {
		p := start(t, "sh", "-c", script)
		for deadline := time.Now().Add(time.Minute); p.Activity() != want; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s is doing %d", strings.Fields(script)[0], p.Activity())
			}
		}
		p.Stop()
	}
}
