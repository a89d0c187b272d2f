package jsonschema

import (
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

const (
	// maxInlined is how many fields and definitions one advertised schema may
	// hold before definitions within definitions are cut.
	maxInlined = 400
	// maxDepth is how many definitions deep an advertised schema goes.
	maxDepth = 8
)

// Input returns the advertised schema of an argument type.
func Input(t *model.Type) doc.Object { return advertised(t, false) }

// Output returns the advertised schema of a type that answers hold.
func Output(t *model.Type) doc.Object { return advertised(t, true) }

// advertised inlines definitions as deep as the budget allows. The first level
// is always inlined, since it cannot multiply.
func advertised(t *model.Type, output bool) doc.Object {
	var best doc.Object
	for limit := 1; limit <= maxDepth; limit++ {
		in := &inliner{limit: limit, open: map[*model.Def]bool{}}
		s := writer{inline: in, output: output}.schema(t)
		if in.overspent() {
			break
		}
		best = s
		if !in.cut {
			break
		}
	}
	return best
}

// inliner is the state of one attempt at an advertised schema.
type inliner struct {
	limit, depth int
	spent        int
	cut          bool // a greater limit would show more
	open         map[*model.Def]bool
}

func (in *inliner) spend() { in.spent++ }

func (in *inliner) overspent() bool { return in.limit > 1 && in.spent > maxInlined }

// inlined writes a definition in place, as levels more of depth.
func (w writer) inlined(def *model.Def, levels int) doc.Object {
	in := w.inline
	in.spend()
	if def.Type.Elem == nil && len(def.Type.Fields) == 0 && len(def.Type.Variants) == 0 {
		return w.nonNull(def.Type)
	}
	if in.open[def] {
		return w.outline(def, ", shaped like the one that holds it.")
	}
	if in.depth+levels > in.limit || in.overspent() {
		in.cut = true
		return w.outline(def, "; the manual gives its shape.")
	}
	in.open[def] = true
	in.depth += levels
	defer func() {
		in.depth -= levels
		delete(in.open, def)
	}()
	if def.Type.Kind == model.Union { // its name alone would show nothing
		return w.union(def.Type, 0)
	}
	return w.nonNull(def.Type)
}

// outline stands for a definition that is cut.
func (w writer) outline(def *model.Def, note string) doc.Object {
	s := Typed("object")
	if def.Type.Kind == model.List {
		s = ListOf(doc.Object{})
	}
	if w.output {
		return s
	}
	return Described(s, def.Name+note)
}
