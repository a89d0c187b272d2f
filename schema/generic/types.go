package generic

import (
	"slices"
	"strconv"

	"github.com/waymark/waymark/schema/model"
)

var (
	text     = &model.Type{Kind: model.String}
	count    = &model.Type{Kind: model.Int}
	flag     = &model.Type{Kind: model.Bool}
	anything = &model.Type{Kind: model.Any}

	// Object is any JSON object. The runtime keeps such an argument as it was sent.
	Object = &model.Type{Kind: model.Struct, Elem: anything}
)

func textUpTo(runes int) *model.Type {
	return &model.Type{Kind: model.String, Rules: []model.Rules{{MaxLen: &runes}}}
}

func oneOf[S ~string](values ...S) *model.Type {
	var enum []model.JSON
	for _, value := range values {
		enum = append(enum, model.JSON(strconv.Quote(string(value))))
	}
	return &model.Type{Kind: model.String, Rules: []model.Rules{{Enum: enum}}}
}

func listOf(item *model.Type) *model.Type { return &model.Type{Kind: model.List, Elem: item} }

func record(fields ...*model.Field) *model.Type {
	return &model.Type{Kind: model.Struct, Fields: fields}
}

func required(name string, t *model.Type) *model.Field { return &model.Field{Name: name, Type: t} }

func optional(name string, t *model.Type) *model.Field {
	return &model.Field{Name: name, Type: t, Optional: true}
}

// outline returns a struct that names only the required fields of t, and allows any others.
func outline(t *model.Type) *model.Type {
	fields := slices.DeleteFunc(slices.Clone(t.Fields), func(f *model.Field) bool { return f.Optional })
	return &model.Type{Kind: model.Struct, Fields: fields, Elem: anything}
}
