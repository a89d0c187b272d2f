package manual

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	md "github.com/waymark/waymark/generators/internal/markdown"
	"github.com/waymark/waymark/schema/graph"
	"github.com/waymark/waymark/schema/model"
)

// Mermaid draws at most 500 edges and 50,000 characters. Our bounds are lower,
// since nobody can read a diagram of that size.
const (
	maxStatements = 200
	maxBytes      = 40_000
	maxLabel      = 80
)

// vertex is a node of a diagram: its id and the statement that declares it.
type vertex struct{ id, declaration string }

// figure is a vertex alone, or an arrow between two.
type figure struct {
	from, to vertex
	arrow    string
	caption  string // of the arrow, in a state diagram
}

func (w *writer) diagrams() {
	var all []figure
	groups, uses := map[string][]figure{}, w.useFigures()
	for _, n := range w.graph.Nodes {
		if n.Navigable() {
			figures := append(specFigures(n), uses[n]...)
			all = append(all, figures...)
			groups[n.Spec.Group] = append(groups[n.Spec.Group], figures...)
		}
	}
	if len(all) == 0 {
		return
	}
	w.blockf("## Graph")
	w.paragraph("Entry points are rounded and destructive specs are hexagons. A dotted arrow is an error or fallback move.")
	if len(uses) > 0 {
		w.paragraph("A cylinder is an entity, and thick arrows stand for `uses`. Only the main ones are drawn; each entity's section has all that take it.")
	}
	if whole := layOut(all); len(whole) == 1 || len(groups) == 1 {
		w.draw(whole)
		return
	}
	w.blockf("### Between groups")
	w.draw(layOut(w.groupFigures()))
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		w.blockf("### Group: %s", md.Text(groupName(group)))
		w.draw(layOut(groups[group]))
	}
}

func groupName(group string) string { return cmp.Or(group, "(none)") }

// specFigures draws a spec and one arrow to each spec that it leads to.
func specFigures(n *graph.Node) []figure {
	from := specVertex(n.Spec)
	figures := []figure{{from: from}}
	drawn := map[*graph.Node]bool{}
	for _, e := range n.MovesOut() { // a success's moves come first, so a solid arrow wins
		if drawn[e.To] {
			continue
		}
		drawn[e.To] = true
		arrow := "-->"
		if e.Fallback || e.Error != nil {
			arrow = "-.->"
		}
		figures = append(figures, figure{from: from, to: specVertex(e.To.Spec), arrow: arrow})
	}
	return figures
}

func (w *writer) groupFigures() []figure {
	leads := map[string]map[string]bool{}
	for _, n := range w.graph.Nodes {
		if n.Navigable() && leads[n.Spec.Group] == nil {
			leads[n.Spec.Group] = map[string]bool{}
		}
		for _, e := range n.MovesOut() {
			leads[n.Spec.Group][e.To.Spec.Group] = true
		}
	}
	for _, n := range w.reach.Nodes { // of the uses, only those on a shortest way
		if e := w.reach.Via(n); e != nil {
			leads[e.From.Spec.Group][n.Spec.Group] = true
		}
	}
	var figures []figure
	for _, from := range slices.Sorted(maps.Keys(leads)) {
		figures = append(figures, figure{from: groupVertex(from)})
		for _, to := range slices.Sorted(maps.Keys(leads[from])) {
			if to != from {
				figures = append(figures, figure{from: groupVertex(from), to: groupVertex(to), arrow: "-->"})
			}
		}
	}
	return figures
}

func specVertex(spec *model.Spec) vertex {
	shape := `%s["%s"]`
	if spec.Entry {
		shape = `%s(["%s"])`
	} else if spec.Destructive {
		shape = `%s{{"%s"}}`
	}
	id := identifier("s_", spec.ID)
	return vertex{id, fmt.Sprintf(shape, id, label(spec.ID))}
}

func groupVertex(group string) vertex {
	id := identifier("g_", group)
	return vertex{id, fmt.Sprintf(`%s["%s"]`, id, label(groupName(group)))}
}

// identifier depends on the name alone, so that one more spec renames no other.
// The prefix keeps it from being a keyword such as end.
func identifier(prefix, name string) string {
	b := []byte(prefix)
	for _, r := range name {
		if r == '_' || 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			b = append(b, byte(r))
		} else {
			b = fmt.Appendf(b, "X%xX", r)
		}
	}
	return string(b)
}

// label writes as an entity whatever Mermaid could read as syntax, Markdown or HTML.
func label(text string) string {
	runes := []rune(text)
	if len(runes) > maxLabel {
		runes = append(runes[:maxLabel], '…')
	}
	word := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var b strings.Builder
	for i, r := range runes {
		// Mermaid reads any line that holds such as "direction LR" as that statement.
		if word(i) || strings.ContainsRune("_- ", r) && word(i-1) && word(i+1) && !strings.HasSuffix(strings.ToLower(b.String()), "direction") {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}

// layOut returns the statements of as many diagrams as the bounds call for.
func layOut(figures []figure) [][]string {
	var diagrams [][]string
	var statements []string
	size, declared := 0, map[string]bool{}
	add := func(statement string) {
		statements = append(statements, statement)
		size += len(statement)
	}
	for _, f := range figures {
		if len(statements) >= maxStatements || size >= maxBytes {
			diagrams = append(diagrams, statements)
			statements, size = nil, 0
			clear(declared)
		}
		for _, v := range []vertex{f.from, f.to} {
			if v.declaration != "" && !declared[v.id] {
				declared[v.id] = true
				add(v.declaration)
			}
		}
		if f.caption != "" {
			add(f.from.id + " " + f.arrow + " " + f.to.id + " : " + f.caption)
		} else if f.arrow != "" {
			add(f.from.id + " " + f.arrow + " " + f.to.id)
		}
	}
	if len(statements) > 0 {
		diagrams = append(diagrams, statements)
	}
	return diagrams
}

func (w *writer) draw(diagrams [][]string) {
	for _, statements := range diagrams {
		w.blockf("```mermaid\nflowchart LR\n  %s\n```", strings.Join(statements, "\n  "))
	}
}
