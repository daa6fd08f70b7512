package bundle

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// names holds the identifiers of a flattened program.
//
// Every new name is one that the program does not spell anywhere, so no
// renaming can change what another identifier refers to.
type names struct {
	imports map[string]string       // the name for each path
	spelled map[string]bool         // every name in use
	long    map[string][]*ast.Ident // those that may be shortened, by spelling
	aliases string                  // the declarations of short names for built-in types
}

// A use is an identifier with what it declares or refers to.
type use struct {
	*ast.Ident
	object types.Object
}

// flatten moves every declaration into one package, under a name of its own.
func (p *program) flatten() *names {
	n := &names{imports: map[string]string{}, spelled: map[string]bool{}, long: map[string][]*ast.Ident{}}
	uses := p.unqualify()
	taken, fixed := map[string]bool{}, map[string]bool{"main": true, "_": true}
	for _, name := range types.Universe.Names() {
		taken[name], n.spelled[name] = true, true
	}
	// The standard library may call a method by its name.
	for _, name := range slices.Concat(p.interfaces...) {
		n.spelled[name], fixed[name] = true, true
	}
	for _, u := range uses {
		n.spelled[u.Name] = true
		// A local name would capture one that has lost its qualifier.
		if u.IsExported() && u.object != nil && u.object.Parent() != nil && !isTopLevel(u.object) {
			taken[u.Name] = true
		}
	}
	claim := func(name, prefix string) string {
		if taken[name] {
			name = n.prefixed(prefix, name)
		}
		taken[name] = true
		return name
	}
	renamed := map[types.Object]string{}
	for _, d := range p.declarations {
		for _, object := range d.defines {
			fixed[object.Name()] = fixed[object.Name()] || d.omitted
			if isTopLevel(object) {
				renamed[object] = claim(object.Name(), object.Pkg().Name())
			}
		}
	}
	for _, u := range uses {
		if library, ok := u.object.(*types.PkgName); ok {
			importPath := library.Imported().Path()
			if n.imports[importPath] == "" {
				n.imports[importPath] = claim(u.Name, "std")
			}
			u.Name = n.imports[importPath]
			n.long[u.Name] = append(n.long[u.Name], u.Ident)
		} else if u.Name = cmp.Or(renamed[u.object], u.Name); !fixed[u.Name] && p.mayShorten(u) {
			n.long[u.Name] = append(n.long[u.Name], u.Ident)
		}
	}
	return n
}

// unqualify turns game.Cell into Cell, and returns all the identifiers.
func (p *program) unqualify() (uses []use) {
	for _, d := range p.declarations {
		astutil.Apply(d.node, func(cursor *astutil.Cursor) bool {
			selector, ok := cursor.Node().(*ast.SelectorExpr)
			if ok && isTopLevel(d.info.Uses[selector.Sel]) && p.own[d.info.Uses[selector.Sel].Pkg()] {
				cursor.Replace(selector.Sel)
			}
			return true
		}, nil)
		for node := range ast.Preorder(d.node) {
			if name, ok := node.(*ast.Ident); ok {
				object := d.info.ObjectOf(name)
				if field, ok := object.(*types.Var); ok && field.Embedded() && p.own[field.Pkg()] {
					object = typeName(field.Type()) // it is renamed with its type
				}
				uses = append(uses, use{name, object})
			}
		}
	}
	return uses
}

func isTopLevel(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// mayShorten spares what the standard library and the language declare, but for a few types.
func (p *program) mayShorten(u use) bool {
	if u.object == nil { // the variable of a type switch, or an embedded built-in type
		return types.Universe.Lookup(u.Name) == nil
	}
	_, isType := u.object.(*types.TypeName)
	return p.own[u.object.Pkg()] || isType && isAliased(u.Name)
}

// isAliased reports whether a built-in type is common enough to repay an alias.
func isAliased(name string) bool {
	return slices.Contains([]string{"bool", "float64", "int", "string", "uint64"}, name)
}

// prefixed returns a new name, as exported as the old one.
func (n *names) prefixed(prefix, name string) string {
	capital := func(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
	if token.IsExported(name) {
		prefix = capital(prefix)
	}
	name = prefix + capital(name)
	for n.spelled[name] {
		name += "_"
	}
	n.spelled[name] = true
	return name
}

// shorten gives the commonest names a capital letter, which no local variable
// has got, and the rest two letters.
func (n *names) shorten() {
	for name := range n.long {
		n.long[name] = slices.DeleteFunc(n.long[name], func(identifier *ast.Ident) bool { return len(identifier.Name) == 1 })
	}
	for _, name := range slices.SortedFunc(maps.Keys(n.long), func(a, b string) int {
		return cmp.Or(len(n.long[b])-len(n.long[a]), cmp.Compare(a, b))
	}) {
		if len(n.long[name]) == 0 {
			break
		}
		short := n.short()
		for _, identifier := range n.long[name] {
			identifier.Name = short
		}
		if isAliased(name) {
			n.aliases += "type " + short + " = " + name + "\n"
		}
		for importPath := range n.imports {
			if n.imports[importPath] == name {
				n.imports[importPath] = short
			}
		}
	}
}

// short returns the shortest name that is new.
func (n *names) short() string {
	const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for i := 0; ; i++ {
		name := string(capitals[i%len(capitals)])
		for rest := i / len(capitals); rest > 0; rest /= len(capitals) * 2 {
			rest--
			name += string((capitals + strings.ToLower(capitals))[rest%(len(capitals)*2)])
		}
		if !n.spelled[name] {
			n.spelled[name] = true
			return name
		}
	}
}

// typeName returns the name of an embedded field's type.
func typeName(t types.Type) types.Object {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok {
		return named.Obj()
	}
	return nil
}
