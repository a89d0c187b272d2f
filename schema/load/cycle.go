package load

import (
	"slices"
	"strconv"

	"cuelang.org/go/cue/ast"
	cueerrors "cuelang.org/go/cue/errors"

	"github.com/waymark/waymark/schema/diag"
)

// cycles collects CUE's structural cycles. CUE gives each a path but no place,
// and repeats it for every value that leads into it.
type cycles struct {
	top    map[string][]*ast.Field // the package's own fields
	fields []*ast.Field            // those that close a cycle
}

// note keeps err if it is a cycle whose path can be followed through the source.
func (c *cycles) note(err cueerrors.Error) bool {
	if format, _ := err.Msg(); format != "structural cycle" {
		return false
	}
	var last *ast.Field
	within := c.top
	for _, label := range err.Path() {
		if name, err := strconv.Unquote(label); err == nil {
			label = name
		}
		found := within[label]
		if len(found) == 0 {
			break
		}
		last, within = found[0], map[string][]*ast.Field{}
		seen := map[string]bool{}
		for _, f := range found {
			c.collect(f.Value, within, seen)
		}
	}
	if last != nil && !slices.Contains(c.fields, last) {
		c.fields = append(c.fields, last)
	}
	return last != nil
}

// collect is [collectFields] that also follows the names of top-level fields.
func (c *cycles) collect(syntax ast.Node, into map[string][]*ast.Field, seen map[string]bool) {
	collectFields(syntax, into)
	ast.Walk(syntax, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && !seen[id.Name] {
			seen[id.Name] = true
			for _, f := range c.top[id.Name] {
				c.collect(f.Value, into, seen)
			}
		}
		_, isField := n.(*ast.Field)
		return !isField
	}, nil)
}

// reportCycles reports each cycle at its field, unless the type reader already has.
func (l *loader) reportCycles() {
	reported := map[diag.Pos]bool{}
	for _, d := range l.diags {
		reported[d.Pos] = d.Rule == "invalid-type" || reported[d.Pos]
	}
	for _, f := range l.cycles.fields {
		if pos := l.position(f.Pos(), diag.Pos{}); !reported[pos] {
			name, _, _ := ast.LabelName(f.Label)
			l.diags.Errorf(pos, ruleCUE, "%s would hold itself without end; a recursive type must pass through a list, a map, or an optional or nullable field", name)
		}
	}
}
