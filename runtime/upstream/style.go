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
	for i := range n.Items {
		key, value := escape(n.Items[i].Key), escape(text(&n.Items[i]))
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
func (p param) pairs(n *jsontree.Node, escape func(string) string) []pair {
	name := escape(p.Name)
	var all []pair
	switch {
	case p.Style == "json":
		return []pair{{name, escape(string(n.Append(nil)))}}
	case n.Kind == jsontree.List && len(n.Items) == 0: // "name=" would be a list of one empty string
	case p.Style == "deepObject":
		return deep(p.Name, n, escape)
	case p.Explode && n.Kind == jsontree.Object:
		for i := range n.Items {
			member := &n.Items[i]
			if member.Kind == jsontree.List {
				all = append(all, param{Name: member.Key, Explode: true}.pairs(member, escape)...)
			} else {
				all = append(all, pair{escape(member.Key), escape(text(member))})
			}
		}
	case p.Explode:
		for _, piece := range parts(n, false, escape) {
			all = append(all, pair{name, piece})
		}
	case delimiters[p.Style] != "":
		return []pair{{name, strings.Join(parts(n, false, escape), escape(delimiters[p.Style]))}}
	default:
		return []pair{{name, strings.Join(parts(n, false, escape), ",")}}
	}
	return all
}

// deep writes each scalar within a value under a name like filter[a][0].
func deep(name string, n *jsontree.Node, escape func(string) string) []pair {
	if n.Kind != jsontree.List && n.Kind != jsontree.Object {
		return []pair{{escape(name), escape(text(n))}}
	}
	var all []pair
	for i := range n.Items {
		key := n.Items[i].Key
		if n.Kind == jsontree.List {
			key = strconv.Itoa(i)
		}
		all = append(all, deep(name+"["+key+"]", &n.Items[i], escape)...)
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
