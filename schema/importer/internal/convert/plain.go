package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

var kinds = map[string]model.Kind{
	"string": model.String, "file": model.String, "integer": model.Int, "number": model.Float,
	"boolean": model.Bool, "array": model.List, "object": model.Struct,
}

// typesOf returns the names of a schema's types, apart from null.
func typesOf(n source.Node) []string {
	return slices.DeleteFunc(n.Get("type").Strs(), func(name string) bool { return name == "null" })
}

func kindOf(n source.Node) model.Kind {
	types := typesOf(n)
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

// plain reads a schema's own keywords, without those that combine others.
func (c *converter) plain(n source.Node, depth int) (t *model.Type, err error) {
	t = &model.Type{Pos: n.Pos(), Kind: kindOf(n)}
	switch t.Kind {
	case model.Struct:
		t, err = c.object(n, depth)
	case model.List:
		if t.Elem, err = c.schema(n.Get("items"), depth+1); n.Get("prefixItems").Exists() {
			t.Elem = free()
		}
	case model.String:
		if n.Get("format").Str() == "date-time" && enumOf(n) == nil {
			t.Kind = model.Time
		}
	}
	if err != nil {
		return nil, err
	}
	t.Rules = rulesOf(n, t.Kind)
	c.noteKeywords(n, t)
	c.noteShape(n, t)
	return t, nil
}

// object closes a struct that names its fields, unless the schema says in so many words that it takes others.
func (c *converter) object(n source.Node, depth int) (t *model.Type, err error) {
	t = &model.Type{Pos: n.Pos(), Kind: model.Struct}
	for name, property := range n.Get("properties").Members() {
		f := &model.Field{Pos: property.Pos(), Name: name, Optional: true}
		if f.Type, err = c.schema(property, depth+1); err != nil {
			return nil, err
		}
		all := facetsOf(property)
		f.Doc, c.properties[f.Pos], c.oneWay[f.Pos] = all.annotate(name, describe(property)), property, all.direction()
		t.Fields = append(t.Fields, f)
	}
	others := n.Get("additionalProperties")
	if !others.Exists() {
		others = n.Get("unevaluatedProperties")
	}
	switch patterned := n.Get("patternProperties").Exists(); {
	case len(t.Fields) == 0 && others.IsObject() && !patterned:
		t.Kind = model.Map
		t.Elem, err = c.schema(others, depth+1)
	case len(t.Fields) == 0:
		t.Kind, t.Elem = model.Map, free()
	case others.IsObject() || others.True() || patterned:
		t.Elem = free()
	}
	return t, err
}

// admit gives a struct a field for each required name that its schema does not describe, since it would refuse
// that name otherwise. The field is optional: such a name is as often a slip in the document.
func (c *converter) admit(t *model.Type, n source.Node) *model.Type {
	for _, name := range n.Get("required").Items() {
		if !isObject(t) || base(t).Field(name.Str()) != nil {
			continue
		}
		c.note(name, ruleUnchecked, "%.100q is required but not described, so it is taken as optional", name.Str())
		if base(t).Kind == model.Struct && base(t).Elem == nil {
			wider := withFields(base(t), func(*model.Field) {})
			wider.Fields = append(wider.Fields, &model.Field{Pos: name.Pos(), Name: name.Str(), Optional: true, Type: free()})
			t = nullable(wider, t.Nullable)
		}
	}
	return t
}
