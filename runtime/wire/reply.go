package wire

import "github.com/waymark/waymark/runtime/internal/jsontree"

// Reply is a place in what another service answered, which may stray from its
// declared type. It tells a zero in a Go value from a value that never came.
type Reply struct{ n *jsontree.Node }

// Tolerate runs decode on a reply, and lets everything pass. It is the
// pipeline's way in, and turns what does not fit into null in the tree.
func Tolerate(reply *jsontree.Node, decode func(Value)) Reply {
	decode(Value{d: &decoder{root: reply, loose: true, tolerant: true}, n: reply, depth: maxNesting})
	return Reply{reply}
}

// Key goes to a member of an object.
func (r Reply) Key(name string) Reply { return Reply{r.n.Get(name)} }

// Index goes to an item of a list.
func (r Reply) Index(i int) Reply {
	if r.n == nil || r.n.Kind != jsontree.List || i >= len(r.n.Items) {
		return Reply{}
	}
	return Reply{&r.n.Items[i]}
}

// Exists reports whether a value of the declared type, other than null, came here.
func (r Reply) Exists() bool { return r.n != nil && r.n.Kind != jsontree.Null }
