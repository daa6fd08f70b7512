package bundle

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A shaker finds what main reaches. A method that nothing names may still be
// called through an interface, so it stays if a type that stays has it, along
// with the other methods of some interface in use.
type shaker struct {
	*program
	reached map[types.Object]bool
}

// replace points each use of the named functions at main's of the same name.
func (p *program) replace(functions []string) {
	for _, d := range p.declarations {
		for name, object := range d.info.Uses {
			if isTopLevel(object) && slices.Contains(functions, object.Pkg().Name()+"."+object.Name()) {
				d.info.Uses[name] = p.main.Scope().Lookup(object.Name())
			}
		}
	}
}

// empty leaves each of the named functions with nothing but "return nil".
func (p *program) empty(functions []string) {
	for _, d := range p.declarations {
		if function, ok := d.node.(*ast.FuncDecl); ok && slices.Contains(functions, d.defines[0].Pkg().Name()+"."+function.Name.Name) {
			function.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ReturnStmt{Results: []ast.Expr{ast.NewIdent("nil")}}}}
			if function.Doc = nil; d.comments != nil {
				d.comments, d.heading = nil, "\n// This file does without the next function.\n"
			}
		}
	}
}

// shake drops the declarations that main does not reach.
func (p *program) shake(unprinted []string) error {
	main := p.main.Scope().Lookup("main")
	if main == nil {
		return errors.New("the program has no function main")
	}
	// Package errors looks for the last three without naming an interface.
	p.interfaces = [][]string{{"Error"}, {"Unwrap"}, {"Is"}, {"As"}}
	s := shaker{p, map[types.Object]bool{main: true}}
	kept := map[*declaration]bool{}
	for before := -1; before < len(kept); {
		before = len(kept)
		for d := range kept {
			if !slices.Contains(unprinted, d.defines[0].Name()) {
				s.reachMethods(d.defines[0])
			}
		}
		for _, d := range p.declarations {
			if kept[d] || !slices.ContainsFunc(d.defines, s.needs) {
				continue
			}
			kept[d] = true
			if err := s.follow(d); err != nil {
				return fmt.Errorf("%s: %w", d.defines[0].Pkg().Path(), err)
			}
		}
	}
	p.declarations = slices.DeleteFunc(p.declarations, func(d *declaration) bool { return !kept[d] })
	return nil
}

func (s *shaker) needs(object types.Object) bool {
	function, ok := object.(*types.Func)
	return s.reached[object] || ok && function.Signature().Recv() == nil && function.Name() == "init"
}

// reachMethods marks the methods with which a type may satisfy an interface.
func (s *shaker) reachMethods(object types.Object) {
	if _, ok := object.(*types.TypeName); !ok {
		return
	}
	methods := map[string]types.Object{}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		methods[method.Obj().Name()] = method.Obj().(*types.Func).Origin()
	}
	for _, names := range s.interfaces {
		if !slices.ContainsFunc(names, func(name string) bool { return methods[name] == nil }) {
			for _, name := range names {
				s.reached[methods[name]] = true
			}
		}
	}
}

// follow marks all that a declaration refers to.
func (s *shaker) follow(d *declaration) error {
	if function, ok := d.node.(*ast.FuncDecl); ok && (function.Body == nil || function.Recv == nil && function.Name.Name == "init") {
		return fmt.Errorf("%s: neither init functions nor assembly can be bundled", function.Name.Name)
	}
	for node := range ast.Preorder(d.node) {
		switch node := node.(type) {
		case *ast.InterfaceType:
			s.noteMethods(d.info.TypeOf(node))
		case *ast.Ident:
			if err := s.reach(d.info.Uses[node]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *shaker) reach(object types.Object) error {
	if function, ok := object.(*types.Func); ok {
		object = function.Origin()
	}
	if s.reached[object] {
		return nil
	}
	s.reached[object] = true
	name, ok := object.(*types.PkgName)
	if !ok || s.own[name.Imported()] {
		return nil
	}
	library := name.Imported()
	if host, _, _ := strings.Cut(library.Path(), "/"); strings.Contains(host, ".") {
		return fmt.Errorf("%s is not in the standard library", library.Path())
	}
	for _, name := range library.Scope().Names() {
		if member := library.Scope().Lookup(name); member.Exported() {
			s.noteMethods(member.Type())
		}
	}
	return nil
}

func (s *shaker) noteMethods(t types.Type) {
	if methods, ok := t.Underlying().(*types.Interface); ok {
		var names []string
		for method := range methods.Methods() {
			names = append(names, method.Name())
		}
		s.interfaces = append(s.interfaces, names)
	}
}
