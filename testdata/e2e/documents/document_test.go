package documents

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/waymark/waymark/testdata/offered"
)

// object is any part of an OpenAPI document.
type object = map[string]any

// document is an OpenAPI or Swagger document, read without the importer.
type document struct{ root object }

func readDocument(t testing.TB, file string) document {
	data, err := os.ReadFile(file)
	must(t, err)
	if !json.Valid(data) {
		var value any
		must(t, yaml.Unmarshal(data, &value))
		data, err = json.Marshal(textKeys(value))
		must(t, err)
	}
	root, _ := offered.Parse(data).(object)
	return document{root}
}

// textKeys turns the keys that YAML reads as numbers into text.
func textKeys(value any) any {
	switch v := value.(type) {
	case map[any]any:
		o := object{}
		for key, member := range v {
			o[fmt.Sprint(key)] = member
		}
		return textKeys(o)
	case object:
		for key, member := range v {
			v[key] = textKeys(member)
		}
	case []any:
		for i, item := range v {
			v[i] = textKeys(item)
		}
	}
	return value
}

// at follows keys, and the references on the way. It returns nil where there is no object.
func (d document) at(value any, keys ...string) object {
	o, _ := value.(object)
	if ref, ok := o["$ref"].(string); ok {
		return d.at(d.root, append(strings.Split(ref, "/")[1:], keys...)...)
	} else if len(keys) == 0 {
		return o
	}
	return d.at(o[strings.ReplaceAll(keys[0], "~1", "/")], keys[1:]...)
}

func list(value any) []any { items, _ := value.([]any); return items }

func text(value any) string { s, _ := value.(string); return s }

// operation finds a call such as "GET /pets".
func (d document) operation(call string) object {
	method, path, _ := strings.Cut(call, " ")
	return d.at(d.root, "paths", path, strings.ToLower(method))
}

// parameter returns a call's parameter, or the schema of the member of its body at a dotted path.
func (d document) parameter(call, name string) object {
	_, path, _ := strings.Cut(call, " ")
	op := d.operation(call)
	for _, p := range slices.Concat(list(op["parameters"]), list(d.at(d.root, "paths", path)["parameters"])) {
		if p := d.at(p); p["name"] == name {
			return p
		}
	}
	content := d.at(op, "requestBody", "content")
	for _, media := range slices.Sorted(maps.Keys(content)) {
		if found := d.member(d.at(content, media, "schema"), offered.Steps(name)); found != nil {
			return found
		}
	}
	return nil
}

// member returns the schema at steps within a schema, in any of its parts or variants.
func (d document) member(schema object, steps []string) object {
	if len(steps) == 0 || schema == nil {
		return schema
	}
	inner := d.at(schema, "properties", steps[0])
	if steps[0] == "[*]" {
		inner = d.at(schema, "items")
	}
	found := d.member(inner, steps[1:])
	for _, part := range slices.Concat(list(schema["allOf"]), variants(schema)) {
		if found == nil {
			found = d.member(d.at(part), steps)
		}
	}
	return found
}

// variants returns the schemas of a union. Some Swagger documents, which have no unions, list them as the items of no array.
func variants(schema object) []any {
	if schema["type"] == nil && list(schema["items"]) != nil {
		return list(schema["items"])
	}
	return slices.Concat(list(schema["oneOf"]), list(schema["anyOf"]))
}

// success returns the lowest 2xx status of a call, with the schema and the first example of its JSON.
func (d document) success(call string) (status int, schema object, example any) {
	responses := d.at(d.operation(call), "responses")
	for _, code := range slices.Sorted(maps.Keys(responses)) {
		if status, _ = strconv.Atoi(code); status/100 != 2 {
			continue
		}
		response := d.at(responses, code)
		media := d.at(response, "content", "application/json")
		if media == nil { // as Swagger has it
			return status, d.at(response, "schema"), d.at(response, "examples")["application/json"]
		}
		if examples := d.at(media, "examples"); len(examples) > 0 {
			return status, d.at(media, "schema"), d.at(examples, slices.Min(slices.Collect(maps.Keys(examples))))["value"]
		}
		return status, d.at(media, "schema"), media["example"]
	}
	return 200, nil, nil
}
