// Package route maps HTTP requests to calls, and calls back to requests.
package route

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/waymark"
)

// The paths that a server keeps for itself.
const (
	AgentPath   = "/api/agent"
	OpenAPIPath = "/openapi.json"
	HealthPath  = "/healthz"
	MCPPath     = "/mcp"
	MapPath     = "/"
)

func reserved(path string) bool {
	return path == AgentPath || path == OpenAPIPath || path == HealthPath || path == MCPPath
}

// Route is one method and path of a spec.
type Route struct {
	Spec     *waymark.Spec
	Method   string
	Path     string
	Segments []Segment
}

// Segment is a literal Prefix, or a Param between a Prefix and a Suffix.
type Segment struct{ Prefix, Param, Suffix string }

// TakesBody reports whether the arguments outside the path travel in a body rather than the query.
func (r *Route) TakesBody() bool { return r.Method != http.MethodGet && r.Method != http.MethodDelete }

func (r *Route) hasParam(name string) bool {
	return name != "" && slices.ContainsFunc(r.Segments, func(s Segment) bool { return s.Param == name })
}

// Table holds the routes of a surface. It is safe for concurrent use.
type Table struct {
	root    node
	all     []*Route
	bySpec  map[string][]*Route // without those of aliases
	hasLang bool                // "lang" is the runtime's argument, not a spec's
}

type node struct {
	literals map[string]*node
	params   map[affixes]*node
	shapes   []shape // of params, the best first
	routes   []*Route
}

type affixes struct{ prefix, suffix string }

// shape is the lengths of a parameter's affixes, so that finding one among many is a look-up.
type shape struct{ prefix, suffix int }

func compareShapes(a, b shape) int {
	return cmp.Or(cmp.Compare(b.prefix+b.suffix, a.prefix+a.suffix), cmp.Compare(b.prefix, a.prefix))
}

// New returns the routes of def's specs and their aliases.
func New(def *waymark.Definition) *Table {
	t := &Table{bySpec: make(map[string][]*Route, len(def.Specs)), hasLang: len(def.Languages) > 1}
	for i := range def.Specs {
		spec := &def.Specs[i]
		for _, text := range spec.Routes {
			t.bySpec[spec.ID] = append(t.bySpec[spec.ID], t.add(spec, text))
		}
		for _, alias := range spec.Aliases {
			for _, text := range alias.Routes {
				t.add(spec, text)
			}
		}
	}
	return t
}

// All returns every route, those of aliases too.
func (t *Table) All() []*Route { return t.all }

// Of returns a spec's own routes.
func (t *Table) Of(specID string) []*Route { return t.bySpec[specID] }

func (t *Table) add(spec *waymark.Spec, text string) *Route {
	method, path, _ := strings.Cut(text, " ")
	r := &Route{Spec: spec, Method: method, Path: path, Segments: make([]Segment, 0, strings.Count(path, "/"))}
	at := &t.root
	for part := range strings.SplitSeq(strings.TrimPrefix(path, "/"), "/") {
		prefix, rest, _ := strings.Cut(part, "{")
		param, suffix, _ := strings.Cut(rest, "}")
		segment := Segment{Prefix: prefix, Param: param, Suffix: suffix}
		r.Segments, at = append(r.Segments, segment), at.child(segment)
	}
	at.routes, t.all = append(at.routes, r), append(t.all, r)
	return r
}

func (n *node) child(s Segment) *node {
	if s.Param == "" {
		return ensure(&n.literals, s.Prefix)
	}
	lengths := shape{len(s.Prefix), len(s.Suffix)}
	if i, found := slices.BinarySearchFunc(n.shapes, lengths, compareShapes); !found {
		n.shapes = slices.Insert(n.shapes, i, lengths)
	}
	return ensure(&n.params, affixes{s.Prefix, s.Suffix})
}

func ensure[K comparable](children *map[K]*node, key K) *node {
	if *children == nil {
		*children = map[K]*node{}
	}
	child := (*children)[key]
	if child == nil {
		child = new(node)
		(*children)[key] = child
	}
	return child
}

// Match returns the route of a method and an escaped path, or nil, and the
// values of its parameters in order. From left to right, a literal segment
// beats a parameter with affixes, and longer affixes beat shorter ones.
func (t *Table) Match(method, path string) (route *Route, values []string) {
	t.root.walk(normalize(path), nil, func(routes []*Route, found []string) bool {
		if i := slices.IndexFunc(routes, func(r *Route) bool { return r.Method == method }); i >= 0 {
			route, values = routes[i], found
		}
		return route != nil
	})
	return route, values
}

// Methods returns, sorted, the methods for which an escaped path has a route.
func (t *Table) Methods(path string) []string {
	var methods []string
	t.root.walk(normalize(path), nil, func(routes []*Route, _ []string) bool {
		for _, r := range routes {
			methods = append(methods, r.Method)
		}
		return false
	})
	slices.Sort(methods)
	return slices.Compact(methods)
}

// walk visits the nodes that path leads to, the best first, until visit returns true.
func (n *node) walk(path string, values []string, visit func([]*Route, []string) bool) bool {
	if path == "" {
		return visit(n.routes, values)
	}
	if path[0] != '/' {
		return false
	}
	segment, rest := path[1:], ""
	if i := strings.IndexByte(segment, '/'); i >= 0 {
		segment, rest = segment[:i], segment[i:]
	}
	if child := n.literals[segment]; child != nil && child.walk(rest, values, visit) {
		return true
	}
	if segment == "." || segment == ".." { // whatever stands between us and a caller may resolve these
		return false
	}
	for _, s := range n.shapes {
		end := len(segment) - s.suffix
		if end <= s.prefix {
			continue
		}
		child := n.params[affixes{segment[:s.prefix], segment[end:]}]
		if child == nil {
			continue
		}
		if value, err := url.PathUnescape(segment[s.prefix:end]); err == nil && child.walk(rest, append(values, value), visit) {
			return true
		}
	}
	return false
}

// normalize undoes the escapes that change no URL's meaning (RFC 3986, 6.2.2.2),
// so that %61 is a, while %2F and %3A stay apart from / and :.
func normalize(path string) string {
	if !strings.Contains(path, "%") {
		return path
	}
	plain := make([]byte, 0, len(path))
	for i := 0; i < len(path); i++ {
		c := path[i]
		if c == '%' {
			n, err := strconv.ParseUint(path[i+1:min(i+3, len(path))], 16, 8)
			if err != nil || i+3 > len(path) {
				return "%" // malformed, so it must match nothing
			}
			if n >= utf8.RuneSelf || unreserved(byte(n)) {
				c, i = byte(n), i+2
			}
		}
		plain = append(plain, c)
	}
	return string(plain)
}

func unreserved(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '-' || c == '.' || c == '_' || c == '~'
}
