package process

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/battleship/internal/store/results"
)

func need(t testing.TB, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skip(err)
	}
}

func sandbox(t testing.TB) *Sandbox {
	t.Helper()
	if err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").Run(); err != nil {
		t.Skip("bubblewrap does not work here: ", err)
	}
	s := new(Sandbox)
	if err := s.prepare(); err != nil {
		t.Fatal(err)
	}
	return s
}

// lay makes files in the working folder. A text that starts with "->" makes a link.
func lay(t testing.TB, files map[string]string) {
	t.Helper()
	for path, text := range files {
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if target, link := strings.CutPrefix(text, "->"); link {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(text), 0o777))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// finish returns what a command prints before it ends by itself.
func finish(t testing.TB, c Command) (string, Exit, results.Usage) {
	t.Helper()
	p, err := Start(c)
	if err != nil {
		t.Fatal(err)
	}
	p.KillWhen(func(results.Usage) bool { return false })
	_ = p.Stdin.Close()
	out, _ := io.ReadAll(p.Stdout)
	<-p.Exited()
	return string(out), p.Stop(), p.Measure()
}

func shell(script string) []string { return []string{"/bin/sh", "-c", script} }

// The course lies in an installation, and so in a folder that every program reads.
func TestWhatAConfinedProgramReadsAndWrites(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	lay(t, map[string]string{
		"diary": "x", "bin/mine": "x", ".local/share/keys": "x", ".local/lib/package": "x", ".local/bin/tool": "->../../uv/bin/tool",
		"uv/bin/tool": "x", "uv/lib/module": "x", ".lang/shims/lang": "x", ".lang/libexec/run": "x", ".lang/results": "x", ".lang/late/zoe/run": "x",
		".lang/course/notes": "x", ".lang/course/ann/run": "x", ".lang/course/ann/results": "x", ".lang/course/ann/peek": "->../bob/run",
		".lang/course/bob/run": "x", ".lang/states/ann/notes": "x", ".lang/states/bob/notes": "x", "current": "->.lang",
	})
	t.Chdir(".lang/course")
	t.Setenv("HOME", home)
	t.Setenv("PATH", strings.Join([]string{home + "/bin", home + "/current/shims", home + "/.local/bin", "/usr/bin", "/bin", os.Getenv("PATH")}, ":"))
	s := sandbox(t)
	for _, path := range []string{"ann", "bob", "ann/results", "../results", home + "/current/states", "../late/zoe"} {
		s.Hide(path)
	}
	for script, want := range map[string]bool{
		"cat run": true, "cat $H/current/shims/lang $H/.lang/libexec/run": true, "cat $H/.local/bin/tool $H/uv/lib/module $H/.local/lib/package": true,
		"cat /etc/passwd": true, "cat $STATE/notes && echo > $STATE/new": true, "echo > $HOME/new && echo > /dev/shm/new && echo > /dev/null": true,

		"cat ../bob/run": false, "cat peek": false, "cat results": false, "cat ../notes": false, "cat ../../results": false, "cat $H/current/results": false,
		"cat $STATE/../bob/notes": false, "cat ../../late/zoe/run": false, "cat $H/diary": false, "cat $H/bin/mine": false, "cat $H/.local/share/keys": false,
		"test -e /tmp/new": false, "test -s /etc/shadow": false, "grep -q 'CapEff:.*[1-9a-f]' /proc/self/status": false,
		"echo > new": false, "echo > run": false, "echo > ../new": false, "echo > ../../new": false, "echo > /new": false, "echo > /dev/new": false,
	} {
		state := home + "/current/states/ann"
		_, exit, _ := finish(t, Command{Argv: shell(script), Dir: "ann", Env: []string{"H=" + home, "STATE=" + state}, Sandbox: s, Writable: []string{state}})
		if exit.State.Success() != want {
			t.Errorf("%s: %v %s", script, exit, exit.Stderr)
		}
	}
	if !exists("../states/ann/new") {
		t.Error("the state is not kept")
	}
}

func TestALinkAsTheProgramGainsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	lay(t, map[string]string{"bob/run": "#!/bin/sh\necho bob", "ann/run": "->../bob/run"})
	s := sandbox(t)
	for program, want := range map[string]string{"./run": "", "../bob/run": "bob\n"} { // the teacher may name any
		if out, _, _ := finish(t, Command{Argv: []string{program}, Dir: "ann", Sandbox: s}); out != want {
			t.Errorf("%s printed %q", program, out)
		}
	}
}

