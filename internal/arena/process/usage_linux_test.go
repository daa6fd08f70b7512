package process

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// watch runs a command that prints a byte whenever it wants to be measured, and
// then waits for one. So no reading depends on how busy the machine is.
func watch(t *testing.T, c Command) *Process {
	t.Helper()
	p, err := Start(c)
	if err != nil {
		t.Fatal(err)
	}
	for asked := make([]byte, 1); err == nil; {
		if _, err = p.Stdout.Read(asked); err == nil {
			p.Measure()
			_, _ = p.Stdin.Write(asked)
		}
	}
	<-p.Exited()
	if exit := p.Stop(); !exit.State.Success() {
		t.Fatal(exit, exit.Stderr)
	}
	return p
}

// eachWay watches a script free and confined. It finds the text as the Python
// program p.py, in which look() asks to be measured.
func eachWay(t *testing.T, script, text string, check func(t *testing.T, p *Process)) {
	need(t, "python3")
	// A version manager's shim would take CPU time of its own.
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	lay(t, map[string]string{"p.py": fmt.Sprintf("#!%s -S\nimport os, signal, time\ndef look(): os.write(3, b'?'), os.read(4, 1)\n%s", python, text)})
	for name, confine := range map[string]func(testing.TB) *Sandbox{"free": func(testing.TB) *Sandbox { return nil }, "confined": sandbox} {
		t.Run(name, func(t *testing.T) {
			check(t, watch(t, Command{Argv: shell("exec 3>&1 4<&0; " + script), Sandbox: confine(t)}))
		})
	}
}

func TestAllCPUTimeCountsOnce(t *testing.T) {
	const burn = "while time.process_time() < 0.3: pass\nlook()"
	const children = `for _ in range(%d):
    r, w = os.pipe()
    if os.fork() == 0:
        while time.process_time() < %g: pass
        %s
        os._exit(0)
    os.close(w), os.read(r, 1)
`
	for name, c := range map[string]struct{ script, text string }{
		"its own":                      {"exec ./p.py", burn},
		"an orphan's":                  {"(./p.py &) | cat", burn},
		"a daemon's":                   {"(setsid ./p.py &) | cat", burn},
		"of children nobody waits for": {"./p.py", "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n" + fmt.Sprintf(children, 15, 0.02, "look()")},
		"of children too short to see": {"./p.py", fmt.Sprintf(children, 100, 0.003, "pass") + "    os.wait()"},
	} {
		t.Run(name, func(t *testing.T) {
			eachWay(t, c.script, c.text, func(t *testing.T, p *Process) {
				if want := name == "of children nobody waits for"; p.elusive != want {
					t.Errorf("it is read more often: %t", p.elusive)
				}
				if used := p.Measure(); used.CPU < 280*time.Millisecond || used.CPU > 580*time.Millisecond {
					t.Errorf("300ms counted as %s", used.CPU)
				}
			})
		})
	}
}

func TestMemoryCountsEachPageOnce(t *testing.T) {
	const forks = `r, w = os.pipe()
for _ in range(4):
    if os.fork() == 0:
        %s; os.write(w, b'.'); os.close(1); os.close(3); signal.pause()
    os.read(r, 1)
look()`
	for name, text := range map[string]string{
		"shared":   "held = b'x' * (100 << 20)\n" + fmt.Sprintf(forks, "pass"),
		"separate": fmt.Sprintf(forks, "held = b'x' * (25 << 20)"),
		"freed":    "held = b'x' * (100 << 20); del held; look()",
	} {
		t.Run(name, func(t *testing.T) {
			eachWay(t, "./p.py", text, func(t *testing.T, p *Process) {
				if used := p.Measure(); used.Memory < 100<<20 || used.Memory > 130<<20 {
					t.Errorf("100MB counted as %dMB", used.Memory>>20)
				}
			})
		})
	}
}

func TestAConfinedProgramsTemporaryFilesAreMemory(t *testing.T) {
	script := "head -c 20M /dev/zero | tee /tmp/a > /dev/shm/b; echo; read -r line"
	if used := watch(t, Command{Argv: shell(script), Dir: t.TempDir(), Sandbox: sandbox(t)}).Measure(); used.Memory != 40<<20 {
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
