package bundle

import (
	"go/ast"
	"go/types"
	"slices"
)

// shortenLocals gives the local variables a letter each. It takes only letters
// that the declaration does not spell, so no name comes to hide another.
func (d *declaration) shortenLocals() {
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
			name.Name = letter
		}
	}
}
