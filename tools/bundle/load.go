package bundle

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"
)

// A program is the declarations of the module's packages, those of main first.
type program struct {
	files        *token.FileSet
	main         *types.Package
	own          map[*types.Package]bool
	declarations []*declaration
	interfaces   [][]string // the names of the methods of each interface in use
}

// A declaration is the least that can be kept or dropped: a function, a method,
// a type, a line of variables, or a group of constants that count by iota.
type declaration struct {
	node     ast.Decl
	defines  []types.Object
	info     *types.Info
	comments []*ast.CommentGroup // all those of its file, or nil if they are dropped
	heading  string              // what is printed before it
	omitted  bool
}

// portable selects the Go files that stand in for assembly.
var portable = []string{"-tags=purego"}

func load(options Options) (*program, error) {
	paths, err := modulePackages(options.Dir)
	if err != nil {
		return nil, err
	}
	p := &program{files: token.NewFileSet(), own: map[*types.Package]bool{}}
	config := &packages.Config{Mode: packages.LoadSyntax, Dir: options.Dir, BuildFlags: portable, Fset: p.files}
	if !options.Readable {
		config.ParseFile = parseBare
	}
	loaded, err := packages.Load(config, paths...)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int {
		return slices.Index(paths, a.PkgPath) - slices.Index(paths, b.PkgPath)
	})
	p.main = loaded[0].Types
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		p.own[pkg.Types] = true
		for _, file := range pkg.Syntax {
			omitted := pkg.Types == p.main && filepath.Base(p.files.File(file.Pos()).Name()) == options.Omit
			like := declaration{info: pkg.TypesInfo, omitted: omitted}
			if options.Readable {
				like.comments, like.heading = file.Comments, "\n"
			}
			for _, node := range file.Decls {
				p.add(node, like)
			}
		}
	}
	return p, nil
}

// modulePackages returns the package in dir, then those of its module that it
// needs, each before those that it imports.
func modulePackages(dir string) ([]string, error) {
	const mode = packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	roots, err := packages.Load(&packages.Config{Mode: mode, Dir: dir, BuildFlags: portable}, ".")
	if err != nil {
		return nil, err
	}
	var paths []string
	for pkg := range packages.Postorder(roots) {
		if pkg.Module != nil && pkg.Module.Main {
			paths = append(paths, pkg.PkgPath)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no package of a module", dir)
	}
	slices.Reverse(paths)
	return paths, nil
}

// parseBare cuts the comments out before parsing, since the printer would leave
// a blank line for each one that the parser had only passed over.
func parseBare(files *token.FileSet, name string, source []byte) (*ast.File, error) {
	var (
		tokens scanner.Scanner
		bare   []byte
		copied int
	)
	file := token.NewFileSet().AddFile(name, -1, len(source))
	tokens.Init(file, source, nil, scanner.ScanComments)
	for position, kind, text := tokens.Scan(); kind != token.EOF; position, kind, text = tokens.Scan() {
		if kind != token.COMMENT || text[1] == '*' { // a general comment may stand for a line break
			continue
		}
		start := file.Offset(position)
		bare = bytes.TrimRight(append(bare, source[copied:start]...), " \t")
		bare = bytes.TrimSuffix(bare, []byte("\n"))
		copied = start + len(text)
	}
	return parser.ParseFile(files, name, append(bare, source[copied:]...), parser.SkipObjectResolution)
}

// add takes in a node, as declarations that are otherwise like d.
func (p *program) add(node ast.Decl, d declaration) {
	d.node = node
	info := d.info
	switch node := node.(type) {
	case *ast.FuncDecl:
		d.defines = append(d.defines, info.Defs[node.Name])
	case *ast.GenDecl:
		if len(node.Specs) > 1 && !slices.ContainsFunc(node.Specs, dependsOnPlace) {
			for _, spec := range node.Specs {
				p.add(&ast.GenDecl{Doc: takeDoc(spec), TokPos: spec.Pos(), Tok: node.Tok, Specs: []ast.Spec{spec}}, d)
			}
			return
		}
		for _, spec := range node.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				d.defines = append(d.defines, info.Defs[spec.Name])
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					d.defines = append(d.defines, info.Defs[name])
				}
			}
		}
	}
	p.declarations = append(p.declarations, &d)
}

// takeDoc removes the comment above a line of a group, and returns it.
func takeDoc(spec ast.Spec) (doc *ast.CommentGroup) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		doc, spec.Doc = spec.Doc, nil
	case *ast.ValueSpec:
		doc, spec.Doc = spec.Doc, nil
	}
	return doc
}

// dependsOnPlace reports whether a line takes its meaning from its group.
func dependsOnPlace(spec ast.Spec) bool {
	for node := range ast.Preorder(spec) {
		if name, ok := node.(*ast.Ident); ok && name.Name == "iota" {
			return true
		}
	}
	values, ok := spec.(*ast.ValueSpec)
	return ok && values.Type == nil && values.Values == nil
}
