package paging

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

const (
	wideFields = 24  // a row with more fields has a brief view
	wideBytes  = 800 // and so has one that is likely to take more bytes
	maxNested  = 6   // things within a row that its brief view names
)

// Field names, as [naming.Plain] writes them.
var (
	// rowNames are the scalars that a brief row keeps.
	rowNames = strings.Fields(`id uuid uid key number slug sha login username email name fullname displayname title subject label path filename tagname
		type kind state status statetype priority private visibility archived paused active enabled draft merged amount currency price total comments
		date created createdat updated updatedat closedat duedate starttime timestamp`)
	// labelNames tell a thing to a person, the best first.
	labelNames = strings.Fields("login username name fullname displayname title subject label slug filename path email")
	// textNames may be long. A brief view keeps one only for a thing that has no label.
	textNames = strings.Fields("summary message body text content description")
	// thingNames are taken to hold things even where the document does not give their type.
	thingNames = strings.Fields("labels tags topics assignee assignees owner user author")
)

// abridgeRows gives a page of wide rows a brief view.
func (c *call) abridgeRows() {
	row := c.Page.Of
	if !isStruct(row) || row.Nullable {
		return
	}
	isWide, bytes := len(row.Base().Fields) > wideFields, weigh("", row, 0)
	if !isWide && (bytes <= wideBytes || c.Args.Field("view") != nil) {
		return
	}
	c.Page.Full = row
	Abridge(c.Page, nil)
	if len(c.Page.Of.Fields) < 2 || !isWide && 2*weigh("", c.Page.Of, 0) > bytes { // too little to choose a row by, or to gain
		c.Page.Of, c.Page.Full = row, nil
		return
	}
	c.Reserve("view")
}

// weigh guesses the bytes that a field takes in a reply.
func weigh(name string, t *model.Type, depth int) int {
	const maxDepth, items, scalar, word, address, free, text = 3, 2, 6, 20, 70, 150, 300
	bytes, plain := len(name)+len(`"":,`), naming.Plain(name)
	switch t = t.Base(); {
	case t.Kind == model.List && depth < maxDepth:
		return bytes + items*weigh("", t.Elem, depth+1)
	case len(t.Fields) > 0 && depth < maxDepth:
		for _, f := range t.Fields {
			bytes += weigh(f.Name, f.Type, depth+1)
		}
		return bytes
	case !fit.Scalar(t) && t.Kind != model.Time:
		return bytes + free
	case t.Kind != model.String && t.Kind != model.Time:
		return bytes + scalar
	case slices.Contains(textNames, plain):
		return bytes + text
	case strings.HasSuffix(plain, "url"):
		return bytes + address
	}
	return bytes + word
}

// Abridge makes a page's brief view anew. It has the fields that identify a row, the names of the
// things within it, and those at the given paths of names.
func Abridge(page *model.Page, keep [][]string) {
	row, nested := page.Full, 0
	if label := labelOf(row); label != "" {
		keep = append(keep, []string{label})
	}
	for _, f := range row.Base().Fields {
		inner, plain := itemsOf(f.Type), naming.Plain(f.Name)
		isNamedThing := slices.Contains(thingNames, plain)
		switch label := labelOf(inner); {
		case slices.Contains(rowNames, plain) && fit.Scalar(f.Type), isNamedThing && fit.Scalar(inner):
			keep = append(keep, []string{f.Name})
		case isNamedThing && inner.Base().Kind == model.Any:
			keep = append(keep, []string{f.Name, "name"}, []string{f.Name, "login"})
		case nested == maxNested && !isNamedThing:
		case label != "":
			keep, nested = append(keep, []string{f.Name, label}), min(nested+1, maxNested)
		case inner.Field("id") != nil:
			keep, nested = append(keep, []string{f.Name, "id"}), min(nested+1, maxNested)
		}
	}
	for _, f := range row.Base().Fields { // a thing that is named comes with its id
		named := slices.ContainsFunc(keep, func(path []string) bool { return path[0] == f.Name })
		if named && itemsOf(f.Type).Field("id") != nil {
			keep = append(keep, []string{f.Name, "id"})
		}
	}
	page.Of = cut(row, keep)
}

// itemsOf returns the type of a list's items, or any other type as it is.
func itemsOf(t *model.Type) *model.Type {
	if isList(t) {
		return t.Base().Elem
	}
	return t
}

// labelOf returns the name of the field that best tells a struct to a person, or "".
func labelOf(t *model.Type) string {
	for _, name := range slices.Concat(labelNames, textNames) {
		for _, f := range t.Base().Fields {
			if f.Type.Base().Kind == model.String && naming.Plain(f.Name) == name {
				return f.Name
			}
		}
	}
	return ""
}

// cut returns a type with only what lies at some paths, which pass through lists.
func cut(t *model.Type, paths [][]string) *model.Type {
	base := t.Base()
	switch {
	case slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 }):
		return t
	case base.Kind == model.List && !isList(base.Elem):
		return &model.Type{Kind: model.List, Nullable: t.Nullable, Elem: cut(base.Elem, paths)}
	case base.Kind == model.Any:
		part := &model.Type{Kind: model.Struct}
		for _, path := range paths {
			if part.Field(path[0]) == nil {
				part.Fields = append(part.Fields, &model.Field{Name: path[0], Type: &model.Type{Kind: model.Any}, Optional: true})
			}
		}
		return part
	case base.Kind != model.Struct:
		return t
	}
	part := &model.Type{Kind: model.Struct, Nullable: t.Nullable}
	for _, f := range base.Fields {
		var inner [][]string
		for _, path := range paths {
			if path[0] == f.Name {
				inner = append(inner, path[1:])
			}
		}
		if inner != nil {
			part.Fields = append(part.Fields, &model.Field{Name: f.Name, Type: cut(f.Type, inner), Optional: f.Optional})
		}
	}
	return part
}
