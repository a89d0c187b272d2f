package httpserver

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/waymark"
)

// manifest is the argument schemas of manifest.json, for the specs that have no tool.
type manifest struct {
	args map[string]*jsontree.Node // by spec id
	defs map[string]*jsontree.Node // by name
}

func readManifest(def *waymark.Definition) (*manifest, error) {
	const maxDepth = 1000 // far more than any schema nests
	data, err := fs.ReadFile(def.Documents, "manifest.json")
	if err != nil {
		return nil, err
	}
	file, err := jsontree.Parse(string(data), maxDepth)
	if err != nil {
		return nil, fmt.Errorf("manifest.json is damaged; generate it again: %w", err)
	}
	m := &manifest{args: map[string]*jsontree.Node{}, defs: map[string]*jsontree.Node{}}
	if specs := file.Get("specs"); specs != nil {
		for _, spec := range specs.Items {
			if id := spec.Get("id"); id != nil {
				m.args[id.Text] = spec.Get("args")
			}
		}
	}
	if defs := file.Get("$defs"); defs != nil {
		for i := range defs.Items {
			m.defs[defs.Items[i].Key] = &defs.Items[i]
		}
	}
	return m, nil
}

// inputSchema returns a spec's schema, and adds to used the definitions that it leads to.
func (m *manifest) inputSchema(specID string, used map[string]json.RawMessage) json.RawMessage {
	schema := m.args[specID]
	if schema == nil {
		return nil
	}
	m.collect(schema, used)
	return schema.Append(nil)
}

func (m *manifest) collect(schema *jsontree.Node, used map[string]json.RawMessage) {
	if name := strings.TrimPrefix(schema.Text, "#/$defs/"); schema.Key == "$ref" && used[name] == nil && m.defs[name] != nil {
		used[name] = m.defs[name].Append(nil)
		m.collect(m.defs[name], used)
	}
	for i := range schema.Items {
		m.collect(&schema.Items[i], used)
	}
}
