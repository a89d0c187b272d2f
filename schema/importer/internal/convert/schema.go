package convert

import (
	"cmp"
	"fmt"
	"slices"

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
	def       *model.Def  // its Type is nil until some of it has been read
	use       model.Type  // what a reference to it stands for
	inherited *model.Type // a parent's type without the fields of its children; nil for any other schema
	finished  bool
	err       error
}

func free() *model.Type { return &model.Type{Kind: model.Any} }

// schema returns a type that takes at least what a schema does. It is wider
// where the language cannot say as much, and the API then has the last word.
func (c *converter) schema(n source.Node, depth int) (*model.Type, error) {
	switch c.parts++; {
	case n.JSON() == "false":
		c.note(n, ruleUnchecked, "the schema false allows no value, but any is taken")
		return free(), nil
	case !n.IsObject():
		return free(), nil
	case n.Ref() == "" && (depth > maxDepth || c.parts > maxParts):
		c.note(n, ruleTooLarge, "the schema lies past %d levels or %d parts, so any value is taken", maxDepth, maxParts)
		return free(), nil
	}
	var t *model.Type
	var err error
	if n.Ref() != "" {
		t, err = c.extended(n, depth)
	} else if t, err = c.composed(n, depth, nil); err == nil && !c.parted[n.Identity()] && n.Get("discriminator").Exists() {
		t = c.withChildren(t, n)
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
	if err != nil {
		return nil, err
	}
	if !n.Get("properties").IsObject() || depth > maxDepth || c.parts > maxParts {
		c.noteBeside(n)
		return c.require(t, n.Get("required").Strs(), n), nil
	}
	own, err := c.composed(n, depth, nil)
	if err != nil {
		return nil, err
	}
	k := combiner{c, n}
	return c.require(k.bounded(k.both(own, c.withoutChildren(t), 0)), n.Get("required").Strs(), n), nil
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
	if err == nil {
		def.Type = base(t) // a child's fields may lead back to its parent
		if whole := c.withChildren(t, target); whole != t {
			d.inherited, t = base(t), whole
		}
	}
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
	k, required := combiner{c, n}, n.Get("required").Strs()
	parts := n.Get("allOf").Items()
	extends := len(t.Fields) > 0 || slices.ContainsFunc(parts, addsFields) || def != nil && len(parts) > 1
	for _, part := range parts {
		c.parted[part.Identity()] = true
		other, err := c.schema(part, depth+1)
		if err != nil {
			return nil, err
		}
		if extends {
			other = c.withoutChildren(other)
		}
		t, required = k.bounded(k.both(t, other, 0)), append(required, part.Get("required").Strs()...)
	}
	variants, takesNull := variantsOf(n)
	if t, err = k.withChoice(t, variants, depth); err != nil {
		return nil, err
	}
	if t = c.require(t, required, n); !c.parted[n.Identity()] {
		t = c.admit(t, n)
	}
	return nullable(withTags(t, n), takesNull), nil
}

func addsFields(part source.Node) bool { return part.Get("properties").Exists() }

// require makes fields required. One that leads back to a definition being read
// stays optional, since a value could not end otherwise.
func (c *converter) require(t *model.Type, names []string, n source.Node) *model.Type {
	if !slices.ContainsFunc(base(t).Fields, func(f *model.Field) bool { return f.Optional && slices.Contains(names, f.Name) }) {
		return t
	}
	copied := *base(t)
	copied.Nullable, copied.Fields = t.Nullable, slices.Clone(copied.Fields)
	for i, f := range copied.Fields {
		switch {
		case !f.Optional || !slices.Contains(names, f.Name) || c.oneWay[f.Pos] == readOnly:
		case f.Type.Kind == model.Ref && !c.byDef[f.Type.Def].finished:
			c.note(n, ruleUnchecked, "%.100q is required, but is taken as optional, since it leads back to its own type", f.Name)
		default:
			copied.Fields[i] = new(*f)
			copied.Fields[i].Optional = false
		}
	}
	return &copied
}
