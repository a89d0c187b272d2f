package graph

import (
	"cmp"
	"iter"
	"slices"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/model"
)

// junction stands for the edges of the uses that list one group of calls. A thousand specs
// that yield a key and a thousand that take it meet in one junction, and not in a million edges.
type junction struct {
	offers []*offer // the best first
	calls  []*Node  // without those that have after, whose few edges are kept one by one
}

// offer is one use of one spec.
type offer struct {
	from      *Node
	use       *entity.Use
	junctions []*junction
	place     int // the use's among those of its spec; 0 for all that are of what the answer is about
	rank      int // the spec's place among the sources of the use's key
}

// compare puts first the offer that an agent is likelier to take: one that leads its answer's uses, from a good source of the key.
func (o *offer) compare(other *offer) int {
	return cmp.Or(cmp.Compare(o.place, other.place), cmp.Compare(o.rank, other.rank), cmp.Compare(o.from.index, other.from.index))
}

// leadsTo reports whether the offer is a way to n, which must be in one of its groups.
func (o *offer) leadsTo(n *Node) bool { return o.from != n && !slices.Contains(o.use.Except, n.Spec) }

func (o *offer) edge(to *Node) *Edge { return &Edge{From: o.from, To: to, Use: o.use} }

// connectUses gives each node its uses, and joins them to the calls that they list.
func (g *Graph) connectUses() {
	junctions, ranks := map[*entity.Group]*junction{}, sourceRanks{}
	for _, n := range g.Nodes {
		n.Uses = g.Entities.Uses(n.Spec)
		for i, use := range n.Uses {
			o := &offer{from: n, use: use, place: i, rank: ranks.of(g, n.Spec, use.Bindings[0][0].From)}
			if use.Principal {
				o.place = 0
			}
			for _, group := range use.Groups {
				if junctions[group] == nil {
					junctions[group] = g.newJunction(group)
				}
				j := junctions[group]
				j.offers, o.junctions = append(j.offers, o), append(o.junctions, j)
			}
			n.offers = append(n.offers, o)
		}
	}
	for _, j := range junctions {
		slices.SortStableFunc(j.offers, (*offer).compare)
	}
	for _, n := range g.Nodes {
		for _, read := range n.Spec.After {
			connectRead(g.Node(read), n)
		}
	}
}

func (g *Graph) newJunction(group *entity.Group) *junction {
	j := &junction{}
	for _, call := range group.Calls {
		n := g.Node(call)
		n.junctions = append(n.junctions, j)
		if len(call.After) == 0 {
			j.calls = append(j.calls, n)
		}
	}
	return j
}

// connectRead adds the edge from a read to a spec that has it in after, if one of the read's uses lists that spec.
func connectRead(read, to *Node) {
	for _, o := range read.offers {
		if o.leadsTo(to) && slices.ContainsFunc(o.junctions, func(j *junction) bool { return slices.Contains(to.junctions, j) }) {
			e := o.edge(to)
			read.toGuarded, to.fromReads = append(read.toGuarded, e), append(to.fromReads, e)
			return
		}
	}
}

// sourceRanks holds, for each key that was asked for, the place of each spec among its sources.
type sourceRanks map[model.Key]map[*model.Spec]int

// of ranks a spec by the key at one of its places. After every source comes a spec
// that repeats in its result a key which it was given, and then one that only takes it.
func (r sourceRanks) of(g *Graph, spec *model.Spec, p *model.Place) int {
	key := p.Key
	if r[key] == nil {
		r[key] = map[*model.Spec]int{}
		for i, source := range g.Entities.Sources(key) {
			r[key][source.Spec] = i
		}
	}
	if rank, ok := r[key][spec]; ok {
		return rank
	}
	if p.Path.Root == model.RootResult {
		return len(g.Nodes)
	}
	return len(g.Nodes) + 1
}

// WayIn returns one edge that brings an agent here from another spec, a move if there is one. It is nil if there is none.
func (n *Node) WayIn() *Edge {
	if i := slices.IndexFunc(n.In, (*Edge).IsWay); i >= 0 {
		return n.In[i]
	}
	for e := range n.UsesIn() {
		return e
	}
	return nil
}

// UsesIn yields the edges of the uses that list a spec, the best of each group first.
// There may be thousands, and several from one spec.
func (n *Node) UsesIn() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for _, e := range n.fromReads {
			if !yield(e) {
				return
			}
		}
		for _, j := range n.openJunctions() {
			for _, o := range j.offers {
				if o.leadsTo(n) && !yield(o.edge(n)) {
					return
				}
			}
		}
	}
}

// openJunctions returns the junctions in which any spec's use leads here.
func (n *Node) openJunctions() []*junction {
	if len(n.Spec.After) > 0 {
		return nil
	}
	return n.junctions
}

// spread follows the edges of uses during one walk. It holds the calls of each junction
// to which it has given no edge yet, so that the walk passes over a junction's calls only once.
type spread map[*junction][]*Node

// along yields the edges of an offer, less some of those to calls that the walk has already met.
func (s spread) along(o *offer) iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for _, j := range o.junctions {
			calls, met := s[j]
			if !met {
				calls = j.calls
			}
			var left []*Node
			for _, to := range calls {
				if !o.leadsTo(to) {
					left = append(left, to)
				} else if !yield(o.edge(to)) {
					return
				}
			}
			s[j] = left
		}
	}
}
