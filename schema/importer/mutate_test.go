package importer

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

var oddScalars = []string{
	"", " ", "null", "true", "-1", "0", "1e999", "0.5", "9223372036854775808", "string", "array", "object", "integer", "#", "#/paths", "$ref", "allOf", "oneOf",
	"items", "required", "enum", "path", "header", "body", "cursor", "limit", "lang", "a\nb", "\x00", `\(x)`, "{", "/{a}{b}", "/a b?c={d}", "中文", "_", "<<",
}

// mutate replaces a few keys and values of a document with odd ones, or with others of its own.
func mutate(t *testing.T, document []byte, random *rand.Rand) string {
	var root yaml.Node
	if yaml.Unmarshal(document, &root) != nil {
		t.Skip("only a JSON parser reads it")
	}
	var slots []**yaml.Node
	var walk func(*yaml.Node)
	walk = func(n *yaml.Node) {
		for i := range n.Content {
			slots = append(slots, &n.Content[i])
			walk(n.Content[i])
		}
	}
	walk(root.Content[0])
	var clone func(yaml.Node) *yaml.Node
	clone = func(n yaml.Node) *yaml.Node {
		n.Content = slices.Clone(n.Content)
		for i, child := range n.Content {
			n.Content[i] = clone(*child)
		}
		return &n
	}
	for range 1 + random.IntN(6) {
		with := &yaml.Node{Kind: yaml.ScalarNode, Value: oddScalars[random.IntN(len(oddScalars))]}
		if random.IntN(2) == 0 {
			with = clone(**slots[random.IntN(len(slots))])
		}
		*slots[random.IntN(len(slots))] = with
	}
	text, err := yaml.Marshal(&root)
	if err != nil {
		t.Skip(err)
	}
	return string(text)
}

// Whatever a document holds, an import refuses it in one line, or skips only what it can give its own reason for.
func FuzzMutatedDocuments(f *testing.F) {
	all := examples(f)
	for seed := range uint64(96) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		files := slices.Clone(all[seed%uint64(len(all))].files)
		text := mutate(t, files[0].Data, rand.New(rand.NewPCG(seed, 0)))
		files[0].Data = []byte(text)
		r, err := Import(t.Context(), Options{File: save(t, files...), Name: "t"})
		if err != nil && (strings.Contains(err.Error(), "does not load") || strings.Contains(err.Error(), "\n")) {
			t.Fatalf("%v\n%s", err, text)
		}
		if r == nil {
			return
		}
		for _, d := range r.Skipped {
			if strings.Contains(d.Message, "does not load") {
				t.Fatalf("%v\n%s", d, text)
			}
		}
		if err == nil && len(r.Loaded.Specs) != r.Operations {
			t.Errorf("%d specs for %d operations\n%s", len(r.Loaded.Specs), r.Operations, text)
		}
	})
}
