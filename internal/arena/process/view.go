package process

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// system are the folders that every confined program reads.
var system = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/nix/store"}

type access int

const (
	hidden access = iota
	readable
	writable
)

// A view is what a confined program sees of the files. Its paths have no links
// in them, so a file has one name, and cannot be hidden under one but seen under another.
type view struct {
	paths map[string]access // the innermost counts
	links map[string]string // the symbolic links that lead to them
}

// add returns the path without links.
func (v view) add(path string, allowed access) string {
	path = resolve(path, v.links)
	v.paths[path] = allowed
	return path
}

func (v view) hide(path string) { v.paths[resolve(path, nil)] = hidden }

func (v view) access(path string) access {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if allowed, listed := v.paths[path]; listed {
			return allowed
		}
	}
	return hidden
}

// installed returns the view that all programs share: the system, and each
// installation that a folder of the PATH, or a link in one, leads into.
func installed() view {
	v := view{map[string]access{}, map[string]string{}}
	for _, folder := range system {
		v.add(folder, readable)
	}
	if home, err := os.UserHomeDir(); err == nil {
		v.add(filepath.Join(home, ".local", "lib"), readable) // what pip install --user adds
	}
	for _, folder := range slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(f string) bool { return !filepath.IsAbs(f) }) {
		v.addInstallation(folder)
		files, _ := os.ReadDir(folder) // a PATH often names what is not there
		for _, file := range files {
			if file.Type() == fs.ModeSymlink {
				v.addInstallation(filepath.Join(folder, file.Name()))
			}
		}
	}
	for _, folder := range personal() {
		v.hide(folder)
	}
	// A program has our user and groups, and those may read the system's secrets.
	_ = filepath.WalkDir("/etc", func(path string, _ fs.DirEntry, _ error) error {
		if isSecret(path) {
			v.hide(path)
		}
		return nil
	})
	return v
}

// isSecret reports whether we can read something that others cannot.
func isSecret(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || info.Mode()&0o004 != 0 || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	return err == nil && file.Close() == nil
}

// personal returns the folders that hold the user's own files, wherever they lie.
func personal() []string {
	folders := []string{resolve(".", nil), resolve(os.TempDir(), nil)}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, resolve(home, nil), resolve(filepath.Join(home, ".local"), nil))
	}
	return folders
}

// addInstallation adds the installation of a program, or of a folder of programs:
// the folder in which its bin or shims stands beside a lib or libexec.
func (v view) addInstallation(path string) {
	links := map[string]string{}
	programs := resolve(path, links)
	if !isFolder(programs) {
		programs = filepath.Dir(programs)
	}
	root, name := filepath.Dir(programs), filepath.Base(programs)
	switch {
	case v.access(programs) == readable:
	case name != "bin" && name != "shims" || !isFolder(root+"/lib") && !isFolder(root+"/libexec"):
		return
	case root == "/" || slices.Contains(personal(), root):
		for _, part := range []string{name, "lib", "lib64", "libexec", "include", "pyvenv.cfg"} {
			v.add(filepath.Join(root, part), readable)
		}
	default:
		v.add(root, readable)
	}
	maps.Copy(v.links, links)
}

// addProgram adds a program that the command names outside its folder. One
// inside is its author's, who must not gain a file by linking to it.
func (v view) addProgram(c Command) {
	program, err := exec.LookPath(c.program())
	named, _ := filepath.Abs(program)
	owns := func(folder string) bool {
		folder, _ = filepath.Abs(folder)
		return strings.HasPrefix(named, folder+"/") || strings.HasPrefix(named, resolve(folder, nil)+"/")
	}
	if err != nil || owns(c.Dir) || slices.ContainsFunc(c.readable, owns) {
		return
	}
	v.addInstallation(filepath.Dir(program)) // a virtual environment
	v.addInstallation(program)               // and what that links to
	v.add(program, readable)
}

// resolve returns a path as an absolute one without symbolic links. It notes in
// links, unless that is nil, those that it follows.
func resolve(path string, links map[string]string) string {
	const mostLinks = 40 // which ends a loop
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd()
		path = here + "/" + path // Join would misread ".." after a linked folder
	}
	done, rest := "/", strings.Split(path, "/")
	for followed := 0; len(rest) > 0; {
		next := filepath.Join(done, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(next)
		if err != nil || followed == mostLinks {
			done = next
			continue
		}
		if followed++; links != nil {
			links[next] = target
		}
		if filepath.IsAbs(target) {
			done = "/"
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return done
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
