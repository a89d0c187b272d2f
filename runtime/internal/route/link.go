package route

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Link returns the route, and the path with its query, that make a call; or a
// nil route if no request would come back as that call. It prefers the first
// route whose parameters are all in args. Failing that, those in needs are
// left as {name}. A route that takes a body is to be sent the whole of args.
func (t *Table) Link(specID string, args *jsontree.Node, needs []string) (*Route, string) {
	var room [128]byte
	for _, open := range [][]string{nil, needs} {
		for _, r := range t.bySpec[specID] {
			if path, ok := t.appendPath(room[:0], r, args, open); ok {
				return r, string(t.appendQuery(path, r, args))
			}
		}
	}
	return nil, ""
}

func (t *Table) appendPath(buf []byte, r *Route, args *jsontree.Node, open []string) ([]byte, bool) {
	filled := false
	for _, s := range r.Segments {
		buf = appendLiteral(append(buf, '/'), s.Prefix)
		if s.Param == "" {
			continue
		}
		switch arg := args.Get(s.Param); {
		case arg != nil && scalar(arg):
			buf, filled = appendEscaped(buf, arg.Text), true
		case slices.Contains(open, s.Param):
			buf = append(append(append(buf, '{'), s.Param...), '}')
		default:
			return nil, false
		}
		buf = appendLiteral(buf, s.Suffix)
	}
	if !filled {
		return buf, true
	}
	path := string(buf)
	matched, _ := t.Match(r.Method, path)
	return buf, matched == r && !reserved(path)
}

func (t *Table) appendQuery(buf []byte, r *Route, args *jsontree.Node) []byte {
	separator := byte('?')
	add := func(key, value string) {
		buf = appendEscaped(append(appendEscaped(append(buf, separator), key), '='), value)
		separator = '&'
	}
	for _, member := range args.All() {
		arg := &member
		if r.hasParam(arg.Key) || arg.Key == "action" && r.Spec.Action != "" || r.TakesBody() && (arg.Key != "lang" || !t.hasLang) {
			continue
		}
		isList, isJSON := slices.Contains(r.Spec.Lists, arg.Key), slices.Contains(r.Spec.JSON, arg.Key)
		switch {
		case arg.Kind == jsontree.Null && !isJSON:
		case isList && !isJSON && repeatable(arg):
			for _, item := range arg.All() {
				add(arg.Key, item.Text)
			}
		case scalar(arg) && (!isJSON || arg.Kind != jsontree.String || notJSON(arg.Text)):
			add(arg.Key, arg.Text)
		default:
			add(arg.Key, jsontree.View(arg.JSON()))
		}
	}
	return buf
}

// DropsNull reports whether the request that [Table.Link] gave leaves out a
// null of args, which plain text in a query cannot say.
func (r *Route) DropsNull(args *jsontree.Node) bool {
	for _, arg := range args.All() {
		if arg.Kind == jsontree.Null && !r.TakesBody() && !slices.Contains(r.Spec.JSON, arg.Key) {
			return true
		}
	}
	return false
}

func scalar(n *jsontree.Node) bool {
	return n.Kind == jsontree.String || n.Kind == jsontree.Number || n.Kind == jsontree.Bool
}

// repeatable reports whether a list comes back the same from repeating its key.
func repeatable(list *jsontree.Node) bool {
	count := list.Len()
	if list.Kind != jsontree.List || count == 0 {
		return false
	}
	if count == 1 {
		if whole, err := jsontree.Scan(list.Index(0).Text, valueDepth); whole.Kind == jsontree.List || errors.Is(err, jsontree.ErrTooDeep) {
			return false
		}
	}
	for _, item := range list.All() {
		if !scalar(&item) {
			return false
		}
	}
	return true
}

func notJSON(text string) bool {
	_, err := jsontree.Scan(text, valueDepth)
	return err != nil && !errors.Is(err, jsontree.ErrTooDeep)
}

func appendEscaped(buf []byte, text string) []byte {
	for _, c := range []byte(text) {
		buf = appendByte(buf, c, unreserved(c))
	}
	return buf
}

// appendLiteral writes a route's own text, whose ASCII is all legal in a path.
func appendLiteral(buf []byte, text string) []byte {
	for _, c := range []byte(text) {
		buf = appendByte(buf, c, c < utf8.RuneSelf)
	}
	return buf
}

func appendByte(buf []byte, c byte, plain bool) []byte {
	const hex = "0123456789ABCDEF"
	if plain {
		return append(buf, c)
	}
	return append(buf, '%', hex[c>>4], hex[c&15])
}
