package probe

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

func TestTheArgumentsOfEachRow(t *testing.T) {
	parse := func(text string) *jsontree.Node {
		n, err := jsontree.Parse(text, answerDepth)
		if err != nil {
			t.Fatal(err)
		}
		return &n
	}
	input := Input{Defs: parse(`{"N": {"type": "integer"}, "Nest": {"type": "array", "items": {"$ref": "#/$defs/Nest"}}}`), Schema: parse(`{"properties": {
		"n": {"anyOf": [{"$ref": "#/$defs/N"}, {"type": "null"}]}, "s": {"type": ["string", "null"]}, "a.b": {}, "nest": {"$ref": "#/$defs/Nest"},
		"list": {"type": "array", "items": {"type": "string"}}, "filter": {"properties": {"s": {"type": "string"}}},
		"lines": {"type": "array", "items": {"properties": {"n": {"type": "integer"}}}}}}`)}
	const result = `{"odd. name": "x", "empty": "", "items": [
		{"id": null, "shop": "a"}, {"id": 9007199254740993, "shop": "b", "lines": [{"n": "1"}, {"n": "02"}]}, {"id": 3, "lines": [{"n": "4"}]}]}`
	for bind, want := range map[string]string{
		`"s": "result.items[*].id"`:                                    `{"s":"9007199254740993"} {"s":"3"}`,
		`"s": "result.items[*].shop", "n": "result.items[*].id"`:       `{"s":"b","n":9007199254740993}`,
		`"s": "result.items[*].id", "n": "result.items[*].lines[*].n"`: `{"s":"9007199254740993","n":1} {"s":"9007199254740993","n":"02"} {"s":"3","n":4}`,
		`"list": "result.items[2].id", "filter.s": "args.id"`:          `{"list":["3"],"filter":{"s":"7"}}`,
		`"lines[*].n": "args.id", "lines[*].of": "args.held"`:          `{"lines":[{"n":7,"of":8}]}`,
		`"a.b": "result[\"odd. name\"]", "nest": "args.id"`:            `{"a.b":"x","nest":[7]}`,
		`"n": "args.usual"`:                             `{"n":5}`,
		`"s": "result.empty"`:                           ``,
		`"s": "result.items"`:                           ``,
		`"s": "result.items[9].id"`:                     ``,
		`"s": "result.items[*].id", "n": "args.absent"`: ``,
		`"s": "result..id"`:                             ``,
	} {
		answer := Answer{JSON: *parse(`{"working_set": {"id": 1, "held": 8}, "result": ` + result + `, "uses": [{"bind": {` + bind + `}}]}`)}
		use := answer.Uses(parse(`{"id": 7}`), parse(`{"properties": {"id": {"default": 2}, "usual": {"default": 5}}}`))[0]
		var got []string
		for _, row := range use.Rows() {
			got = append(got, string(input.Args(use, row).Append(nil)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\ngot  %s\nwant %s", bind, got, want)
		}
	}
}
