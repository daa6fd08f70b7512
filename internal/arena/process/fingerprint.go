package process

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// byproduct matches the files that come and go in a folder while its program stays the same.
	byproduct = regexp.MustCompile(`^(__pycache__|\.git|\.DS_Store|\..*\.battleship-[a-z]+)$`)
	// source matches the name of a script, as opposed to data that a program may write.
	source = regexp.MustCompile(`(?i)\.(py|[cm]?js|ts|java|class|jar|go|rb|pl|php|lua|jl|r|hs|kts|exs|sh|ps1)$`)
	// shellWord matches a word of a shell's line, in quotes or not.
	shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|[^\s"';&|()<>]+`)
)

// Fingerprint returns a digest that changes when the program does: of all in
// its folder, or without one of its executable and scripts. Times and the
// folder's place have no part in it, nor do the files that are ours.
func (c Command) Fingerprint(ours func(path string) bool) string {
	digest := sha256.New()
	if c.Dir == "" {
		for _, path := range c.code() {
			addFile(digest, "", path, ours)
		}
	} else {
		c.addFolder(digest, ours)
	}
	return fmt.Sprintf("%.12x", digest.Sum(nil))
}

// addFolder leaves out what cannot be read, as the program cannot read it
// either. A confined program gains nothing by a link that leads out of its folder.
func (c Command) addFolder(digest hash.Hash, ours func(path string) bool) {
	_ = fs.WalkDir(os.DirFS(c.Dir), ".", func(name string, file fs.DirEntry, _ error) error {
		path := filepath.Join(c.Dir, name)
		if name != "." && byproduct.MatchString(file.Name()) {
			if file.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		target, notLink := os.Readlink(path)
		if notLink == nil && name != "." {
			fmt.Fprintf(digest, "%q -> %q\n", name, target)
		}
		if notLink != nil || c.Sandbox == nil {
			addFile(digest, name, path, ours)
		}
		return nil
	})
}

// code returns the paths that may be the command's executables and scripts.
func (c Command) code() (paths []string) {
	words := c.words()
	interpreted := false // whether the word before is a program on the PATH
	for i, word := range words {
		program, err := exec.LookPath(word)
		bare := filepath.Base(word) == word
		runs := err == nil && (!bare || i == 0 || words[i-1] == "exec" || strings.Contains(words[i-1], "="))
		switch {
		case runs:
			paths = append(paths, program)
		case interpreted || source.MatchString(word):
			paths = append(paths, word, word+".class")
		}
		interpreted = runs && bare
	}
	return paths
}

// words returns the words of the command, or of the line that it gives a shell.
func (c Command) words() (words []string) {
	if len(c.Argv) < 3 || c.Argv[1] != "-c" || !shellWord.MatchString(c.Argv[2]) {
		return c.Argv
	}
	for _, word := range shellWord.FindAllString(c.Argv[2], -1) {
		words = append(words, strings.Trim(word, `"'`))
	}
	return words
}

// addFile adds a regular file to a digest, with whether it can be run.
func addFile(digest hash.Hash, name, path string, ours func(path string) bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || ours(path) {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer closeAll(file)
	fmt.Fprintf(digest, "%q %t %d\n", name, info.Mode()&0o100 != 0, info.Size())
	_, _ = io.Copy(digest, file) // a part gives another digest, and so a refusal
}
