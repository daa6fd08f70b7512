package process

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// sandboxProcesses are bubblewrap itself, and its child that is the sandbox's init.
const sandboxProcesses = 2

// scratch are the private folders of a confined program.
var scratch = []string{"/tmp", "/dev/shm"}

// passedOn are the only variables of ours that a confined program gets. They
// choose among the languages that are installed.
var passedOn = []string{"PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "PYENV_VERSION", "NODENV_VERSION", "RBENV_VERSION"}

// ErrSandbox marks a failure to confine a program, which is not the program's fault.
var ErrSandbox = errors.New("the sandbox cannot be set up")

// A Sandbox confines programs with bubblewrap: they see the system's files and
// the installed languages, and no network or other process. It is set up before
// any program starts.
type Sandbox struct {
	bwrap       string
	environment []string
	view        view
}

// Prepare makes a sandbox ready and tries it, or says how to get one.
func (s *Sandbox) Prepare() error {
	if s.Prepared() {
		return nil
	}
	if runtime.GOOS != "linux" {
		return errors.New("that needs Linux with bubblewrap, which WSL 2 or a virtual machine can give")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return errors.New("that needs bubblewrap: install it, as with sudo apt install bubblewrap")
	}
	*s = Sandbox{bwrap: bwrap, view: installed(), environment: []string{"HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8"}}
	for _, name := range passedOn {
		if value, set := os.LookupEnv(name); set {
			s.environment = append(s.environment, name+"="+value)
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		s.environment = append(s.environment, "PYTHONUSERBASE="+filepath.Join(home, ".local"))
	}
	trial, err := Start(Command{Argv: []string{"/bin/sh", "-c", ""}, Dir: "/bin", Sandbox: s})
	if err != nil {
		return fmt.Errorf("%w\nbubblewrap needs user namespaces, which a container or AppArmor may forbid: allow them", err)
	}
	trial.Stop()
	return nil
}

// Prepared reports whether Prepare has been called.
func (s *Sandbox) Prepared() bool { return s.bwrap != "" }

// Hide keeps files and folders from every program but one whose own they are,
// even if they lie in a folder that it reads. An unprepared sandbox has no programs.
func (s *Sandbox) Hide(paths ...string) {
	for i := 0; i < len(paths) && s.Prepared(); i++ {
		s.view.hide(paths[i])
	}
}

// HiddenIn returns what is hidden within a folder, relative to that. A nil sandbox hides nothing.
func (s *Sandbox) HiddenIn(folder string) (paths []string) {
	if s == nil {
		return nil
	}
	folder = resolve(folder, nil) + "/"
	for path, allowed := range s.view.paths {
		if rest, inside := strings.CutPrefix(path, folder); inside && allowed == hidden {
			paths = append(paths, rest)
		}
	}
	return paths
}

// cmd returns the command within the sandbox, after a prefix for the shell.
func (s *Sandbox) cmd(c Command, limit string) (*exec.Cmd, error) {
	v := s.view.clone()
	var folder string
	for _, path := range append(slices.Clone(c.Readable), c.Dir) {
		folder = v.add(path, readable)
		if folder == "/" || slices.Contains(scratch, folder) || folder == resolve(os.TempDir(), nil) {
			return nil, fmt.Errorf("%w: %s is everybody's folder, and a program needs one of its own", ErrSandbox, folder)
		}
	}
	for _, path := range c.Writable {
		v.add(path, writable)
	}
	v.addProgram(c)
	// Run by root, bubblewrap would leave a program its capabilities.
	args := append([]string{"--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--hostname", "battleship"}, v.arguments()...)
	// The empty line tells Start that the sandbox stands: what fails later is the program's.
	args = append(args, "--chdir", "/", "/bin/sh", "-c", limit+`echo && cd "$1" && unset OLDPWD && shift && exec "$@"`, "sh", folder)
	cmd := exec.Command(s.bwrap, append(args, c.Argv...)...)
	cmd.Env = slices.Concat(s.environment, c.Env) // the program could read bubblewrap's own
	return cmd, nil
}

// arguments returns the mounts of a view, the outer ones first.
func (v view) arguments() []string {
	args, sealed := []string{"--proc", "/proc", "--dev", "/dev"}, []string{"/dev", "/"}
	for _, folder := range scratch {
		args = append(args, "--tmpfs", folder)
	}
	for _, path := range slices.Sorted(maps.Keys(v.paths)) {
		switch own := v.paths[path]; {
		case own == v.access(filepath.Dir(path)):
		case own == readable:
			args = append(args, "--ro-bind-try", path, path)
		case own == writable:
			args = append(args, "--bind", path, path)
		case isFolder(path):
			args, sealed = append(args, "--tmpfs", path), append(sealed, path)
		case exists(path):
			args = append(args, "--ro-bind", os.DevNull, path)
		}
	}
	for _, link := range slices.Sorted(maps.Keys(v.links)) {
		if v.access(link) == hidden {
			args = append(args, "--symlink", v.links[link], link)
		}
	}
	for _, path := range sealed {
		args = append(args, "--remount-ro", path)
	}
	return args
}
