package directory

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/manifest"
	"github.com/waymark/waymark/runtime/internal/navigation"
	"github.com/waymark/waymark/runtime/internal/search"
)

// runtimeFields are the arguments and the members of a result that the runtime adds to specs. They say nothing of what one does.
var runtimeFields = []string{"lang", "limit", "cursor", "confirm", "has_more", "nextCursor"}

// documents returns what the listed specs can be found by. The guide is nil unless the surface has entities.
func (c *contents) documents(guide navigation.Guide) []search.Document {
	places := map[string]int{} // by what from calls a spec, which is its tool's name or its id
	for i, spec := range c.listed {
		places[spec.Tool], places[spec.ID] = i, i
	}
	docs := make([]search.Document, len(c.listed))
	for i, spec := range c.listed {
		var ties search.Ties
		if guide != nil {
			ties = guide.Ties(spec.ID)
			for _, sources := range guide.From(spec.ID, false, func(string) bool { return true }) {
				for _, source := range sources {
					if place, ok := places[source]; ok {
						ties.Sources = append(ties.Sources, place)
					}
				}
			}
		}
		docs[i] = c.document(spec, ties)
	}
	return docs
}

// document returns what a spec can be found by.
func (c *contents) document(spec *manifest.Spec, ties search.Ties) search.Document {
	var summaries, descriptions, routes []string
	for _, lang := range c.Languages {
		summaries = append(summaries, spec.Summary[lang])
		descriptions = append(descriptions, spec.JSON.Get("description").Get(lang).Str())
	}
	for _, route := range spec.Routes {
		routes = append(routes, route.Method, route.Path)
	}
	effect := search.Writes
	if generic.Kind(spec.Kind) == generic.KindQuery {
		effect = search.Reads
	} else if spec.Destructive {
		effect = search.Removes
	}
	var lists string // an API may call a list anything
	if spec.JSON.Get("page") != nil {
		lists = "list"
	}
	args, result := c.outline(spec.Args.Schema), c.outline(spec.JSON.Get("result"), spec.JSON.Get("page").Get("full"))
	field := func(weight float64, texts ...string) search.Field {
		return search.Field{Text: strings.Join(texts, " "), Weight: weight}
	}
	return search.Document{
		Title: strings.Join(summaries, " "), Effect: effect, Deprecated: spec.Deprecated, Ties: ties,
		Fields: []search.Field{
			field(0.6, spec.ID),
			field(0.6, spec.Keywords...),
			field(0.6, lists),
			field(0.3, descriptions...),
			field(0.3, ties.About),
			field(0.25, args.names...),
			field(0.2, result.names...),
			field(0.2, spec.Group),
			field(0.2, spec.JSON.Get("upstream").Get("path").Str()),
			field(0.2, args.values...),
			field(0.1, routes...),
			field(0.1, ties.Takes...),
			field(0.08, slices.Concat(args.docs, args.inner)...),
			field(0.08, slices.Concat(result.inner, result.values)...),
			field(0.05, ties.Yields...),
		},
	}
}

// outline is the words of a schema's first two levels of fields. A list is no level, nor is the items of a page.
type outline struct {
	names, docs, values []string // of the first level: the fields' names, descriptions and enum values
	inner               []string // the names of the second level
}

func (c *contents) outline(schemas ...*jsontree.Node) outline {
	const maxNames = 200 // past so many inner names no further type is read, since each would count for next to nothing
	var o outline
	var seen []*jsontree.Node
	var read func(schema *jsontree.Node, inner bool)
	read = func(schema *jsontree.Node, inner bool) {
		for _, member := range schema.Children() {
			switch member.Key {
			case "$ref":
				if def := c.Def(strings.TrimPrefix(member.Text, "#/$defs/")); len(o.inner) < maxNames && !slices.Contains(seen, def) {
					seen = append(seen, def)
					read(def, inner)
				}
			case "items":
				read(&member, inner)
			case "anyOf", "oneOf":
				for i := range member.Items {
					read(&member.Items[i], inner)
				}
			case "enum":
				o.values = append(o.values, member.Strings()...)
			case "properties":
				for i := range member.Items {
					switch field := &member.Items[i]; {
					case slices.Contains(runtimeFields, field.Key):
					case inner:
						o.inner = append(o.inner, field.Key)
					case field.Key == "items":
						read(field, false)
					default:
						o.names, o.docs = append(o.names, field.Key), append(o.docs, field.Get("description").Str())
						read(field, true)
					}
				}
			}
		}
	}
	for _, schema := range schemas {
		read(schema, false)
	}
	return o
}
