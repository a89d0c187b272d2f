package graph

import "slices"

// Entries returns the specs at which an agent may start, by id.
func (g *Graph) Entries() []*Node {
	var nodes []*Node
	for _, n := range g.Nodes {
		if n.Spec.Entry && n.Navigable() {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// Reach holds a shortest way from an entry to each spec that has one. Among
// equally short ways it takes the one whose last step starts at the lowest id,
// so the order of moves does not matter. Where only uses lead to a spec, it
// takes the one that comes earliest in its answer, from the best source of the key.
type Reach struct {
	Nodes []*Node // nearest first
	calls []int32
	via   []*Edge
}

// Reach walks from the entries, for a caller who may call everything.
func (g *Graph) Reach() *Reach { return g.walk(func(*Node) bool { return true }) }

// ReachWith walks from the entries, for a caller with the given sorted grants.
func (g *Graph) ReachWith(grants []string) *Reach {
	return g.walk(func(n *Node) bool { return n.OpenTo(grants) })
}

// OpenTo reports whether a caller with the given sorted grants may call the spec.
func (n *Node) OpenTo(grants []string) bool {
	_, held := slices.BinarySearch(grants, n.Spec.Scope)
	return held || n.Spec.Scope == ""
}

func (g *Graph) walk(open func(*Node) bool) *Reach {
	r := &Reach{calls: make([]int32, len(g.Nodes)), via: make([]*Edge, len(g.Nodes))}
	for _, n := range g.Entries() {
		if open(n) {
			r.Nodes, r.calls[n.index] = append(r.Nodes, n), 1
		}
	}
	uses := spread{}
	for done := 0; done < len(r.Nodes); {
		level := r.Nodes[done:] // the specs that are equally far from the entries
		done = len(r.Nodes)
		var offers []*offer
		for _, from := range level {
			for _, e := range slices.Concat(from.Out, from.toGuarded) {
				r.step(e, open)
			}
			offers = append(offers, from.offers...)
		}
		slices.SortStableFunc(offers, (*offer).compare)
		for _, o := range offers {
			for e := range uses.along(o) {
				if !r.Has(e.To) {
					r.step(e, open)
				}
			}
		}
	}
	return r
}

// step takes an edge from a spec that is reached, if it leads somewhere new or is the better of two last steps.
func (r *Reach) step(e *Edge, open func(*Node) bool) {
	switch to, calls := e.To.index, r.calls[e.From.index]+1; {
	case !e.IsWay():
	case r.calls[to] == 0 && open(e.To):
		r.Nodes, r.calls[to], r.via[to] = append(r.Nodes, e.To), calls, e
	case r.calls[to] == calls && e.From.index < r.via[to].From.index:
		r.via[to] = e
	}
}

// Has reports whether some way leads to n.
func (r *Reach) Has(n *Node) bool { return r.calls[n.index] > 0 }

// Calls returns how many specs lie on the way to n, with both its ends.
func (r *Reach) Calls(n *Node) int { return int(r.calls[n.index]) }

// Via returns the last step of the way to n, or nil when there is none.
func (r *Reach) Via(n *Node) *Edge { return r.via[n.index] }

// Way returns the specs from an entry to n, which must be reached.
func (r *Reach) Way(n *Node) []*Node {
	way := []*Node{n}
	for e := r.Via(n); e != nil; e = r.Via(e.From) {
		way = append(way, e.From)
	}
	slices.Reverse(way)
	return way
}
