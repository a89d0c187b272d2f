package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

const (
	maxDepth = 24   // of types written in place; what lies deeper is free JSON
	maxParts = 5000 // of one definition or operation, likewise
	maxDoc   = 300  // runes of a field's description
)

// definition is a schema that is referred to.
type definition struct {
	def      *model.Def // its Type is nil until some of it has been read
	use      model.Type // what a reference to it stands for
	finished bool
	err      error
}

func free() *model.Type { return &model.Type{Kind: model.Any} }

// schema returns a type that takes at least what a schema does. It is wider
// where the language cannot say as much, and the API then has the last word.
func (c *converter) schema(n source.Node, depth int) (*model.Type, error) {
	if c.parts++; !n.IsObject() || n.Ref() == "" && (depth > maxDepth || c.parts > maxParts) {
		return free(), nil
	}
	var t *model.Type
	var err error
	if n.Ref() != "" {
		t, err = c.extended(n, depth)
	} else {
		t, err = c.composed(n, depth, nil)
	}
	if err != nil {
		return nil, err
	}
	return nullable(t, saysNullable(n)), nil
}

func saysNullable(n source.Node) bool {
	return n.Get("nullable").True() || n.Get("x-nullable").True() || slices.Contains(n.Get("type").Strs(), "null") ||
		slices.ContainsFunc(n.Get("enum").Items(), func(value source.Node) bool { return value.JSON() == "null" })
}

func nullable(t *model.Type, is bool) *model.Type {
	if !is || t.Nullable || base(t).Kind == model.Any {
		return t
	}
	copied := *t
	copied.Nullable = true
	return &copied
}

// base is [model.Type.Base], but for a definition that is still being read.
func base(t *model.Type) *model.Type {
	if t.Kind == model.Ref && t.Def.Type == nil {
		return &model.Type{Kind: model.Map, Elem: free()}
	}
	return t.Base()
}

// extended reads a reference, with any fields that are declared beside it.
func (c *converter) extended(n source.Node, depth int) (*model.Type, error) {
	t, err := c.reference(n)
	if err != nil || !n.Get("properties").IsObject() || depth > maxDepth || c.parts > maxParts {
		return t, err
	}
	own, err := c.composed(n, depth, nil)
	if err != nil {
		return nil, err
	}
	return bounded(both(own, t, 0)), nil
}

func (c *converter) reference(n source.Node) (*model.Type, error) {
	target, err := n.Follow()
	if err != nil || !target.IsObject() {
		return free(), err
	}
	d := c.definitions[target.Identity()]
	if d != nil {
		return new(d.use), d.err
	}
	def := &model.Def{Pos: target.Pos(), Name: c.claimTypeName(typeName(n.Ref())), Doc: describe(target)}
	d = &definition{def: def, use: model.Type{Kind: model.Ref, Def: def, Nullable: saysNullable(target)}}
	c.definitions[target.Identity()], c.byDef[def] = d, d
	outer := c.parts
	c.parts = 0
	t, err := c.composed(target, 0, def)
	c.parts = outer
	if d.finished, d.err = true, err; err != nil {
		def.Type = free()
		return nil, err
	}
	def.Type = new(*base(t))
	def.Type.Nullable, d.use.Nullable = false, (d.use.Nullable || t.Nullable) && def.Type.Kind != model.Any
	if t.Kind == model.Ref { // another name for one
		d.use.Def = t.Def
	}
	return new(d.use), nil
}

func (c *converter) claimTypeName(name string) string {
	claimed := name
	for n := 2; c.typeNames[claimed]; n++ {
		claimed = fmt.Sprint(name, n)
	}
	c.typeNames[claimed] = true
	return claimed
}

func describe(n source.Node) string {
	return brief(cmp.Or(n.Get("description").Str(), n.Get("title").Str()), maxDoc)
}

