package source

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"go.yaml.in/yaml/v3"
)

// FuzzJSON holds the reader to what encoding/json reads.
func FuzzJSON(f *testing.F) {
	f.Add([]byte("{\n\t\"a\": [1e400, true, null, \"\\ud83d\\ude00\"], \"工\": {}, \"工\": []}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if !json.Valid(data) {
			return
		}
		var want any
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if n, err := parseJSON(data); err != nil || !reflect.DeepEqual(goValue(n), want) {
			t.Fatalf("it does not read as %v: %v", want, err)
		}
	})
}

func goValue(n *yaml.Node) any {
	switch n.Kind {
	case yaml.MappingNode:
		object := map[string]any{}
		for i := 0; i < len(n.Content); i += 2 {
			object[n.Content[i].Value] = goValue(n.Content[i+1])
		}
		return object
	case yaml.SequenceNode:
		list := []any{}
		for _, item := range n.Content {
			list = append(list, goValue(item))
		}
		return list
	}
	return map[string]any{"!!str": n.Value, "!!float": json.Number(n.Value), "!!bool": n.Value == "true"}[n.Tag]
}