func TestAProgramThatIsNamedBringsItsInstallations(t *testing.T) {
	t.Chdir(t.TempDir())
	lay(t, map[string]string{
		"ann/run": "", "venv/bin/lang": "->../../base/bin/lang", "venv/lib/package": "1", "base/lib/module": "2",
		"base/bin/lang": "#!/bin/sh\ncat ../venv/lib/package ../base/lib/module",
	})
	if out, exit, _ := finish(t, Command{Argv: []string{"../venv/bin/lang"}, Dir: "ann", Sandbox: sandbox(t)}); out != "12" {
		t.Errorf("printed %q, and %s", out, exit.Stderr)
	}
}

func TestAConfinedProgramHasAShortEnvironmentAndSeesNoOtherProcess(t *testing.T) {
	t.Setenv("GRADEBOOK_TOKEN", "private")
	c := Command{Argv: shell(`env; tr '\0' '\n' < /proc/1/environ`), Dir: t.TempDir(), Env: []string{"OWN=1"}, Sandbox: sandbox(t)}
	out, _, _ := finish(t, c)
	for line := range strings.Lines(out) {
		if name, _, _ := strings.Cut(line, "="); !slices.Contains(append(strings.Fields("HOME TMPDIR LANG PYTHONUSERBASE OWN PWD SHLVL _"), passedOn...), name) {
			t.Errorf("it has %s", name)
		}
	}
	if !strings.Contains(out, "OWN=1\n") {
		t.Error("it lacks its own variable")
	}
	c.Argv = shell("cd /proc; echo [0-9]*")
	if out, _, _ := finish(t, c); out != "1 2\n" {
		t.Errorf("it sees the processes %s", out)
	}
}

func TestAConfinedProgramHasNoNetwork(t *testing.T) {
	need(t, "bash")
	server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	call := fmt.Sprint("exec 3<>/dev/tcp/127.0.0.1/", server.Addr().(*net.TCPAddr).Port)
	for _, s := range []*Sandbox{nil, sandbox(t)} {
		if _, exit, _ := finish(t, Command{Argv: []string{"bash", "-c", call}, Dir: t.TempDir(), Sandbox: s}); exit.State.Success() != (s == nil) {
			t.Errorf("confined %t: %v %s", s != nil, exit, exit.Stderr)
		}
	}
}

func TestLanguagesWorkConfined(t *testing.T) {
	for _, c := range []struct{ tool, file, source, build, run string }{
		{"python3", "bot.py", "import multiprocessing, tempfile\nmultiprocessing.Lock(), tempfile.TemporaryFile()\nprint(open('data').read(), end='')", "", "python3 bot.py"},
		{"node", "bot.js", "process.stdout.write(require('fs').readFileSync('data'))", "", "node bot.js"},
		{"javac", "Bot.java", `import java.nio.file.*; class Bot { public static void main(String[] a) throws Exception {
			Files.createTempFile("a", "b"); System.out.print(new String(Files.readAllBytes(Paths.get("data")))); } }`, "javac Bot.java", "java Bot"},
		{"go", "bot.go", `package main; import "os"; func main() { b, _ := os.ReadFile("data"); os.Stdout.Write(b) }`, "go build -o bot bot.go", "./bot"},
		{"g++", "bot.cpp", "#include <cstdio>\nint main() { char b[9]; fputs(fgets(b, 9, fopen(\"data\", \"r\")), stdout); }", "", "g++ -o /tmp/bot bot.cpp && /tmp/bot"},
	} {
		t.Run(c.tool, func(t *testing.T) {
			need(t, c.tool)
			t.Chdir(t.TempDir())
			lay(t, map[string]string{"entry/" + c.file: c.source, "entry/data": "ahoy", "entry/run": "#!/bin/sh\n" + c.run})
			if _, exit, _ := finish(t, Command{Argv: shell(c.build), Dir: "entry"}); !exit.State.Success() {
				t.Fatal(exit.Stderr)
			}
			if out, exit, _ := finish(t, Command{Argv: []string{"./run"}, Dir: "entry", Sandbox: sandbox(t)}); out != "ahoy" {
				t.Errorf("printed %q, and ended with %v %s", out, exit, exit.Stderr)
			}
		})
	}
}

