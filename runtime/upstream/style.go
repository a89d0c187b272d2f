package upstream

import (
	"iter"
	"net/url"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// pair is a name and a value, both already escaped.
type pair struct{ name, value string }

// escape leaves only the characters that mean nothing anywhere in a URL.
func escape(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }

func asIs(s string) string { return s }

// text returns a scalar as it is written, and anything else as JSON.
func text(n *jsontree.Node) string {
	switch n.Kind {
	case jsontree.Null:
		return ""
	case jsontree.List, jsontree.Object:
		return jsontree.View(n.JSON())
	}
	return n.Text
}

// joined returns the escaped pieces of a value with a separator between them.
// Exploded, an object's are key=value; otherwise its keys and values alternate.
func joined(n *jsontree.Node, explode bool, escape func(string) string, separator string) string {
	if n.Kind != jsontree.List && n.Kind != jsontree.Object {
		return escape(text(n))
	}
	afterKey := separator
	if explode {
		afterKey = "="
	}
	all := make([]byte, 0, n.Size())
	for i, item := range n.All() {
		if i > 0 {
			all = appendAll(all, separator)
		}
		if n.Kind == jsontree.Object {
			all = appendAll(all, escape(item.Key), afterKey)
		}
		all = appendAll(all, escape(text(&item)))
	}
	return jsontree.View(all)
}

func appendAll(buf []byte, texts ...string) []byte {
	for _, text := range texts {
		buf = append(jsontree.Grow(buf, len(text)), text...)
	}
	return buf
}

// inline writes a value for a path or a header.
func (p param) inline(n *jsontree.Node, escape func(string) string) string {
	with := func(separator string) string { return joined(n, p.Explode, escape, separator) }
	switch name := escape(p.Name); {
	case p.Style == "json":
		return escape(jsontree.View(n.JSON()))
	case p.Style == "segments":
		return strings.ReplaceAll(with("/"), "%2F", "/")
	case delimiters[p.Style] != "":
		return with(escape(delimiters[p.Style]))
	case p.Style == "label" && p.Explode:
		return "." + with(".")
	case p.Style == "label":
		return "." + with(",")
	case p.Style == "matrix" && p.Explode && n.Kind == jsontree.Object:
		return ";" + with(";")
	case p.Style == "matrix" && p.Explode:
		return ";" + name + "=" + with(";"+name+"=")
	case p.Style == "matrix":
		return ";" + name + "=" + with(",")
	}
	return with(",")
}

var delimiters = map[string]string{"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}

// pairs writes a value for a query, a cookie or a form, in which separator goes between pairs.
// The items of an exploded list are written as one pair, whose value repeats the name.
func (p param) pairs(n *jsontree.Node, separator string) iter.Seq[pair] {
	return func(yield func(pair) bool) { p.eachPair(n, separator, yield) }
}

func (p param) eachPair(n *jsontree.Node, separator string, yield func(pair) bool) bool {
	name, escapeValue, between := escape(p.Name), p.escaper(), ","
	switch {
	case p.Style == "json", p.Style == "content" && n.Kind == jsontree.Object:
		return yield(pair{name, escapeValue(jsontree.View(n.JSON()))})
	case n.Kind == jsontree.List && n.Len() == 0: // "name=" would be a list of one empty string
		return true
	case p.Style == "deepObject":
		return deep(p.Name, *n, escape, escapeValue, yield)
	case p.Explode && n.Kind == jsontree.Object:
		for _, member := range n.All() {
			if !(param{Name: member.Key, Style: "content", AllowReserved: p.AllowReserved}).eachPair(&member, separator, yield) {
				return false
			}
		}
		return true
	case p.Explode, p.Style == "content":
		between = separator + name + "="
	case delimiters[p.Style] != "":
		between = escape(delimiters[p.Style])
	}
	return yield(pair{name, joined(n, false, escapeValue, between)})
}

// deep yields each scalar within a value under a name like filter[a][0], until yield returns false.
func deep(name string, n jsontree.Node, escapeName, escapeValue func(string) string, yield func(pair) bool) bool {
	if n.Kind != jsontree.List && n.Kind != jsontree.Object {
		return yield(pair{escapeName(name), escapeValue(text(&n))})
	}
	for i, item := range n.All() {
		key := item.Key
		if n.Kind == jsontree.List {
			key = strconv.Itoa(i)
		}
		if !deep(name+"["+key+"]", item, escapeName, escapeValue, yield) {
			return false
		}
	}
	return true
}

// appendTo adds the pair to those that buf holds.
func (p pair) appendTo(buf []byte, separator string) []byte {
	if len(buf) == 0 {
		separator = ""
	}
	return appendAll(buf, separator, p.name, "=", p.value)
}

func join(pairs []pair, separator string) string {
	var written []byte
	for _, p := range pairs {
		written = p.appendTo(written, separator)
	}
	return jsontree.View(written)
}
