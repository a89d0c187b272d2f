package manifest

import (
	"github.com/waymark/waymark/schema/jsonschema"
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

func (w writer) move(m *model.Move) doc.Object {
	o := doc.Of("to", id(m.To)).With("kind", doc.String(m.To.Kind))
	o.AddSome("when", w.text(m.When))
	var paths, literals doc.Object
	flatten("", m.Args, &paths, &literals)
	o.AddSome("bind", paths)
	var optional []string
	for _, b := range m.Args {
		if b.IfPresent {
			optional = append(optional, b.Name)
		}
	}
	o.AddSome("ifPresent", doc.Strings(optional))
	o.AddSome("args", literals)
	o.AddSome("needs", doc.Strings(m.Needs))
	if m.Each != nil {
		o.Add("each", doc.Of("of", doc.String(m.Each.Of.Source)).With("max", doc.Int(m.Each.Max)))
	}
	o.AddSome("only", doc.Map(m.Only, func(all []model.Condition) doc.Array { return doc.Map(all, w.condition) }))
	return o
}

// flatten sorts bindings into paths and literals, under dotted names.
func flatten(prefix string, bindings []*model.Binding, paths, literals *doc.Object) {
	for _, b := range bindings {
		switch {
		case b.Path != nil:
			paths.Add(prefix+b.Name, doc.String(b.Path.Source))
		case b.Literal != "":
			literals.Add(prefix+b.Name, doc.Raw(b.Literal))
		default:
			flatten(prefix+b.Name+".", b.Fields, paths, literals)
		}
	}
}

// condition gives a path and the schema that its value must fit.
func (w writer) condition(c model.Condition) doc.Object {
	var matches []doc.Object
	if c.Value && len(c.Rules) == 0 {
		matches = append(matches, doc.Of("not", jsonschema.Typed("null")))
	} else if c.Value {
		shape := &model.Type{Kind: c.Path.Type.Base().Kind, Rules: c.Rules, Elem: &model.Type{Kind: model.Any}}
		matches = append(matches, w.schemas.Output(shape))
	}
	if c.Null {
		matches = append(matches, jsonschema.Typed("null"))
	}
	return doc.Of("path", doc.String(c.Path.Source)).With("schema", jsonschema.AnyOf(matches...))
}