func TestGoRunCompilesOnlyTheEntry(t *testing.T) {
	need(t, "go")
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	defer func(all []string) { goPackages = all }(goPackages)
	goPackages = []string{"runtime"}
	lay(t, map[string]string{"ann/bot.go": `package main; import "container/list"; func main() { print(list.New().Len()) }`})
	c := Command{Argv: shell(`go run -v bot.go && ! touch "$GOCACHE/new" 2>/dev/null`), Dir: "ann"}
	if err := sandbox(t).Admit(&c); err != nil {
		t.Fatal(err)
	}
	if _, exit, _ := finish(t, c); !exit.State.Success() || exit.Stderr != "container/list\ncommand-line-arguments\n0" {
		t.Errorf("%v, after compiling %s", exit, exit.Stderr)
	}
}

func TestAConfinedProgramEndsAsAFreeOneDoes(t *testing.T) {
	s := sandbox(t)
	for script, want := range map[string]string{"exit 3": "exit status 3", "kill -SEGV $$": "signal: segmentation fault", "ulimit -v; exit 200": "exit status 200"} {
		for _, s := range []*Sandbox{nil, s} {
			out, exit, _ := finish(t, Command{Argv: shell(script), Dir: t.TempDir(), AddressSpace: 64 << 20, Sandbox: s})
			if !strings.HasPrefix(exit.String(), want) || out != "" && out != "65536\n" {
				t.Errorf("%s, confined %t: printed %q, and ended with %v", script, s != nil, out, exit)
			}
		}
	}
}

func TestASlowSandboxCostsTheProgramNoTime(t *testing.T) {
	s := sandbox(t)
	t.Chdir(t.TempDir())
	lay(t, map[string]string{"slow": `#!/bin/sh
i=0; while [ $((i += 1)) -lt 200000 ]; do :; done; : > late; exec ` + s.bwrap + ` "$@"`})
	s.bwrap = "./slow"
	p, err := Start(Command{Argv: []string{"cat"}, Sandbox: s})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	if used := p.Measure().CPU; !exists("late") || used > p.overhead/2 {
		t.Errorf("Start has waited: %t; the program is charged %s", exists("late"), used)
	}
}

func TestASandboxThatFailsIsOurError(t *testing.T) {
	s := sandbox(t)
	for _, c := range []Command{{Dir: t.TempDir(), Writable: []string{t.TempDir() + "/nowhere"}}, {Dir: os.TempDir()}, {Dir: "/"}} {
		c.Argv, c.Sandbox = shell("true"), s
		if _, err := Start(c); !errors.Is(err, ErrSandbox) {
			t.Errorf("in %s: %v", c.Dir, err)
		}
	}
}

// BenchmarkConfinement reports what a sandbox adds to a start and an end.
func BenchmarkConfinement(b *testing.B) {
	s, dir, state := sandbox(b), b.TempDir(), b.TempDir()
	var clock, cpu, charged [2]time.Duration
	for b.Loop() {
		for i, s := range []*Sandbox{nil, s} {
			began, before := time.Now(), spent()
			_, _, used := finish(b, Command{Argv: []string{"/bin/true"}, Dir: dir, Sandbox: s, Writable: []string{state}})
			clock[i], cpu[i], charged[i] = clock[i]+time.Since(began), cpu[i]+spent()-before, charged[i]+used.CPU
		}
	}
	for unit, times := range map[string][2]time.Duration{"added-ms": clock, "added-CPU-ms": cpu, "charged-CPU-ms": charged} {
		b.ReportMetric(1e3*(times[1]-times[0]).Seconds()/float64(b.N), unit)
	}
}

// spent returns the CPU time of this process, and of the children that it has waited for.
func spent() time.Duration {
	var children syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children) // it cannot fail
	return cpuTime(os.Getpid()) + time.Duration(children.Utime.Nano()+children.Stime.Nano())
}
