// Package jsontree reads JSON into a tree that keeps numbers exact and members
// in order, within fixed limits of nesting, and writes it back.
//
// Use [Scan] for whatever comes from outside the process, such as a call or an
// API's reply. It gives a lazy node: a list or an object stays a slice of the
// text, which is walked on demand and written back as it is, so no shape of JSON
// costs more memory than its text. Reach its contents only through methods
// ([Node.All], [Node.Len], [Node.Get], [Node.Index], [Node.Slice]), never
// through Items, and do not collect a node for each of its items.
//
// [Parse] gives an eager tree, with every value in Items. That takes up to 50
// times the size of the text, so it is for our own documents and for tools.
//
// Every method works on both, and an eager container may hold lazy nodes.
package jsontree

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"
)

// The limits on what a caller may send.
const (
	MaxBytes = 4 << 20
	MaxDepth = 64
)

// TooLong reports whether JSON is over MaxBytes. A transport may hand on the compact
// form of what it was sent, so the escapes that are longer in it count at their shortest.
func TooLong(data []byte) bool {
	if len(data) <= MaxBytes {
		return false
	}
	text := View(data)
	lengthened := strings.Count(text, `\u000d`) + strings.Count(text, `\u0008`) + strings.Count(text, `\u000c`)
	return len(text)-lengthened*lengthening > MaxBytes
}

// lengthening is the bytes that each of \r, \b and \f gains in the compact form.
const lengthening = len(`\u000d`) - len(`\r`)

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
	Items []Node // an eager list's items or an eager object's members

	// A lazy container holds what is in run, and then what is in Items. There, a
	// spliced node is no value, but stands for what is in its own run.
	run     walker
	spliced bool
}

// Sorted returns an eager copy with every object's members in order of name.
func (n *Node) Sorted() Node {
	sorted := Node{Kind: n.Kind, Key: n.Key, Text: n.Text, Items: make([]Node, n.Len())}
	for i, item := range n.All() {
		sorted.Items[i] = item.Sorted()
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
	for _, item := range n.All() {
		all = append(all, item.Str())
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

// Children returns an eager node's Items, or none for nil.
func (n *Node) Children() []Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// View returns data as a string without copying it. Nothing may change data afterwards.
func View(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
