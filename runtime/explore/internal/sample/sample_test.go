package sample

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

func TestValuesFitTheirSchemas(t *testing.T) {
	for source := range strings.Lines(`{"type":"integer","minimum":9007199254740993}
{"type":"integer","exclusiveMaximum":-3}
{"type":"number","exclusiveMinimum":0,"exclusiveMaximum":0.25}
{"type":"number","exclusiveMinimum":0,"maximum":0.25}
{"type":"number","minimum":0.125,"maximum":0.5}
{"type":"string","minLength":40}
{"type":"string","maxLength":2}
{"type":"string","pattern":"^[A-Z]{2,4}-\\d+(\\.x)?$"}
{"type":"string","pattern":"^[a-f]+$","minLength":12}
{"type":"string","format":"date-time"}
{"anyOf":[{"type":"null"},{"type":"string","enum":["a","b"]}]}
{"type":"array","minItems":3,"uniqueItems":true,"items":{"type":"integer"}}
{"type":"object","required":["a"],"properties":{"a":{"type":"boolean"}}}`) {
		tree, _ := jsontree.Parse(source, 10)
		doc, _ := jsonschema.UnmarshalJSON(strings.NewReader(source))
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat()
		if err := compiler.AddResource("urn:test", doc); err != nil {
			t.Fatal(err)
		}
		schema := compiler.MustCompile("urn:test")
		for variant := range 4 {
			made, ok := Value(&tree, variant)
			value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(made.Append(nil)))
			if err := schema.Validate(value); !ok || err != nil {
				t.Errorf("%s gave %s, %t: %v", source, made.Append(nil), ok, err)
			}
		}
	}
}

func TestHugeValuesAreNotMade(t *testing.T) {
	for _, source := range []string{
		`{"type":"string","minLength":1000000000}`,
		`{"type":"array","minItems":900,"items":{"type":"array","minItems":900}}`,
	} {
		tree, _ := jsontree.Parse(source, 10)
		if _, ok := Value(&tree, 0); ok {
			t.Errorf("%s gave a value", source)
		}
	}
}
