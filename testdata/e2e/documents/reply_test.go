package documents

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/waymark/waymark/testdata/offered"
)

// reply is what the mock sends.
type reply struct {
	status int
	body   any
}

// reply answers a call with the document's example if that has a value at each of places,
// and otherwise with a value made from the schema.
func (d document) reply(call string, places ...string) reply {
	status, schema, example := d.success(call)
	if example != nil && !slices.ContainsFunc(places, func(p string) bool { return offered.At(example, p) == nil }) {
		data, _ := json.Marshal(example) // a copy, for the caller to change
		return reply{status, offered.Parse(data)}
	}
	var wanted []string
	if len(places) > 0 {
		wanted = offered.Steps(places[0])
	}
	return reply{status, d.sample(schema, wanted, 0)}
}

// sampleDepth is how deep objects and lists are nested in a sample, except on the way to the wanted place.
const sampleDepth = 4

// nextPage matches the members that would promise a further page.
var nextPage = regexp.MustCompile(`(?i)^next(_?(cursor|marker|page|token))?$`)

// sample makes a value of a schema, with every optional member. Of a union it takes
// a variant that has the wanted place, and a list has a row for each variant of its items.
func (d document) sample(schema object, wanted []string, depth int) any {
	if values := list(schema["enum"]); len(values) > 0 {
		return values[0]
	} else if schema["const"] != nil {
		return schema["const"]
	}
	kind := text(schema["type"])
	if kinds := list(schema["type"]); len(kinds) > 0 {
		kind = text(kinds[0])
	}
	switch kind {
	case "string":
		return sampleText(schema)
	case "integer", "number":
		return json.Number("1")
	case "boolean":
		return false
	}
	if schema == nil || kind == "null" || depth >= sampleDepth && len(wanted) == 0 {
		return nil
	}
	if items := d.at(schema, "items"); items != nil {
		return d.sampleList(items, within(wanted, "[*]"), depth+1)
	}
	members := object{}
	for _, part := range append(slices.Clone(list(schema["allOf"])), d.choose(variants(schema), wanted)) {
		value := d.sample(d.at(part), wanted, depth)
		if o, ok := value.(object); ok {
			maps.Copy(members, o)
		} else if value != nil {
			return value
		}
	}
	for name, property := range d.at(schema, "properties") {
		if value := d.sample(d.at(property), within(wanted, name), depth+1); value != nil && !nextPage.MatchString(name) {
			members[name] = value
		}
	}
	if len(members) == 0 && kind != "object" {
		return nil
	}
	return members
}

func (d document) sampleList(items object, wanted []string, depth int) []any {
	rows, kinds := []any{}, variants(items)
	if len(kinds) == 0 || items["properties"] != nil {
		kinds = []any{items}
	}
	for _, kind := range kinds[:min(len(kinds), 3)] {
		if row := d.sample(d.at(kind), wanted, depth); row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// within returns the steps that are wanted inside a member, if any are.
func within(wanted []string, step string) []string {
	if len(wanted) > 0 && wanted[0] == step {
		return wanted[1:]
	}
	return nil
}

// choose returns the first variant that has the wanted place and is not null, or else the first.
func (d document) choose(variants []any, wanted []string) any {
	for _, v := range variants {
		if v := d.at(v); v["type"] != "null" && d.member(v, wanted) != nil {
			return v
		}
	}
	if len(variants) == 0 {
		return nil
	}
	return variants[0]
}

func sampleText(schema object) string {
	if example := text(schema["example"]); example != "" && len(example) < 100 {
		return example
	}
	switch schema["format"] {
	case "uuid":
		return "6f1c2a9e-0b7d-4c35-8a41-5e2d9c7b3f10"
	case "date-time":
		return "2024-01-02T03:04:05Z"
	}
	return "sample"
}

// mark gives each value at a place one that the reply has nowhere else, and returns those.
// A text keeps its start and its length, so that it still fits its format. count numbers the marks.
func (r *reply) mark(place string, count *int) (marks []string) {
	r.body = offered.Replace(r.body, offered.Steps(place), func(old any) any {
		*count++
		mark := fmt.Sprint(73100 + *count)
		var value any = json.Number(mark)
		if s, ok := old.(string); ok {
			value = s[:max(len(s)-len(mark), min(len(s), 2))] + mark
		}
		marks = append(marks, fmt.Sprint(value))
		return value
	})
	return marks
}
