package convert

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// completed returns a reply's type with the structs and lists of structs that only its example shows.
// Many documents give no schema for a reply, or a wrong one, and without those fields no
// page and no id could be found in it. All that an example adds is optional.
func completed(reply *model.Type, media source.Node) *model.Type {
	example := exampleOf(media)
	if !example.IsObject() || reply == nil || reply.Kind == model.Ref || reply.Kind != model.Struct && !isFreeObject(reply) {
		return reply
	}
	whole := &model.Type{Pos: reply.Pos, Kind: model.Struct, Nullable: reply.Nullable, Fields: slices.Clone(reply.Fields), Elem: reply.Elem}
	if reply.Kind != model.Struct {
		whole.Elem = free()
	}
	changed := false
	for name, value := range example.Members() {
		if i := slices.IndexFunc(whole.Fields, func(f *model.Field) bool { return f.Name == name }); i >= 0 {
			if t := corrected(whole.Fields[i].Type, value); t != nil {
				whole.Fields[i], changed = &model.Field{Pos: whole.Fields[i].Pos, Name: name, Doc: whole.Fields[i].Doc, Type: t, Optional: whole.Fields[i].Optional}, true
			}
		} else if t := typeOfExample(value, 0); t.Kind == model.Struct || t.Kind == model.List && t.Elem.Kind == model.Struct || reply.Kind != model.Struct {
			whole.Fields = append(whole.Fields, &model.Field{Name: name, Type: t, Optional: true})
			changed = true
		}
	}
	if !changed {
		return reply
	}
	return whole
}

// corrected returns the type of a struct, or of a list of structs, where the schema has
// one list more than the example does. It returns nil if the two do not differ so.
func corrected(declared *model.Type, value source.Node) *model.Type {
	list := base(declared)
	switch rows := value.Items(); {
	case list.Kind != model.List:
	case value.IsObject() && base(list.Elem).Kind == model.Struct:
		return list.Elem
	case value.IsObject() && isFreeObject(base(list.Elem)):
		return typeOfExample(value, 0)
	case len(rows) > 0:
		if row := corrected(list.Elem, rows[0]); row != nil {
			return &model.Type{Pos: list.Pos, Kind: model.List, Elem: row}
		}
	}
	return nil
}

func isFreeObject(t *model.Type) bool {
	return t.Kind == model.Any || t.Kind == model.Map && t.Elem.Kind == model.Any
}

// exampleOf returns the first example of a media type, or of a Swagger response.
func exampleOf(media source.Node) source.Node {
	for _, example := range media.Get("examples").Members() {
		if example, _ = example.Follow(); example.Get("value").Exists() {
			return example.Get("value")
		}
		return example
	}
	return media.Get("example")
}

// typeOfExample returns the type that a value suggests. A list's rows are merged, and null says nothing.
func typeOfExample(value source.Node, depth int) *model.Type {
	const maxDepth, maxFields, maxRows = 3, 60, 20
	switch {
	case depth > maxDepth:
		return free()
	case value.IsObject():
		t := &model.Type{Kind: model.Struct, Elem: free()}
		for name, member := range value.Members() {
			if len(t.Fields) < maxFields && t.Field(name) == nil {
				t.Fields = append(t.Fields, &model.Field{Name: name, Type: typeOfExample(member, depth+1), Optional: true})
			}
		}
		if len(t.Fields) == 0 {
			return free()
		}
		return t
	case len(value.Items()) > 0:
		rows := value.Items()
		row := typeOfExample(rows[0], depth+1)
		for _, other := range rows[1:min(len(rows), maxRows)] {
			for _, f := range typeOfExample(other, depth+1).Fields {
				if row.Kind == model.Struct && len(row.Fields) < maxFields && row.Field(f.Name) == nil {
					row.Fields = append(row.Fields, f)
				}
			}
		}
		return &model.Type{Kind: model.List, Elem: row}
	}
	text := string(value.JSON())
	switch {
	case strings.HasPrefix(text, `"`):
		return &model.Type{Kind: model.String}
	case text == "true" || text == "false":
		return &model.Type{Kind: model.Bool}
	case text != "null" && json.Valid([]byte(text)) && !strings.HasPrefix(text, "["):
		return &model.Type{Kind: model.Float}
	}
	return free()
}
