// Package graph is a surface's moves as a directed graph: a node per spec and
// an edge per declared, error or fallback move.
package graph

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// Graph holds every spec of a surface and every move between them.
type Graph struct {
	Nodes  []*Node // by id
	bySpec map[*model.Spec]*Node
}

// Node is a spec with its edges.
type Node struct {
	Spec *model.Spec
	Out  []*Edge // the moves of a success in their order, then those of each error
	In   []*Edge // by the id of the source

	index int // in Graph.Nodes
}

// Edge is one move that one spec offers.
type Edge struct {
	From, To *Node
	Move     *model.Move
	Error    *model.Error // the refusal that offers the move; nil for a success
	Fallback bool         // the move is the surface's, not the spec's own
}

// New builds the graph of s.
func New(s *model.Surface) *Graph {
	g := &Graph{Nodes: make([]*Node, len(s.Specs)), bySpec: make(map[*model.Spec]*Node, len(s.Specs))}
	for i, spec := range s.Specs {
		g.Nodes[i] = &Node{Spec: spec, index: i}
		g.bySpec[spec] = g.Nodes[i]
	}
	for _, n := range g.Nodes {
		g.connect(n, n.Spec.Moves, nil, n.Spec.Fallback)
		for _, e := range n.Spec.Errors {
			g.connect(n, e.Moves, e, e.Fallback)
		}
	}
	return g
}

func (g *Graph) connect(from *Node, moves []*model.Move, refusal *model.Error, fallback bool) {
	for _, m := range moves {
		e := &Edge{From: from, To: g.bySpec[m.To], Move: m, Error: refusal, Fallback: fallback}
		from.Out = append(from.Out, e)
		e.To.In = append(e.To.In, e)
	}
}

// Node returns the node of a spec.
func (g *Graph) Node(spec *model.Spec) *Node { return g.bySpec[spec] }

// Navigable reports whether the graph rules apply to the spec. They do not to
// one that is planned or has routes only: no agent gets an answer from it.
func (n *Node) Navigable() bool { return !n.Spec.Planned && n.Spec.Expose != model.ExposeHTTP }

// IsWay reports whether the edge takes an agent from one spec to another.
func (e *Edge) IsWay() bool { return e.From != e.To && e.From.Navigable() && e.To.Navigable() }

// WaysIn returns the edges that bring an agent here from another spec.
func (n *Node) WaysIn() []*Edge { return ways(n.In) }

// WaysOut returns the edges that take an agent from here to another spec.
func (n *Node) WaysOut() []*Edge { return ways(n.Out) }

func ways(edges []*Edge) []*Edge {
	return slices.DeleteFunc(slices.Clone(edges), func(e *Edge) bool { return !e.IsWay() })
}

// Isolated returns the specs that are no entry and have no way in, by id.
func (g *Graph) Isolated() []*Node {
	var nodes []*Node
	for _, n := range g.Nodes {
		if n.Navigable() && !n.Spec.Entry && !slices.ContainsFunc(n.In, (*Edge).IsWay) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// HubDegree is the least In plus Out that makes a spec a hub.
const HubDegree = 4

// Hub is a spec that many ways pass through.
type Hub struct {
	Node    *Node
	In, Out int // how many other specs lead to it, and it leads to
}

// Hubs returns the hubs, the busiest first.
func (g *Graph) Hubs() []Hub {
	var hubs []Hub
	for _, n := range g.Nodes {
		from, to := map[*Node]bool{}, map[*Node]bool{}
		for _, e := range n.WaysIn() {
			from[e.From] = true
		}
		for _, e := range n.WaysOut() {
			to[e.To] = true
		}
		if len(from)+len(to) >= HubDegree {
			hubs = append(hubs, Hub{Node: n, In: len(from), Out: len(to)})
		}
	}
	slices.SortStableFunc(hubs, func(a, b Hub) int { return cmp.Compare(b.In+b.Out, a.In+a.Out) })
	return hubs
}
