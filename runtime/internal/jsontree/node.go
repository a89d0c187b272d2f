// Package jsontree parses JSON into a tree that keeps numbers exact and members
// in order, within fixed limits of nesting, and writes it back.
package jsontree

import (
	"cmp"
	"slices"
)

// The limits on what a caller may send.
const (
	MaxBytes = 4 << 20
	MaxDepth = 64
)

// Kind is the JSON type of a node.
type Kind uint8

// The JSON types. The zero Node is null.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

// Node is one JSON value.
type Node struct {
	Kind  Kind
	Taken bool   // for the reader to mark the members that it has used
	Key   string // set on the members of an object
	Text  string // a string's content; a number's or a bool's literal
	Items []Node // a list's items or an object's members
}

// Get returns an object's first member of that name, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	for i := range n.Items {
		if n.Items[i].Key == key {
			return &n.Items[i]
		}
	}
	return nil
}

// Set adds a member to an object, or replaces the one of that name.
func (n *Node) Set(key string, value Node) {
	value.Key = key
	if old := n.Get(key); old != nil {
		*old = value
		return
	}
	n.Items = append(n.Items, value)
}

// Remove takes an object's first member of that name out, and returns it.
func (n *Node) Remove(key string) (Node, bool) {
	i := slices.IndexFunc(n.Items, func(m Node) bool { return m.Key == key })
	if i < 0 || n.Kind != Object {
		return Node{}, false
	}
	member := n.Items[i]
	n.Items = slices.Delete(n.Items, i, i+1)
	return member, true
}

// Sorted returns a deep copy with every object's members in order of name.
func (n *Node) Sorted() Node {
	sorted := *n
	sorted.Items = make([]Node, len(n.Items))
	for i := range n.Items {
		sorted.Items[i] = n.Items[i].Sorted()
	}
	if n.Kind == Object {
		slices.SortStableFunc(sorted.Items, func(a, b Node) int { return cmp.Compare(a.Key, b.Key) })
	}
	return sorted
}

// Str returns a string's content, or "" for any other node and for nil.
func (n *Node) Str() string {
	if n == nil || n.Kind != String {
		return ""
	}
	return n.Text
}

// Strings returns what [Node.Str] does for each item or member. It is nil for nil.
func (n *Node) Strings() []string {
	if n == nil {
		return nil
	}
	var all []string
	for i := range n.Items {
		all = append(all, n.Items[i].Str())
	}
	return all
}

// Scalar returns the node's Text, or "" for nil.
func (n *Node) Scalar() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Children returns the node's Items, or none for nil.
func (n *Node) Children() []Node {
	if n == nil {
		return nil
	}
	return n.Items
}
