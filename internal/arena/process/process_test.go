//go:build unix

package process

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func start(t *testing.T, argv ...string) *Process {
	t.Helper()
	p, err := Start(Command{Argv: argv, Env: []string{"GREETING=ahoy"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Stop() })
	return p
}

func readPid(t *testing.T, p *Process) (pid int) {
	t.Helper()
	if _, err := fmt.Fscan(p.Stdout, &pid); err != nil {
		t.Fatal(err)
	}
	return pid
}

// gone is false for a zombie too.
func gone(pid int) bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }

func needLinux(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux lets a process adopt its orphans")
	}
}

func TestNoDescendantIsLeft(t *testing.T) {
	needLinux(t)
	for name, script := range map[string]string{
		"a grandchild":              `sleep 60 & echo $!; wait`,
		"one that ignores signals":  `trap '' TERM INT HUP; sleep 60 & echo $!; wait`,
		"an orphan":                 `sleep 60 & echo $!`,
		"a daemon":                  `setsid sh -c 'echo $$; exec sleep 60' & wait`,
		"a daemon's daemon's child": `setsid sh -c 'setsid sh -c "sleep 60 & echo \$!; wait" & wait' & wait`,
	} {
		p := start(t, "sh", "-c", script)
		pid := readPid(t, p)
		if p.Stop(); !gone(pid) {
			t.Errorf("%s is left", name)
		}
	}
}

func TestOnlyTheProgramsOwnDescendantsDie(t *testing.T) {
	needLinux(t)
	bystander := exec.CommandContext(t.Context(), "sleep", "60")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	owner := start(t, "sh", "-c", `pid=$(setsid sh -c 'echo $$; exec sleep 60 >&-' &); echo $pid; exec sleep 60`)
	daemon := readPid(t, owner)
	if start(t, "true").Stop(); gone(daemon) {
		t.Error("the end of one program killed another's daemon")
	}
	if owner.Stop(); !gone(daemon) || gone(bystander.Process.Pid) {
		t.Errorf("gone: the daemon %t, the bystander %t", gone(daemon), gone(bystander.Process.Pid))
	}
}

func TestOutputOutlivesTheProgram(t *testing.T) {
	p := start(t, "sh", "-c", `echo first >&2; yes chatter | head -c 1000000 >&2; printf 'last \377' >&2; echo $GREETING; exit 3`)
	<-p.Exited()
	out, err := io.ReadAll(p.Stdout)
	exit := p.Stop()
	if err != nil || string(out) != "ahoy\n" || exit.State.ExitCode() != 3 {
		t.Errorf("got %q, %v, %v", out, err, exit.State)
	}
	if !strings.HasSuffix(exit.Stderr, "chatter\nlast \uFFFD") || !strings.HasPrefix(exit.Stderr, "first\nchatter") || !strings.Contains(exit.Stderr, "[995916 bytes left out]") {
		t.Errorf("what is kept is %q", exit.Stderr)
	}
}

func TestNeverRan(t *testing.T) {
	for line, want := range map[string]bool{
		"sh nowhere/bot.sh":             true,
		"cat nowhere.txt":               true,
		"A=1 nowhere":                   true,
		"cd nowhere && true":            true,
		"false nowhere.py":              false,
		"cat nowhere.txt; true":         false,
		"echo oops >&2; exit 2":         false,
		"cat nowhere.txt; kill -9 $$":   false,
		"echo key not found >&2; false": false,
	} {
		argv, _ := split(line)
		p := start(t, argv...)
		<-p.Exited()
		if exit := p.Stop(); (exit.NeverRan() != nil) != want {
			t.Errorf("%s: want %t after %v and %q", line, want, exit.State, exit.Stderr)
		}
	}
}

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		" python3  bot.py --depth=2": {"python3", "bot.py", "--depth=2"},
		"'my bot' -v":                {"/bin/sh", "-c", "'my bot' -v"},
		"DEPTH=2 ./bot":              {"/bin/sh", "-c", "DEPTH=2 ./bot"},
		" ":                          nil,
	} {
		if got, err := split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", line, got, err)
		}
	}
}
