package probe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Input is the JSON Schema of a spec's arguments, and the definitions that it refers to. Either may be nil.
type Input struct{ Schema, Defs *jsontree.Node }

// Fits reports whether the spec has every argument that a use binds.
func (in Input) Fits(u Use) bool {
	return !slices.ContainsFunc(u.Bind, func(b Bound) bool {
		return in.part(in.Schema, in.steps(b.Argument)[0]) == nil
	})
}

// Args returns the arguments that one row of a use gives. A dotted argument is nested, one
// that takes a list gets a list of one, and a key is a string or an integer as the spec wants it.
func (in Input) Args(u Use, row Row) *jsontree.Node {
	args := jsontree.Node{Kind: jsontree.Object}
	for i, b := range u.Bind {
		args = in.put(&args, in.Schema, in.steps(b.Argument), row[i])
	}
	return &args
}

// steps splits the name of an argument, unless the spec has one of that very name.
func (in Input) steps(argument string) []step {
	whole, steps := step{name: argument}, splitPath(argument)
	if steps == nil || in.part(in.Schema, whole) != nil {
		return []step{whole}
	}
	return steps
}

var integer = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)

// put returns old, which may be nil, with a key at the end of some steps.
func (in Input) put(old, schema *jsontree.Node, steps []step, key jsontree.Node) jsontree.Node {
	if len(steps) == 0 {
		wantsString, wantsNumber := in.allows(schema, "string"), in.allows(schema, "integer") || in.allows(schema, "number")
		switch {
		case !wantsString && !wantsNumber && in.allows(schema, "array"):
			return jsontree.Node{Kind: jsontree.List, Items: []jsontree.Node{in.put(nil, in.scalarItems(schema), nil, key)}}
		case wantsString && !wantsNumber:
			key.Kind = jsontree.String
		case wantsNumber && !wantsString && integer.MatchString(key.Text):
			key.Kind = jsontree.Number
		}
		return jsontree.Node{Kind: key.Kind, Text: key.Text}
	}
	inner := in.part(schema, steps[0])
	if steps[0].isItem {
		var first *jsontree.Node
		if items := old.Children(); len(items) > 0 {
			first = &items[0]
		}
		return jsontree.Node{Kind: jsontree.List, Items: []jsontree.Node{in.put(first, inner, steps[1:], key)}}
	}
	object := jsontree.Node{Kind: jsontree.Object, Items: slices.Clone(old.Children())}
	object.Set(steps[0].name, in.put(old.Get(steps[0].name), inner, steps[1:], key))
	return object
}

// scalarItems returns the schema of a list's items, or nil if those are lists too, which could go on for ever.
func (in Input) scalarItems(list *jsontree.Node) *jsontree.Node {
	if items := in.part(list, step{isItem: true}); !in.allows(items, "array") {
		return items
	}
	return nil
}

// variants returns a schema, and those that it refers to or has as alternatives.
func (in Input) variants(schema *jsontree.Node) []*jsontree.Node {
	all := []*jsontree.Node{schema}
	for i := 0; i < len(all); i++ {
		name, isRef := strings.CutPrefix(all[i].Get("$ref").Scalar(), "#/$defs/")
		if def := in.Defs.Get(name); isRef && !slices.Contains(all, def) {
			all = append(all, def)
		}
		branches := all[i].Get("anyOf").Children()
		for j := range branches {
			all = append(all, &branches[j])
		}
	}
	return all
}

func (in Input) allows(schema *jsontree.Node, kind string) bool {
	return slices.ContainsFunc(in.variants(schema), func(v *jsontree.Node) bool {
		return v.Get("type").Str() == kind || slices.Contains(v.Get("type").Strings(), kind)
	})
}

// part returns the schema of what is one step inside a value, or nil.
func (in Input) part(schema *jsontree.Node, s step) *jsontree.Node {
	for _, v := range in.variants(schema) {
		found := v.Get("properties").Get(s.name)
		if s.isItem {
			found = v.Get("items")
		}
		if found != nil {
			return found
		}
	}
	return nil
}
