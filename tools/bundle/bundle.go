// Package bundle turns a program of several packages into one Go source file.
//
// It keeps the declarations that main reaches, and renames what would clash.
// Unless the file is to be read, it drops the comments and shortens every name.
package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/printer"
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
	Readable  bool   // whether the names and comments stay
	// Unprinted names the types that the program never hands to package fmt,
	// whose String methods would otherwise stay, with all that they reach.
	Unprinted []string
	// Replaced names functions, as in "hiding.Bold", for which the main package
	// has a function of the same name to be called instead.
	Replaced []string
	// Emptied names functions and methods, as in "game.Validate", that only return nil in the bundle.
	Emptied []string
}

// File returns the program as one gofmt-clean file of package main.
func File(options Options) ([]byte, error) {
	p, err := load(options)
	if err != nil {
		return nil, err
	}
	p.replace(options.Replaced)
	p.empty(options.Emptied)
	if err := p.shake(options.Unprinted); err != nil {
		return nil, err
	}
	names := p.flatten()
	if !options.Readable {
		for _, d := range p.declarations {
			d.shortenLocals()
		}
		names.shorten()
	}
	if err := p.check(names, options.GoVersion); err != nil {
		return nil, err
	}
	return p.print(names, false)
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
		text.WriteString(d.heading)
		if err := format.Node(text, p.files, &printer.CommentedNode{Node: d.node, Comments: d.comments}); err != nil {
			return nil, err
		}
		text.WriteString("\n")
	}
	return format.Source(text.Bytes())
}

// Import returns a package that the program imports, for check.
func (p *program) Import(importPath string) (*types.Package, error) {
	for own := range p.own {
		for _, imported := range own.Imports() {
			if imported.Path() == importPath {
				return imported, nil
			}
		}
	}
	return nil, fmt.Errorf("the program does not import %s", importPath)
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
	config := types.Config{GoVersion: goVersion, Importer: p}
	_, err = config.Check("main", files, []*ast.File{file}, nil)
	if fault := (types.Error{}); errors.As(err, &fault) {
		line := bytes.Split(source, []byte("\n"))[files.Position(fault.Pos).Line-1]
		return fmt.Errorf("%s, in the line %q", fault.Msg, bytes.TrimSpace(line))
	}
	return err
}
