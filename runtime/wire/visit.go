package wire

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
)

// open makes a container eager, one level deep, with copies of its contents in room.
func open(n *jsontree.Node, room []jsontree.Node) {
	for _, item := range n.All() {
		room = append(room, item)
	}
	*n = jsontree.Node{Kind: n.Kind, Key: n.Key, Taken: n.Taken, Items: room}
}

// arena lends nodes for the parts of the value that are being read. They are
// given back in the reverse order, so a long list is read in the room of one item.
type arena struct{ chunk []jsontree.Node }

// lend returns an empty slice with room for count nodes.
func (a *arena) lend(count int) []jsontree.Node {
	const maxAhead = 4096
	used := len(a.chunk)
	if used+count > cap(a.chunk) {
		a.chunk, used = make([]jsontree.Node, 0, count+min(2*cap(a.chunk), maxAhead)), 0
	}
	a.chunk = a.chunk[:used+count]
	return a.chunk[used : used : used+count]
}

// arenaMark is how far an arena had been lent at some time. It holds no slice, so that an [Object] can be compared.
type arenaMark struct {
	chunk *jsontree.Node // the first node of the chunk; nil before there is one
	used  int
}

func (a *arena) mark() arenaMark {
	if cap(a.chunk) == 0 {
		return arenaMark{}
	}
	return arenaMark{&a.chunk[:1][0], len(a.chunk)}
}

// restore takes back what was lent since a mark.
func (a *arena) restore(mark arenaMark) {
	if mark.chunk == a.mark().chunk {
		a.chunk = a.chunk[:mark.used]
	} else {
		a.chunk = a.chunk[:0]
	}
}

// visited is the item of a container that is being read. It is a copy, which no search of the tree would find.
type visited struct {
	container, item *jsontree.Node
	number          int
}

// visit gives read each item or member of a container in turn, until no more faults can be reported.
func (d *decoder) visit(container *jsontree.Node, read func(i int, item *jsontree.Node) bool) {
	before := d.arena.mark()
	item, level := &d.arena.lend(1)[:1][0], len(d.visits)
	d.visits = append(d.visits, visited{container: container, item: item})
	mark := d.arena.mark()
	for d.visits[level].number, *item = range container.All() {
		if d.done() || !read(d.visits[level].number, item) {
			break
		}
		d.arena.restore(mark)
		mark = d.arena.mark()
	}
	d.visits = d.visits[:level]
	d.arena.restore(before)
}

// report records a fault at a node, or at its member of the given name.
func (d *decoder) report(at *jsontree.Node, member, message string) {
	if member != "" {
		member = "." + phrase.Clip(member)
	}
	d.reportAt(at, member, message)
}

// reportAt records a fault at a path that starts from a node. The node's own
// path is found by search, so that values without faults pay nothing for it.
func (d *decoder) reportAt(from *jsontree.Node, rest, message string) {
	if !d.full() {
		path, _ := d.pathTo(&d.root, from)
		d.problems = append(d.problems, Problem{Path: strings.TrimPrefix(path+rest, "."), Message: message})
	}
}

func (d *decoder) pathTo(from, to *jsontree.Node) (string, bool) {
	if from == to {
		return "", true
	}
	for _, v := range d.visits {
		if v.container == from {
			rest, ok := d.pathTo(v.item, to)
			return step(from, v.number, v.item.Key) + rest, ok
		}
	}
	for i := range from.Items {
		if rest, ok := d.pathTo(&from.Items[i], to); ok {
			return step(from, i, from.Items[i].Key) + rest, true
		}
	}
	return "", false
}

// step writes the part of a path that leads from a container to one of its items or members.
func step(container *jsontree.Node, i int, key string) string {
	if container.Kind == jsontree.List {
		return "[" + strconv.Itoa(i) + "]"
	}
	return "." + phrase.Clip(key)
}
