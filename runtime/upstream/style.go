package upstream

import (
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
		return string(n.Append(nil))
	}
	return n.Text
}

// parts returns the escaped pieces of a value that a separator goes between.
// Exploded, an object's are key=value; otherwise its keys and values alternate.
func parts(n *jsontree.Node, explode bool, escape func(string) string) []string {
	if n.Kind != jsontree.List && n.Kind != jsontree.Object {
		return []string{escape(text(n))}
	}
	var all []string
	for _, item := range n.All() {
		key, value := escape(item.Key), escape(text(&item))
		switch {
		case n.Kind == jsontree.List:
			all = append(all, value)
		case explode:
			all = append(all, key+"="+value)
		default:
			all = append(all, key, value)
		}
	}
	return all
}

// inline writes a value for a path or a header.
func (p param) inline(n *jsontree.Node, escape func(string) string) string {
	pieces := parts(n, p.Explode, escape)
	switch name := escape(p.Name); {
	case p.Style == "json":
		return escape(string(n.Append(nil)))
	case p.Style == "segments":
		return strings.ReplaceAll(strings.Join(pieces, "/"), "%2F", "/")
	case delimiters[p.Style] != "":
		return strings.Join(pieces, escape(delimiters[p.Style]))
	case p.Style == "label" && p.Explode:
		return "." + strings.Join(pieces, ".")
	case p.Style == "label":
		return "." + strings.Join(pieces, ",")
	case p.Style == "matrix" && p.Explode && n.Kind == jsontree.Object:
		return ";" + strings.Join(pieces, ";")
	case p.Style == "matrix" && p.Explode:
		return ";" + name + "=" + strings.Join(pieces, ";"+name+"=")
	case p.Style == "matrix":
		return ";" + name + "=" + strings.Join(pieces, ",")
	}
	return strings.Join(pieces, ",")
}

var delimiters = map[string]string{"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}

// pairs writes a value for a query, a cookie or a form.
func (p param) pairs(n *jsontree.Node) []pair {
	name, escapeValue := escape(p.Name), p.escaper()
	var all []pair
	switch {
	case p.Style == "json", p.Style == "content" && n.Kind == jsontree.Object:
		return []pair{{name, escapeValue(string(n.JSON()))}}
	case n.Kind == jsontree.List && n.Len() == 0: // "name=" would be a list of one empty string
	case p.Style == "deepObject":
		return deep(p.Name, n, escape, escapeValue)
	case p.Explode && n.Kind == jsontree.Object:
		for _, member := range n.All() {
			all = append(all, param{Name: member.Key, Style: "content", AllowReserved: p.AllowReserved}.pairs(&member)...)
		}
	case p.Explode, p.Style == "content":
		for _, piece := range parts(n, false, escapeValue) {
			all = append(all, pair{name, piece})
		}
	case delimiters[p.Style] != "":
		return []pair{{name, strings.Join(parts(n, false, escapeValue), escape(delimiters[p.Style]))}}
	default:
		return []pair{{name, strings.Join(parts(n, false, escapeValue), ",")}}
	}
	return all
}

// deep writes each scalar within a value under a name like filter[a][0].
func deep(name string, n *jsontree.Node, escapeName, escapeValue func(string) string) []pair {
	if n.Kind != jsontree.List && n.Kind != jsontree.Object {
		return []pair{{escapeName(name), escapeValue(text(n))}}
	}
	var all []pair
	for i, item := range n.All() {
		key := item.Key
		if n.Kind == jsontree.List {
			key = strconv.Itoa(i)
		}
		all = append(all, deep(name+"["+key+"]", &item, escapeName, escapeValue)...)
	}
	return all
}

func join(pairs []pair, separator string) string {
	written := make([]string, len(pairs))
	for i, p := range pairs {
		written[i] = p.name + "=" + p.value
	}
	return strings.Join(written, separator)
}
