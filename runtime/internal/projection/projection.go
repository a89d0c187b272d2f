// Package projection leaves members out of JSON. It reads the text once, and
// takes memory only for what it keeps.
package projection

import (
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Mask says which members of an object are kept, and gives each the mask for its own
// value. A member whose mask is nil is left out. A list's mask applies to each of
// its items, and any other value is kept as it is. Masks may refer to each other in a circle.
type Mask struct {
	Named   map[string]*Mask // by exact name
	Similar map[string]*Mask // by [Fold] of the name, for members that are not in Named
	Rest    *Mask            // for all others
}

// Whole keeps all of a value. It must not be changed.
var Whole = &Mask{}

// Fold returns what the spellings of one name have in common, such as api_key, apiKey and API-KEY.
func Fold(name string) string { return string(appendFolded(nil, name)) }

func appendFolded(buf []byte, name string) []byte {
	for _, r := range name {
		if r != '_' && r != '-' && r != ' ' {
			buf = utf8.AppendRune(buf, unicode.ToLower(unicode.ToUpper(r)))
		}
	}
	return buf
}

func (m *Mask) member(name string) *Mask {
	if inner, ok := m.Named[name]; ok {
		return inner
	}
	if len(m.Similar) > 0 {
		var room [64]byte
		if inner, ok := m.Similar[string(appendFolded(room[:0], name))]; ok {
			return inner
		}
	}
	return m.Rest
}

// Apply returns what the mask keeps of a value, as compact JSON in a buffer of its own.
func (m *Mask) Apply(value *jsontree.Node) []byte { return m.appendKept(nil, *value) }

// appendKept takes a copy of the node, since a pointer would move every item to the heap.
func (m *Mask) appendKept(buf []byte, value jsontree.Node) []byte {
	const punctuation = 8
	if m == Whole || value.Kind != jsontree.List && value.Kind != jsontree.Object {
		return value.Append(jsontree.Grow(buf, value.Size()+punctuation))
	}
	brackets := "[]"
	if value.Kind == jsontree.Object {
		brackets = "{}"
	}
	buf = append(jsontree.Grow(buf, punctuation), brackets[0])
	start := len(buf)
	for _, item := range value.All() {
		inner := m
		if value.Kind == jsontree.Object {
			if inner = m.member(item.Key); inner == nil {
				continue
			}
		}
		if buf = jsontree.Grow(buf, len(item.Key)+punctuation); len(buf) > start {
			buf = append(buf, ',')
		}
		if value.Kind == jsontree.Object {
			buf = append(jsontree.AppendString(buf, item.Key), ':')
		}
		buf = inner.appendKept(buf, item)
	}
	return append(buf, brackets[1])
}

// Keep adds to a mask the whole of what lies at a path of names. The mask must have no circle.
func (m *Mask) Keep(path []string) {
	for i, name := range path {
		if m == Whole {
			return
		}
		if m.Named == nil {
			m.Named = map[string]*Mask{}
		}
		if i == len(path)-1 {
			m.Named[name] = Whole
		} else if m.Named[name] == nil {
			m.Named[name] = &Mask{}
		}
		m = m.Named[name]
	}
}
