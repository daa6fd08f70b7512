package bundle

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func unpack(t *testing.T, archive *txtar.Archive) Options {
	t.Helper()
	archive.Files = append(archive.Files, txtar.File{Name: "go.mod", Data: []byte("module example.com/m\n\ngo 1.26\n")})
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return Options{Dir: dir, GoVersion: "go1.22", MaxSize: 1 << 20}
}

func run(t *testing.T, dir, target string) string {
	t.Helper()
	command := exec.Command("go", "run", target)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func TestBundleBehavesAsTheProgram(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/clashes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	options := unpack(t, archive)
	options.Unprinted = []string{"Quiet"}
	want := run(t, options.Dir, ".")
	for _, names := range []string{"long", "shortest"} {
		source, err := File(options)
		if err != nil {
			t.Fatalf("%s names: %v", names, err)
		}
		if tidy, err := format.Source(source); err != nil || !bytes.Equal(tidy, source) || len(source) > options.MaxSize {
			t.Errorf("%s names: not gofmt-clean within %d bytes:\n%s", names, options.MaxSize, source)
		}
		if bytes.Contains(bytes.ToLower(source), []byte("dropped")) {
			t.Errorf("%s names: a comment or an unused declaration is left:\n%s", names, source)
		}
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.go"), source, 0o644); err != nil {
			t.Fatal(err)
		}
		if got := run(t, dir, "main.go"); got != want {
			t.Errorf("%s names: prints %q, want %q", names, got, want)
		}
		options.MaxSize = 1
		_, err = File(options)
		if _, err := fmt.Sscanf(fmt.Sprint(err), "the bundle takes %d", &options.MaxSize); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReplacedFunction(t *testing.T) {
	options := unpack(t, txtar.Parse([]byte(`-- main.go --
package main
import "example.com/m/table"
func main() { println(table.Twice()) }
func Pick() int { return 21 }
-- table/table.go --
package table
func Twice() int { return 2 * Pick() }
func Pick() int { return len("dropped") }
`)))
	options.Replaced = []string{"table.Pick"}
	source, err := File(options)
	if err != nil || bytes.Contains(source, []byte("dropped")) || !bytes.Contains(source, []byte("return 21")) {
		t.Errorf("error %v, bundle:\n%s", err, source)
	}
}

func TestRefusals(t *testing.T) {
	for want, program := range map[string]string{
		"init functions":   "func init() {}\nfunc main() {}",
		"go1.23":           "func main() { for range func(func() bool) {} {} }",
		"the limit is 200": "func main() { println(`" + strings.Repeat("x", 200) + "`) }",
		"undefined":        "func main() { missing() }",
	} {
		options := unpack(t, txtar.Parse([]byte("-- main.go --\npackage main\n"+program)))
		options.MaxSize = 200
		if _, err := File(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

func TestSubmissionIsCurrent(t *testing.T) {
	t.Chdir("..")
	want, err := File(Submission)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("submission.txt"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the exported bot is out of date: run go generate ./internal/export (read error: %v)", err)
	}
}
