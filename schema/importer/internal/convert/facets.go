package convert

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
)

// facets are the schemas that speak of one value, the nearest first.
type facets []source.Node

// facetsOf returns a schema with all that it stands for: what it refers to, the
// parts of its allOf, and the variant of a union that has only null beside it.
func facetsOf(n source.Node) facets { return gather(n, false) }

// alternativesOf is [facetsOf] with every variant of a union.
func alternativesOf(n source.Node) facets { return gather(n, true) }

func gather(n source.Node, everyVariant bool) facets {
	const maxFacets = 64
	all := facets{n}
	for i := 0; i < len(all); i++ {
		target, _ := all[i].Follow() // reading the schema reports one that is broken
		next := append([]source.Node{target}, all[i].Get("allOf").Items()...)
		if variants, _ := variantsOf(all[i]); everyVariant || len(variants) == 1 {
			next = append(next, variants...)
		}
		for _, other := range next {
			if len(all) < maxFacets && !slices.ContainsFunc(all, func(seen source.Node) bool { return seen.Identity() == other.Identity() }) {
				all = append(all, other)
			}
		}
	}
	return all
}

// variantsOf returns the variants of a union apart from null, and whether null is one.
func variantsOf(n source.Node) (variants []source.Node, takesNull bool) {
	for _, part := range append(n.Get("oneOf").Items(), n.Get("anyOf").Items()...) {
		if part.Get("type").Str() == "null" || part.Get("type").JSON() == "null" {
			takesNull = true
		} else {
			variants = append(variants, part)
		}
	}
	return variants, takesNull
}

// with returns the nearest facet that has one of the keywords, or else the schema itself.
func (all facets) with(keywords ...string) source.Node {
	for _, n := range all {
		if slices.ContainsFunc(keywords, func(keyword string) bool { return n.Get(keyword).Exists() }) {
			return n
		}
	}
	return all[0]
}

// get returns the nearest value of a keyword.
func (all facets) get(keyword string) source.Node { return all.with(keyword).Get(keyword) }

// plainFormats are the formats that the type of a value already tells.
var plainFormats = strings.Fields("date-time binary file int32 int64 float double string integer number boolean")

// annotate adds to a field's description what its schema says and its type does not.
// A default is left for the API to apply: sent with every update, it would overwrite what is stored.
func (all facets) annotate(name, doc string) string {
	said := strings.ToLower(doc)
	if value := all.get("default").JSON(); value != "" && value != "null" && value != `""` && !strings.Contains(said, "default") {
		doc += " Default: " + brief(string(value), maxDoc) + "."
	}
	doc = withKnownValues(doc, knownValues(all.with("oneOf", "anyOf")))
	format := all.get("format").Str()
	for _, keyword := range []string{"items", "additionalProperties"} {
		if elem := all.get(keyword); format == "" && elem.IsObject() {
			format = facetsOf(elem).get("format").Str()
		}
	}
	namedAsURL := strings.HasPrefix(format, "uri") && strings.Contains(strings.ToLower(name), "url")
	if format != "" && !slices.Contains(plainFormats, format) && !namedAsURL {
		doc += " Format: " + brief(format, maxDoc) + "."
	}
	if all.get("deprecated").True() && !strings.Contains(said, "deprecated") {
		doc += " Deprecated."
	}
	switch all.direction() {
	case readOnly:
		doc += " Read-only: the API sets it."
	case writeOnly:
		doc += " Write-only: no reply holds it."
	case bothWays:
	}
	return strings.TrimSpace(doc)
}
