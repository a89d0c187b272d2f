package manifest

import (
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

func (w writer) entity(e *model.Entity) doc.Object {
	o := doc.Of("name", doc.String(e.Name))
	o.AddSome("summary", w.text(e.Summary))
	if e.Within != nil {
		o.Add("within", doc.String(e.Within.Name))
	}
	o.AddSome("keys", doc.Strings(e.Keys))
	o.AddSome("known", doc.Strings(e.Known))
	return o
}

// marks writes places as the language's marks would: each path with its mark, or with {by, cases}.
func marks(places []*model.Place) doc.Object {
	var o doc.Object
	for _, p := range places {
		switch {
		case p.When == nil:
			o.Add(p.Path.Source, doc.String(p.Key.String()))
		case o.Get(p.Path.Source) == nil:
			var cases doc.Object
			for _, other := range places {
				if other.When != nil && other.Path.Source == p.Path.Source {
					cases.Add(other.When.Value, doc.String(other.Key.String()))
				}
			}
			o.Add(p.Path.Source, doc.Of("by", doc.String(p.When.Path)).With("cases", cases))
		}
	}
	return o
}
