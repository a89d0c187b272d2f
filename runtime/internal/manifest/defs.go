package manifest

import (
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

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
