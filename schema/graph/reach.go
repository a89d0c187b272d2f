package graph

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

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
// so the order of moves does not matter.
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
	for i := 0; i < len(r.Nodes); i++ {
		from := r.Nodes[i]
		calls := r.calls[from.index] + 1
		for _, e := range from.Out {
			switch to := e.To.index; {
			case !e.IsWay():
			case r.calls[to] == 0 && open(e.To):
				r.Nodes, r.calls[to], r.via[to] = append(r.Nodes, e.To), calls, e
			case r.calls[to] == calls && from.index < r.via[to].From.index:
				r.via[to] = e
			}
		}
	}
	return r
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

// Bypass is a shortest way from an entry that passes none of the reads in the
// after of its last spec.
type Bypass struct {
	Way  []*Node
	Last *Edge // nil when the spec is itself an entry
}

// Bypasses returns one bypass for each spec that has any, by id.
func (g *Graph) Bypasses() []Bypass {
	sets := map[string][]*Node{}
	for _, n := range g.Nodes {
		if n.Navigable() && len(n.Spec.After) > 0 {
			key := ""
			for _, read := range n.Spec.After {
				key += read.ID + " "
			}
			sets[key] = append(sets[key], n)
		}
	}
	s := search{sources: make([][]int32, len(g.Nodes)), marks: make([]mark, len(g.Nodes)), graph: g}
	for i, n := range g.Nodes {
		s.marks[i].entry = n.Spec.Entry
		for _, e := range n.WaysIn() {
			s.sources[i] = append(s.sources[i], int32(e.From.index))
		}
	}
	var found []Bypass
	for _, nodes := range sets {
		s.avoid(nodes[0].Spec.After)
		for _, n := range nodes {
			if way := s.back(n); way != nil {
				found = append(found, Bypass{Way: way, Last: lastStep(way)})
			}
		}
	}
	slices.SortFunc(found, func(a, b Bypass) int { return a.Way[len(a.Way)-1].index - b.Way[len(b.Way)-1].index })
	return found
}

func lastStep(way []*Node) *Edge {
	if len(way) < 2 {
		return nil
	}
	in := way[len(way)-1].In
	return in[slices.IndexFunc(in, func(e *Edge) bool { return e.From == way[len(way)-2] })]
}

// search walks backwards, so it sees only what lies between a spec and its
// reads. What it proves guarded holds for every spec with the same reads.
type search struct {
	graph    *Graph
	sources  [][]int32
	marks    []mark
	queue    []int32
	set, run int32
}

type mark struct {
	guarded int32 // the set of reads that every way onward from here has passed
	seen    int32 // the run that came here
	next    int32 // towards the spec of that run
	entry   bool
}

func (s *search) avoid(reads []*model.Spec) {
	s.set++
	for _, read := range reads {
		s.marks[s.graph.Node(read).index].guarded = s.set
	}
}

func (s *search) back(to *Node) []*Node {
	s.run++
	s.queue = append(s.queue[:0], int32(to.index))
	s.marks[to.index].seen, s.marks[to.index].next = s.run, -1
	for i := 0; i < len(s.queue); i++ {
		at := s.queue[i]
		if s.marks[at].entry {
			var way []*Node
			for ; at >= 0; at = s.marks[at].next {
				way = append(way, s.graph.Nodes[at])
			}
			return way
		}
		for _, from := range s.sources[at] {
			if m := &s.marks[from]; m.seen != s.run && m.guarded != s.set {
				m.seen, m.next = s.run, at
				s.queue = append(s.queue, from)
			}
		}
	}
	for _, at := range s.queue {
		s.marks[at].guarded = s.set
	}
	return nil
}
