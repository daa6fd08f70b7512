package bundle

import (
	"go/ast"
	"go/types"
	"slices"
)

// shortenLocals gives one letter to the local variables of one declaration after
// another, until it has saved about so many bytes. It reports whether it saved any.
func (p *program) shortenLocals(bytes int) bool {
	saved := 0
	for _, d := range p.declarations {
		if saved < bytes && !d.omitted {
			saved += d.shortenLocals()
		}
	}
	return saved > 0
}

// shortenLocals takes only letters that the declaration does not spell, so no
// name comes to hide another. It returns the bytes saved.
func (d *declaration) shortenLocals() (saved int) {
	var locals []*ast.Ident
	spare := []byte("abcdefghijklmnopqrstuvwxyz")
	for node := range ast.Preorder(d.node) {
		name, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		object, defined := d.info.Defs[name]
		variable, isVariable := d.info.ObjectOf(name).(*types.Var)
		switch ofTypeSwitch := defined && object == nil; {
		case len(name.Name) == 1:
			spare = slices.DeleteFunc(spare, func(letter byte) bool { return letter == name.Name[0] })
		case ofTypeSwitch, isVariable && !variable.IsField() && !isTopLevel(variable):
			locals = append(locals, name)
		}
	}
	short := map[string]string{}
	for _, name := range locals {
		if short[name.Name] == "" && len(spare) > 0 {
			short[name.Name], spare = string(spare[0]), spare[1:]
		}
		if letter := short[name.Name]; letter != "" {
			saved, name.Name = saved+len(name.Name)-1, letter
		}
	}
	return saved
}
