package mapview

import (
	"slices"

	"github.com/waymark/waymark/schema/graph"
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// drawnWhole is the most specs that the page draws all at once (MOST_SHAPES in page/moves.js).
const drawnWhole = 60

// useEdges returns, by their source, the edges of uses that the page gets as moves. A small surface has
// all that no move repeats. A large one has those on a shortest way for some scope, and one into each spec that is not reached.
func useEdges(s *model.Surface, g *graph.Graph) map[*graph.Node][]*graph.Edge {
	if len(s.Entities) == 0 {
		return nil
	}
	edges, has := map[*graph.Node][]*graph.Edge{}, map[[2]*graph.Node]bool{}
	add := func(e *graph.Edge) {
		if e != nil && e.Use != nil && !has[[2]*graph.Node{e.From, e.To}] && !slices.ContainsFunc(e.From.Out, func(move *graph.Edge) bool { return move.To == e.To }) {
			has[[2]*graph.Node{e.From, e.To}], edges[e.From] = true, append(edges[e.From], e)
		}
	}
	reaches := []*graph.Reach{g.Reach(), g.ReachWith(nil)}
	for _, scope := range s.Scopes {
		reaches = append(reaches, g.ReachWith(scope.Grants))
	}
	for _, n := range g.Nodes {
		for _, reach := range reaches {
			add(reach.Via(n))
		}
		if !reaches[0].Has(n) {
			add(n.WayIn())
		}
		if len(g.Nodes) <= drawnWhole {
			for e := range n.UsesIn() {
				add(e)
			}
		}
	}
	return edges
}

func move(s *model.Surface, e *graph.Edge) doc.Object {
	o := doc.Of("to", doc.String(e.To.Spec.ID))
	if e.Use != nil { // the member's name and the entity's are the same in every language
		return o.With("when", doc.Strings(slices.Repeat([]string{"uses: " + e.Use.Entity.Name}, len(s.Languages))))
	}
	o.AddSome("when", doc.Strings(e.Move.When))
	if e.Error != nil {
		o.Add("error", doc.String(e.Error.Code))
	}
	o.AddSome("fallback", doc.Bool(e.Fallback))
	return o
}
