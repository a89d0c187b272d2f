package navigate

import (
	"cmp"
	"maps"
	"slices"
)

// maxMoves is the most moves that are inferred for a call. The tree leaves one of them free, for a read.
const maxMoves = 8

// grow gives the calls at and below a place their parents, and returns those that have none there.
func (p *place) grow() []*call {
	var loose []*call
	for _, name := range slices.Sorted(maps.Keys(p.children)) {
		child := p.children[name]
		child.namespace = p.namespace && !child.hole && child.children[anyHole] == nil &&
			(prefixName.MatchString(name) || len(p.children) == 1 && len(child.calls) == 0)
		loose = append(loose, child.grow()...)
	}
	loose = append(loose, p.calls...)
	if p.namespace {
		return loose
	}
	head := p.read
	if head == nil {
		head = lead(loose, p.holes)
	}
	if head == nil {
		return loose
	}
	head.adopt(except(loose, head))
	return []*call{head}
}

func except(calls []*call, c *call) []*call {
	return slices.DeleteFunc(slices.Clone(calls), func(other *call) bool { return other == c })
}

// lead returns the read that best stands for some calls, among those with no more parameters in the path than holes.
func lead(calls []*call, holes int) *call {
	var best *call
	for _, c := range calls {
		if c.reads && len(c.holes) <= holes && (best == nil || byEase(c, best) < 0) {
			best = c
		}
	}
	return best
}

// byEase puts first the reads that are the likeliest to answer. A list does so even when it is empty.
func byEase(a, b *call) int {
	return cmp.Or(
		first(a.Deprecated == nil, b.Deprecated == nil), cmp.Compare(a.required(), b.required()),
		first(a.subject.rows != "", b.subject.rows != ""), first(a.Result != nil, b.Result != nil),
		cmp.Compare(a.place.depth, b.place.depth), cmp.Compare(b.size, a.size), cmp.Compare(a.ID, b.ID))
}

func (c *call) room() int { return maxMoves - 1 - len(c.kids) - len(c.Stated) }

// owns reports whether a call acts on c's own resource, or on one of its rows.
func (c *call) owns(kid *call) bool {
	return kid.place == c.place || kid.place.hole && kid.place.collection() == c.place.collection()
}

// adopt puts calls in the tree of c. Those that it has no room for go further down, with others of their tag.
func (c *call) adopt(calls []*call) {
	if len(calls) > c.room() {
		calls = c.gather(calls)
	}
	slices.SortFunc(calls, func(a, b *call) int {
		return cmp.Or(first(c.owns(a), c.owns(b)), cmp.Compare(b.size, a.size), first(a.reads, b.reads), cmp.Compare(a.ID, b.ID))
	})
	hosts := &hosts{holes: len(c.holes), byGroup: map[string][]*call{}}
	direct := min(len(calls), max(c.room(), 0))
	if direct == 0 && len(c.kids) == 0 { // its links fill it, yet the others need a way in
		direct = min(len(calls), 1)
	}
	if i := slices.IndexFunc(calls, hosts.suits); direct > 0 && i >= direct { // keep one that can take the rest
		calls[direct-1], calls[i] = calls[i], calls[direct-1]
	}
	for _, kid := range calls[:direct] {
		c.attach(kid, c)
	}
	if direct == len(calls) {
		return
	}
	hosts.add(c.kids...)
	rest := calls[direct:]
	slices.SortStableFunc(rest, func(a, b *call) int { return first(hosts.suits(a), hosts.suits(b)) })
	for _, kid := range rest {
		cmp.Or(hosts.take(kid.Group), c).attach(kid, c)
		hosts.add(kid)
	}
}

// gather puts the calls of each tag under one of them, and returns what is left at the top.
func (c *call) gather(calls []*call) []*call {
	var top []*call
	groups := map[string][]*call{}
	for _, kid := range calls {
		if c.owns(kid) {
			top = append(top, kid)
		} else {
			groups[kid.Group] = append(groups[kid.Group], kid)
		}
	}
	if len(groups) < 2 {
		return calls
	}
	spare := c.room() - len(top) - len(groups)
	for _, kid := range slices.SortedStableFunc(slices.Values(calls), func(a, b *call) int { return cmp.Compare(b.size, a.size) }) {
		if group := groups[kid.Group]; spare > 0 && len(group) > 1 && !c.owns(kid) { // the largest trees stay in sight
			groups[kid.Group], top, spare = except(group, kid), append(top, kid), spare-1
		}
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		group := groups[name]
		if head := lead(group, len(c.holes)); head != nil && head.required() <= 0 {
			head.adopt(except(group, head))
			group = []*call{head}
		}
		top = append(top, group...)
	}
	return top
}

// attach makes kid a child of c, which lies in the tree of top. Each call on the way that would not be
// expected to lead there notes the topic, so that the move to it can say so.
func (c *call) attach(kid, top *call) {
	kid.parent, c.kids = c, append(c.kids, kid)
	brought := append([]*place{kid.place}, kid.topics...)
	for up := c; ; up = up.parent {
		up.size += kid.size
		for _, p := range brought {
			topic := p.branchFrom(up.place)
			if topic != nil && len(up.topics) <= maxTopics && !slices.Contains(up.topics, topic) {
				up.topics = append(up.topics, topic)
			}
		}
		if up == top {
			return
		}
	}
}

// hosts are the calls that can take what their ancestor has no room for, the nearest first.
type hosts struct {
	holes              int
	byGroup            map[string][]*call
	easy, hard, writes []*call
}

func (h *hosts) suits(c *call) bool {
	return c.reads && len(c.holes) <= h.holes && c.required() <= 0 && c.Deprecated == nil && (c.Result != nil || c.Page != nil)
}

func (h *hosts) add(trees ...*call) {
	for queue := slices.Clone(trees); len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		switch queue = append(queue, c.kids...); {
		case h.suits(c):
			h.easy, h.byGroup[c.Group] = append(h.easy, c), append(h.byGroup[c.Group], c)
		case c.reads:
			h.hard = append(h.hard, c)
		case !c.Staged:
			h.writes = append(h.writes, c)
		}
	}
}

// take returns a host with room, of the group if there is one, or nil.
func (h *hosts) take(group string) *call {
	own := h.byGroup[group]
	defer func() { h.byGroup[group] = own }()
	for _, queue := range []*[]*call{&own, &h.easy, &h.hard, &h.writes} {
		for ; len(*queue) > 0; *queue = (*queue)[1:] {
			if c := (*queue)[0]; c.room() > 0 {
				return c
			}
		}
	}
	return nil
}
