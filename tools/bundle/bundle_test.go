package bundle

import (
	"bytes"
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
	return Options{Dir: dir, GoVersion: "go1.22"}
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
	for _, options.Readable = range []bool{true, false} {
		source, err := File(options)
		if err != nil {
			t.Fatal(err)
		}
		if tidy, err := format.Source(source); err != nil || !bytes.Equal(tidy, source) {
			t.Errorf("not gofmt-clean:\n%s", source)
		}
		if bytes.Contains(bytes.ToLower(source), []byte("dropped")) || bytes.Contains(source, []byte("A remark.")) != options.Readable {
			t.Errorf("only a readable file has comments, and neither has an unused declaration:\n%s", source)
		}
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.go"), source, 0o644); err != nil {
			t.Fatal(err)
		}
		if got := run(t, dir, "main.go"); got != want {
			t.Errorf("it prints %q, want %q:\n%s", got, want, source)
		}
	}
}

func TestReplacedAndEmptiedFunctions(t *testing.T) {
	options := unpack(t, txtar.Parse([]byte(`-- main.go --
package main
import "example.com/m/table"
func main() { println(table.Twice(), table.Check()) }
func Pick() int { return 21 }
-- table/table.go --
package table
func Twice() int { return 2 * Pick() }
func Pick() int { return len("dropped") }
func Check() error { panic("dropped") }
`)))
	options.Replaced, options.Emptied = []string{"table.Pick"}, []string{"table.Check"}
	source, err := File(options)
	if err != nil || bytes.Contains(source, []byte("dropped")) || !bytes.Contains(source, []byte("return 21")) {
		t.Errorf("error %v, bundle:\n%s", err, source)
	}
}

func TestRefusals(t *testing.T) {
	for want, program := range map[string]string{
		"init functions": "func init() {}\nfunc main() {}",
		"go1.23":         "func main() { for range func(func() bool) {} {} }",
		"undefined":      "func main() { missing() }",
	} {
		options := unpack(t, txtar.Parse([]byte("-- main.go --\npackage main\n"+program)))
		if _, err := File(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}
