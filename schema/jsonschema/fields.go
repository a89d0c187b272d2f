package jsonschema

import (
	"slices"

	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// Selector returns the argument by which a caller selects fields.
func Selector(text string) *model.Field {
	paths := &model.Type{Kind: model.List, Elem: &model.Type{Kind: model.String}}
	return &model.Field{Name: model.FieldsArgument, Doc: text, Optional: true, Type: paths}
}

// Partial returns an advertised schema in which no member is required, at any depth.
func Partial(s doc.Object) doc.Object {
	s = slices.DeleteFunc(slices.Clone(s), func(m doc.Member) bool {
		_, isList := m.Value.(doc.Array) // a property of that name has an object
		return isList && m.Key == "required"
	})
	for i := range s {
		s[i].Value = partial(s[i].Value)
	}
	return s
}

func partial(v doc.Value) doc.Value {
	if object, ok := v.(doc.Object); ok {
		return Partial(object)
	}
	if list, ok := v.(doc.Array); ok {
		return doc.Map(list, partial)
	}
	return v
}
