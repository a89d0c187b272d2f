package jsontree

import (
	"strings"
)

const (
	// minIndexed is the size in bytes, for each level of its depth, from which a
	// container is indexed. It keeps the index far smaller than the text.
	minIndexed = 32
	// minIndexedText is the size of text below which an index saves nothing.
	minIndexedText = 1024
)

// span is where a container starts and ends in the compact form of scanned text, and how many items it has.
type span struct{ start, end, items uint32 }

// index holds the spans of the larger containers, in order of start, so that a walk passes each in one step.
type index struct{ spans []span }

// at returns the span that starts at an offset. It searches by hand, since a
// comparison through a function would be most of the cost of a walk.
func (x *index) at(start uint32) (_ *span, ok bool) {
	spans := x.spans
	for len(spans) > 1 {
		if half := len(spans) / 2; spans[half].start <= start {
			spans = spans[half:]
		} else {
			spans = spans[:half]
		}
	}
	return &spans[0], spans[0].start == start
}

// walker reads compact text that [Scan] has checked. As a part of a [Node], the
// text is a run: some items or members, with commas between them.
type walker struct {
	text  string
	index *index // may be nil
	base  uint32 // the offset of text in what the index describes
	whole bool   // text is all that lies between a container's brackets
}

func (w *walker) slice(from, to int) walker {
	return walker{text: w.text[from:to], index: w.index, base: w.base + uint32(from)}
}

// counted returns how many items or members the run has, if the index says so.
func (w *walker) counted() (count int, ok bool) {
	if !w.whole || w.index == nil {
		return 0, false
	}
	s, ok := w.index.at(w.base - 1)
	return int(s.items), ok
}

func stringEnd(text string, i int) int {
	for i++; ; i++ {
		if i = plainRun(text, i); text[i] == '"' {
			return i + 1
		} else if text[i] == '\\' {
			i++
		}
	}
}

// end returns the offset after the value at i.
func (w *walker) end(i int) int {
	text := w.text
	if text[i] == '"' {
		return stringEnd(text, i)
	}
	if text[i] != '[' && text[i] != '{' {
		for i < len(text) && text[i] != ',' {
			i++
		}
		return i
	}
	if w.index != nil && text[i+1] != text[i]+2 {
		if s, ok := w.index.at(w.base + uint32(i)); ok {
			return int(s.end - w.base)
		}
	}
	for depth := 0; ; i++ {
		switch text[i] {
		case '"':
			i = stringEnd(text, i) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
}

// item returns where the value of the item or member at i starts and ends.
func (w *walker) item(in Kind, i int) (value, end int) {
	if in == Object {
		i = stringEnd(w.text, i) + len(":")
	}
	return i, w.end(i)
}

// read sets n, which is zero but for its key, to the value text[from:to].
func (w *walker) read(n *Node, from, to int) {
	switch text := w.text[from:to]; text[0] {
	case '{':
		n.Kind, n.run = Object, w.slice(from+1, to-1)
		n.run.whole = true
	case '[':
		n.Kind, n.run = List, w.slice(from+1, to-1)
		n.run.whole = true
	case '"':
		n.Kind, n.Text = String, unquote(text)
	case 't', 'f':
		n.Kind, n.Text = Bool, text
	case 'n':
		n.Text = text
	default:
		n.Kind, n.Text = Number, text
	}
}

// find returns where the first member of that name, and its value, start and where they end.
func (w *walker) find(key string) (start, value, end int, ok bool) {
	isPlain := plainRun(key, 0) == len(key)
	for ; start < len(w.text); start = end + len(",") {
		value, end = w.item(Object, start)
		quoted := w.text[start : value-1]
		if isPlain && quoted[1:len(quoted)-1] == key ||
			!isPlain && len(quoted) <= len(`\u0000`)*(len(key)+1) && strings.HasPrefix(quoted[1:], key[:plainRun(key, 0)]) && unquote(quoted) == key {
			return start, value, end, true
		}
	}
	return 0, 0, 0, false
}
