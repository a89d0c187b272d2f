package cuetype

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/token"
)

// To evaluate p: #Other | null, even in an optional field, CUE makes a copy of
// #Other, and so of every type that #Other holds in the same way. The work grows
// with the number of paths through such fields: six types that each hold the
// rest exhaust memory, and so does a chain of thirty that each hold the next two.
//
// CUE does not look into the type of a list's items. So in a package
// with too many paths, each costly reference in a disjunction is deferred: before
// evaluation it becomes {"<deferredLabel>": [...#Other], ...}, which the reader takes for #Other.

// deferredLabel is the one field of the struct that stands for a deferred reference.
const deferredLabel = "waymark: deferred reference"

const (
	// maxCopies is how many copies of definitions CUE is left to make in a package, which takes it about 0.1 s.
	maxCopies = 10_000
	// maxSharedCopies is that limit for a field that is only a reference, as p: #Other is. CUE
	// shares those and makes no copy, unless the package has a cycle somewhere.
	maxSharedCopies = 200_000
	// fewCopies is how many a reference may cause and still be left as it is, in a package with more than maxCopies.
	fewCopies = 20
)

// references is what a package's syntax says of the definitions that CUE will copy.
// A definition is known by its last label, which at worst counts too many.
type references struct {
	held    map[string][]string // for each definition, those that evaluating it evaluates
	members []*ast.Expr         // the places of the members of disjunctions
	fields  []*ast.Expr         // the places of the references that are a field's whole value
	refers  map[string]bool     // the definitions that have such a field
}

// deferReferences rewrites the syntax of a package, and of those that it imports, if evaluating it would take too long.
func deferReferences(inst *build.Instance) {
	refs := references{held: map[string][]string{}, refers: map[string]bool{}}
	for _, pkg := range append(inst.Dependencies(), inst) {
		for _, f := range pkg.Files {
			ast.Walk(f, func(n ast.Node) bool {
				if field, ok := n.(*ast.Field); ok {
					if label, ok := field.Label.(*ast.Ident); ok && definitionName(label) != "" {
						refs.collect(label.Name, field.Value, false)
					}
				}
				return true
			}, nil)
		}
	}
	all := slices.Collect(maps.Keys(refs.held))
	if !refs.exceed(maxCopies, all) {
		return
	}
	costly := func(place *ast.Expr) bool { return refs.exceed(fewCopies, conjoined(*place)) }
	places := refs.members
	if refs.exceed(maxSharedCopies, all) {
		// Optional fields are deferred too: beside deferred ones, CUE would follow every path through them.
		places = append(places, refs.fields...)
		costly = func(place *ast.Expr) bool {
			return refs.refers[definitionName(*place)] || refs.exceed(fewCopies, conjoined(*place))
		}
	}
	for _, place := range places {
		if !costly(place) {
			continue
		}
		pos := (*place).Pos()
		label := &ast.BasicLit{ValuePos: pos, Kind: token.STRING, Value: strconv.Quote(deferredLabel)}
		list := &ast.ListLit{Lbrack: pos, Rbrack: pos, Elts: []ast.Expr{&ast.Ellipsis{Ellipsis: pos, Type: *place}}}
		*place = &ast.StructLit{Lbrace: pos, Rbrace: pos, Elts: []ast.Decl{
			&ast.Field{Label: label, Value: list}, &ast.Ellipsis{Ellipsis: pos},
		}}
	}
}

// definitionName returns the last label of a reference to a definition, or "".
func definitionName(n ast.Node) string {
	switch n := n.(type) {
	case *ast.SelectorExpr:
		return definitionName(n.Sel)
	case *ast.Ident:
		if strings.HasPrefix(strings.TrimPrefix(n.Name, "_"), "#") {
			return n.Name
		}
	}
	return ""
}

// collect notes the references in a part of the definition owner. A part is lazy if it is the value of an optional field.
func (r *references) collect(owner string, part ast.Node, lazy bool) {
	switch part := unwrap(part).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		if name := definitionName(part); name != "" && !lazy {
			r.held[owner] = append(r.held[owner], name)
		}
	case *ast.UnaryExpr:
		r.collect(owner, part.X, lazy)
	case *ast.StructLit:
		for _, decl := range part.Elts {
			if field, ok := decl.(*ast.Field); !ok {
				r.collect(owner, decl, lazy)
			} else if definitionName(field.Label) == "" {
				r.collect(owner, field.Value, field.Constraint == token.OPTION)
				if definitionName(field.Value) != "" {
					r.refers[owner] = true
					r.fields = append(r.fields, &field.Value)
				}
			}
		}
	case *ast.BinaryExpr:
		if part.Op != token.OR {
			r.collect(owner, part.X, lazy)
			r.collect(owner, part.Y, lazy)
			return
		}
		for _, place := range disjuncts(part) {
			r.collect(owner, *place, false)
			r.members = append(r.members, place)
		}
	}
}

// conjoined returns the definitions that an expression refers to, alone or joined by &.
func conjoined(e ast.Node) []string {
	if both, ok := unwrap(e).(*ast.BinaryExpr); ok && both.Op == token.AND {
		return append(conjoined(both.X), conjoined(both.Y)...)
	}
	if name := definitionName(unwrap(e)); name != "" {
		return []string{name}
	}
	return nil
}

// disjuncts returns the places of the members of a disjunction.
func disjuncts(disjunction *ast.BinaryExpr) []*ast.Expr {
	var places []*ast.Expr
	for _, place := range []*ast.Expr{&disjunction.X, &disjunction.Y} {
		for paren, ok := (*place).(*ast.ParenExpr); ok; paren, ok = (*place).(*ast.ParenExpr) {
			place = &paren.X
		}
		if inner, ok := (*place).(*ast.BinaryExpr); ok && inner.Op == token.OR {
			places = append(places, disjuncts(inner)...)
		} else {
			places = append(places, place)
		}
	}
	return places
}

// exceed reports whether evaluating some definitions would make more copies than limit. It follows
// each path until a definition is met for the third time, which is about when CUE sees a cycle.
func (r *references) exceed(limit int, names []string) bool {
	copies, onPath := 0, map[string]int{}
	var walk func(name string)
	walk = func(name string) {
		onPath[name]++
		for _, next := range r.held[name] {
			if copies++; copies <= limit && onPath[next] < 2 {
				walk(next)
			}
		}
		onPath[name]--
	}
	for _, name := range names {
		walk(name)
	}
	return copies > limit
}

// deferred returns the reference that v stands for, if its syntax src is a deferred one.
func deferred(v cue.Value, src ast.Node) (reference cue.Value, ok bool) {
	if node, ok := src.(*ast.StructLit); ok && len(node.Elts) > 0 {
		if field, ok := node.Elts[0].(*ast.Field); ok {
			if name, _, _ := ast.LabelName(field.Label); name == deferredLabel {
				return v.LookupPath(cue.MakePath(cue.Str(deferredLabel), cue.AnyIndex)), true
			}
		}
	}
	return cue.Value{}, false
}
