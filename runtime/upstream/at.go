package upstream

import (
	"cmp"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// at returns the value at a dotted path, or nil. The path "" is the value itself, and -1 is a list's last item.
// A member whose own name has dots, such as @odata.nextLink, is found too.
func at(n *jsontree.Node, path string) *jsontree.Node {
	if whole := n.Get(path); whole != nil || path == "" || n == nil {
		return cmp.Or(whole, n)
	}
	key, rest, _ := strings.Cut(path, ".")
	if key == "-1" && n.Kind == jsontree.List {
		return at(n.Index(-1), rest)
	}
	return at(n.Get(key), rest)
}

// setAt puts a value at a dotted path, and makes the objects on the way to it.
func setAt(n *jsontree.Node, path string, value jsontree.Node) {
	if n.Kind != jsontree.Object {
		*n = jsontree.Node{Kind: jsontree.Object, Key: n.Key}
	}
	key, rest, nested := strings.Cut(path, ".")
	if !nested {
		n.Set(key, value)
		return
	}
	if n.Get(key) == nil {
		n.Set(key, jsontree.Node{})
	}
	setAt(n.Edit(key), rest, value)
}

// removeAt takes the member at a dotted path out of an object, if it is there.
func removeAt(n *jsontree.Node, path string) {
	if _, removed := n.Remove(path); removed {
		return
	}
	if key, rest, nested := strings.Cut(path, "."); nested {
		removeAt(n.Edit(key), rest)
	}
}
