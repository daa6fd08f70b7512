// Package bundle turns a program of several packages into one Go source file.
//
// It keeps the declarations that main reaches, drops the comments, renames what
// would clash, and shortens names only as far as the size limit demands.
package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
)

// Options say what to bundle. The program may import only its own module and
// the standard library, and must not look up its own names by reflection.
type Options struct {
	Dir       string // the main package
	Omit      string // a file of it whose declarations the caller supplies; their names stay
	GoVersion string // the language version that the result must keep to, such as "go1.22"
	MaxSize   int    // in bytes
	// Unprinted names the types that the program never hands to package fmt,
	// whose String methods would otherwise stay, with all that they reach.
	Unprinted []string
	// Replaced names functions, as in "hiding.Bold", for which the main package
	// has a function of the same name to be called instead.
	Replaced []string
}

// Submission is the judge's file, as seen from package export. Of the judge's
// 64 KB it leaves 2,200 bytes for the heading and the settings.
var Submission = Options{
	Dir: "submission", Omit: "settings.go", GoVersion: "go1.22", MaxSize: 61_800,
	Unprinted: []string{"Rules"}, Replaced: []string{"hiding.Bold", "engine.Counted", "odds.variousLayouts"},
}

// File returns the program as one gofmt-clean file of package main.
func File(options Options) ([]byte, error) {
	p, err := load(options.Dir, options.Omit)
	if err != nil {
		return nil, err
	}
	p.replace(options.Replaced)
	if err := p.shake(options.Unprinted); err != nil {
		return nil, err
	}
	names := p.flatten()
	for {
		source, err := p.print(names, false)
		if err != nil {
			return nil, err
		}
		if len(source) <= options.MaxSize {
			return source, p.check(names, options.GoVersion)
		}
		if excess := len(source) - options.MaxSize; !names.shorten(excess) && !p.shortenLocals(excess) {
			return nil, fmt.Errorf("the bundle takes %d bytes even with short names, and the limit is %d", len(source), options.MaxSize)
		}
	}
}

func (p *program) print(n *names, withOmitted bool) ([]byte, error) {
	text := bytes.NewBufferString("package main\n\nimport (\n")
	for _, importPath := range slices.Sorted(maps.Keys(n.imports)) {
		name := n.imports[importPath]
		if name == path.Base(importPath) {
			name = ""
		}
		fmt.Fprintf(text, "%s %q\n", name, importPath)
	}
	text.WriteString(")\n" + n.aliases)
	for _, d := range p.declarations {
		if d.omitted && !withOmitted {
			continue
		}
		if err := format.Node(text, p.files, d.node); err != nil {
			return nil, err
		}
		text.WriteString("\n")
	}
	return format.Source(text.Bytes())
}

// check makes sure that the result compiles. It knows the old language, but
// not the old library: that takes the old compiler.
func (p *program) check(n *names, goVersion string) error {
	source, err := p.print(n, true)
	if err != nil {
		return err
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "bundle", source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	config := types.Config{GoVersion: goVersion, Importer: importer.Default()}
	_, err = config.Check("main", files, []*ast.File{file}, nil)
	if fault := (types.Error{}); errors.As(err, &fault) {
		line := bytes.Split(source, []byte("\n"))[files.Position(fault.Pos).Line-1]
		return fmt.Errorf("%s, in the line %q", fault.Msg, bytes.TrimSpace(line))
	}
	return err
}