// composed reads a schema's own keywords, and then those that combine others.
func (c *converter) composed(n source.Node, depth int, def *model.Def) (*model.Type, error) {
	t, err := c.plain(n, depth)
	if err != nil {
		return nil, err
	}
	if def != nil && t.Kind != model.Any { // a variant that extends this schema needs its own fields
		def.Type = t
	}
	required := n.Get("required").Strs()
	for _, part := range n.Get("allOf").Items() {
		other, err := c.schema(part, depth+1)
		if err != nil {
			return nil, err
		}
		t, required = bounded(both(t, other, 0)), append(required, part.Get("required").Strs()...)
	}
	var choice *model.Type
	takesNull := false
	for _, part := range append(n.Get("oneOf").Items(), n.Get("anyOf").Items()...) {
		if part.Get("type").Str() == "null" || part.Get("type").JSON() == "null" {
			takesNull = true
			continue
		}
		other, err := c.schema(part, depth+1)
		if err != nil {
			return nil, err
		}
		choice = bounded(either(choice, other))
	}
	if choice != nil {
		t = bounded(both(t, choice, 0))
	}
	return nullable(c.require(t, required), takesNull), nil
}

// require makes fields required. One that leads back to a definition being read
// stays optional, since a value could not end otherwise.
func (c *converter) require(t *model.Type, names []string) *model.Type {
	if !slices.ContainsFunc(base(t).Fields, func(f *model.Field) bool { return f.Optional && slices.Contains(names, f.Name) }) {
		return t
	}
	copied := *base(t)
	copied.Nullable, copied.Fields = t.Nullable, slices.Clone(copied.Fields)
	for i, f := range copied.Fields {
		if slices.Contains(names, f.Name) && !c.oneWay[f.Pos] && (f.Type.Kind != model.Ref || c.byDef[f.Type.Def].finished) {
			copied.Fields[i] = new(*f)
			copied.Fields[i].Optional = false
		}
	}
	return &copied
}

var kinds = map[string]model.Kind{
	"string": model.String, "file": model.String, "integer": model.Int, "number": model.Float,
	"boolean": model.Bool, "array": model.List, "object": model.Struct,
}

func kindOf(n source.Node) model.Kind {
	types := slices.DeleteFunc(n.Get("type").Strs(), func(name string) bool { return name == "null" })
	switch values := enumOf(n); {
	case len(types) == 1:
		return cmp.Or(kinds[strings.ToLower(types[0])], model.Any)
	case len(types) > 1:
	case n.Get("properties").Exists() || n.Get("additionalProperties").Exists():
		return model.Struct
	case n.Get("items").Exists():
		return model.List
	case len(values) > 0 && !slices.ContainsFunc(values, func(v source.Node) bool { return !strings.HasPrefix(string(v.JSON()), `"`) }):
		return model.String
	}
	return model.Any
}

func (c *converter) plain(n source.Node, depth int) (t *model.Type, err error) {
	t = &model.Type{Pos: n.Pos(), Kind: kindOf(n)}
	switch t.Kind {
	case model.Struct:
		return c.object(n, depth)
	case model.List:
		if t.Elem, err = c.schema(n.Get("items"), depth+1); n.Get("prefixItems").Exists() {
			t.Elem = free()
		}
	case model.String:
		if n.Get("format").Str() == "date-time" && enumOf(n) == nil {
			t.Kind = model.Time
		}
	}
	t.Rules = rulesOf(n, t.Kind)
	return t, err
}

// object closes a struct that names its fields, unless the schema says in so many words that it takes others.
func (c *converter) object(n source.Node, depth int) (t *model.Type, err error) {
	t = &model.Type{Pos: n.Pos(), Kind: model.Struct}
	for name, property := range n.Get("properties").Members() {
		f := &model.Field{Pos: property.Pos(), Name: name, Optional: true}
		if f.Type, err = c.schema(property, depth+1); err != nil {
			return nil, err
		}
		f.Doc = withDefault(describe(property), property)
		c.notes[f.Pos] = property
		c.oneWay[f.Pos] = property.Get("readOnly").True() || property.Get("writeOnly").True()
		t.Fields = append(t.Fields, f)
	}
	others := n.Get("additionalProperties")
	if others.IsObject() || others.True() || n.Get("patternProperties").Exists() || len(t.Fields) == 0 {
		if t.Elem, err = c.schema(others, depth+1); len(t.Fields) > 0 {
			t.Elem = free()
		} else {
			t.Kind = model.Map
		}
	}
	return t, err
}

// withDefault tells of a default, which is left for the API to apply: sent
// with every update, it would overwrite what is stored.
func withDefault(doc string, n source.Node) string {
	if value := n.Get("default").JSON(); value != "" && value != "null" && value != `""` && !strings.Contains(strings.ToLower(doc), "default") {
		return strings.TrimSpace(doc + " Default: " + brief(string(value), maxDoc) + ".")
	}
	return doc
}
