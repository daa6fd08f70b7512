package process

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// sandboxProcesses are bubblewrap itself, and its child that is the sandbox's init.
const sandboxProcesses = 2

// handshake tells Start that the sandbox stands, and waits while its cost is
// read. What fails or is spent after that is the program's.
const handshake = "echo && read -r line && "

// scratch are the private folders of a confined program.
var scratch = []string{"/tmp", "/dev/shm"}

// passedOn are the only variables of ours that a confined program gets. They
// choose among the languages that are installed.
var passedOn = []string{"PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "PYENV_VERSION", "NODENV_VERSION", "RBENV_VERSION"}

// ErrSandbox marks a failure to confine a program, which is not the program's fault.
var ErrSandbox = errors.New("the sandbox cannot be set up")

// SandboxModes confine the programs that have a folder, all, or none.
var SandboxModes = []string{"auto", "on", "off"}

// A Sandbox confines the programs of one run with bubblewrap: they see the
// system's files and the installed languages, and no network, no other process
// and nothing of each other. All are admitted before any starts. A nil Sandbox
// confines nobody.
type Sandbox struct {
	Mode string // one of SandboxModes

	bwrap       string // "" until a program is confined
	environment []string
	view
}

// Admit confines a command if the mode says so.
func (s *Sandbox) Admit(c *Command) error {
	if s == nil || s.Mode == "off" || s.Mode == "auto" && c.Dir == "" {
		return nil
	}
	folder := cmp.Or(c.Dir, ".")
	if !s.InUse() {
		if err := s.prepare(); err != nil {
			return fmt.Errorf("cannot confine the program in %q: %w.\nOr give --sandbox off, to run it with all your rights", folder, err)
		}
	}
	s.hide(folder)
	s.cacheGo(folder)
	c.Sandbox = s
	return nil
}

// prepare makes a sandbox ready and tries it, or says how to get one.
func (s *Sandbox) prepare() error {
	if runtime.GOOS != "linux" {
		return errors.New("that needs Linux with bubblewrap, which WSL 2 or a virtual machine can give")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return errors.New("that needs bubblewrap: install it, as with sudo apt install bubblewrap")
	}
	s.bwrap, s.view, s.environment = bwrap, installed(), []string{"HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8"}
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

// InUse reports whether any program is confined.
func (s *Sandbox) InUse() bool { return s != nil && s.bwrap != "" }

// Hide keeps a file or a folder from every program but one whose own it is,
// even if it lies in a folder that the program reads.
func (s *Sandbox) Hide(path string) {
	if s.InUse() {
		s.hide(path)
	}
}

// hides reports whether Hide was given this very path.
func (s *Sandbox) hides(path string) bool {
	if s == nil {
		return false
	}
	allowed, listed := s.paths[path]
	return listed && allowed == hidden
}

// cmd returns what runs some arguments with the files and the environment of a command.
func (s *Sandbox) cmd(c Command, argv []string) (*exec.Cmd, error) {
	v := view{maps.Clone(s.paths), maps.Clone(s.links)}
	var folder string
	for _, path := range append(slices.Clone(c.readable), c.Dir) {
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
	options := []string{"--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--hostname", "battleship", "--chdir", folder}
	cmd := exec.Command(s.bwrap, slices.Concat(options, v.arguments(), argv)...)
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
