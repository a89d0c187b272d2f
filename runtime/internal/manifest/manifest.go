// Package manifest reads the manifest.json that a surface embeds, for the parts
// of the runtime that describe specs rather than call them.
package manifest

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Manifest holds the JSON of each spec and each named type.
type Manifest struct {
	specs map[string]*jsontree.Node // by id
	defs  map[string]*jsontree.Node // by name
}

// Read parses the manifest among a surface's documents.
func Read(documents fs.FS) (*Manifest, error) {
	const maxDepth = 1000 // far more than any schema nests
	data, err := fs.ReadFile(documents, "manifest.json")
	if err != nil {
		return nil, err
	}
	file, err := jsontree.Parse(string(data), maxDepth)
	if err != nil {
		return nil, fmt.Errorf("manifest.json is damaged; generate it again: %w", err)
	}
	m := &Manifest{specs: map[string]*jsontree.Node{}, defs: map[string]*jsontree.Node{}}
	if specs := file.Get("specs"); specs != nil {
		for i := range specs.Items {
			if id := specs.Items[i].Get("id"); id != nil {
				m.specs[id.Text] = &specs.Items[i]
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

// Spec returns all that the manifest says of a spec, or nil. It must not be changed.
func (m *Manifest) Spec(id string) *jsontree.Node { return m.specs[id] }

// Def returns the schema of a named type, or nil. It must not be changed.
func (m *Manifest) Def(name string) *jsontree.Node { return m.defs[name] }

// Defs returns the named types that some schemas lead to, as members keyed by
// name: those of the first schema first, and the nearest first.
func (m *Manifest) Defs(schemas ...*jsontree.Node) []*jsontree.Node {
	var found []*jsontree.Node
	seen := map[string]bool{}
	var scan func(*jsontree.Node)
	scan = func(n *jsontree.Node) {
		if name := strings.TrimPrefix(n.Text, "#/$defs/"); n.Key == "$ref" && !seen[name] && m.defs[name] != nil {
			seen[name], found = true, append(found, m.defs[name])
		}
		for i := range n.Items {
			scan(&n.Items[i])
		}
	}
	next := 0
	for _, schema := range schemas {
		if schema != nil {
			scan(schema)
		}
		for ; next < len(found); next++ {
			scan(found[next])
		}
	}
	return found
}
