package convert

import (
	"slices"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// A parent is a schema that has a discriminator and lists no variants. Its value
// may be that of any child: a schema that extends it with allOf, or that the discriminator maps to.

// maxChildren bounds the children whose fields a parent's type lists.
const maxChildren = 100

// namedSchemas returns the document's own schemas, by name.
func (c *converter) namedSchemas() source.Node {
	if c.doc.Swagger {
		return c.doc.Get("definitions")
	}
	return c.doc.Get("components").Get("schemas")
}

// extendersOf returns the named schemas whose allOf refers to a schema.
func (c *converter) extendersOf(n source.Node) []source.Node {
	if c.extenders == nil {
		c.extenders = map[source.Identity][]source.Node{}
		for _, written := range c.namedSchemas().Members() {
			child, _ := written.Follow() // one that is broken extends nothing
			for _, part := range child.Get("allOf").Items() {
				if parent, err := part.Follow(); err == nil && part.Ref() != "" {
					c.extenders[parent.Identity()] = append(c.extenders[parent.Identity()], child)
				}
			}
		}
	}
	return c.extenders[n.Identity()]
}

// familyOf returns a parent followed by its children at every depth, or nil for a schema that is no parent.
// A child is a parent too, since it inherits the discriminator.
func (c *converter) familyOf(n source.Node) []source.Node {
	if variants, _ := variantsOf(n); variants != nil || !facetsOf(n).get("discriminator").Exists() {
		return nil
	}
	family, seen := []source.Node{n}, map[source.Identity]bool{n.Identity(): true}
	join := func(child source.Node) {
		if !seen[child.Identity()] {
			seen[child.Identity()], family = true, append(family, child)
		}
	}
	for i := 0; i < len(family) && len(family) <= maxChildren+1; i++ {
		for value, target := range family[i].Get("discriminator").Get("mapping").Members() {
			child, err := c.namedSchemas().Get(target.Str()).Follow()
			if !child.Exists() {
				child, err = target.Lookup()
			}
			if err != nil {
				c.note(target, ruleWidened, "the discriminator's value %.100q adds no fields: %v", value, err)
			} else {
				join(child)
			}
		}
		for _, child := range c.extendersOf(family[i]) {
			join(child)
		}
	}
	return family
}

// withChildren returns a parent's type with the fields of its children, as optional ones.
// It reads a child's own fields and not its definition, which may be the one that led here.
func (c *converter) withChildren(own *model.Type, n source.Node) *model.Type {
	family := c.familyOf(n)
	if len(family) < 2 || base(own).Kind != model.Struct {
		return own
	}
	t := withFields(base(own), func(*model.Field) {})
	t.Nullable = own.Nullable
	if len(family) > maxChildren+1 {
		c.note(n, ruleTooLarge, "over %d schemas extend this one, so it takes any further field", maxChildren)
		t.Elem = free()
		return t
	}
	var added *model.Type
	for _, child := range family[1:] {
		for _, part := range append([]source.Node{child}, child.Get("allOf").Items()...) {
			piece, err := c.pieceOf(child, part, family)
			if err != nil {
				c.note(part, ruleWidened, "a child's fields cannot be read, so its parent takes any further field: %v", err)
				t.Elem = free()
			} else if base(piece).Kind == model.Struct {
				added = either(added, piece)
			}
		}
	}
	if added == nil {
		return t
	}
	for _, f := range withFields(base(added), func(f *model.Field) { f.Optional = true }).Fields {
		if t.Field(f.Name) == nil {
			t.Fields = append(t.Fields, f)
		}
	}
	if base(added).Elem != nil {
		t.Elem = free()
	}
	c.note(n, ruleWidened, "one type takes the fields of this schema and of those that extend it; the API checks which belong together")
	return combiner{c, n}.bounded(t)
}

// pieceOf reads a child's own keywords, or a part of its allOf. A part that is in the family is read in its own turn.
func (c *converter) pieceOf(child, part source.Node, family []source.Node) (*model.Type, error) {
	target, err := part.Follow()
	switch {
	case err != nil:
		return nil, err
	case part.Identity() == child.Identity():
		return c.plain(child, 1)
	case slices.ContainsFunc(family, func(member source.Node) bool { return member.Identity() == target.Identity() }):
		return free(), nil
	}
	piece, err := c.schema(part, 1)
	if err != nil {
		return nil, err
	}
	return c.withoutChildren(piece), nil
}

// withoutChildren returns what a schema inherits from a type, which leaves out the fields of a parent's other children.
func (c *converter) withoutChildren(t *model.Type) *model.Type {
	if d := c.byDef[t.Def]; d != nil && d.inherited != nil {
		return d.inherited
	}
	return t
}

// withTags tells, in the description of the field that a discriminator names, which values it maps.
func withTags(t *model.Type, n source.Node) *model.Type {
	var values []string
	for value := range n.Get("discriminator").Get("mapping").Members() {
		values = append(values, value)
	}
	tag := base(t).Field(n.Get("discriminator").Get("propertyName").Str())
	if values == nil || tag == nil || base(tag.Type).Enum() != nil {
		return t
	}
	return nullable(withFields(base(t), func(f *model.Field) {
		if f.Name == tag.Name {
			f.Doc = withKnownValues(f.Doc, values)
		}
	}), t.Nullable)
}
