package graph

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// Bypass is a shortest way from an entry that passes none of the reads in the
// after of its last spec.
type Bypass struct {
	Way  []*Node
	Last *Edge // a move, since only its reads list the spec in a use; nil when it is itself an entry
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
		for _, e := range slices.Concat(n.MovesIn(), n.fromReads) {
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
	offers   map[*junction][]*offer // of each junction that this run has met, those that it has yet to follow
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
	s.offers = map[*junction][]*offer{}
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
			s.visit(from, at)
		}
		s.visitOffers(s.graph.Nodes[at])
	}
	for _, at := range s.queue {
		s.marks[at].guarded = s.set
	}
	return nil
}

func (s *search) visit(from, next int32) {
	if m := &s.marks[from]; m.seen != s.run && m.guarded != s.set {
		m.seen, m.next = s.run, next
		s.queue = append(s.queue, from)
	}
}

// visitOffers visits the specs whose uses list n.
func (s *search) visitOffers(n *Node) {
	for _, j := range n.openJunctions() {
		offers, met := s.offers[j]
		if !met {
			offers = j.offers
		}
		var left []*offer
		for _, o := range offers {
			if o.leadsTo(n) {
				s.visit(int32(o.from.index), int32(n.index))
			} else {
				left = append(left, o)
			}
		}
		s.offers[j] = left
	}
}
