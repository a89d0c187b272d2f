package probe

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Use is one entry of an answer's uses: some calls, and where the answer holds their arguments.
type Use struct {
	Entity string
	Bind   []Bound
	Calls  []string // each a tool's name, or the id of a spec behind the generic tools
	More   int      // how many calls were cut

	entry *jsontree.Node
	roots *jsontree.Node // an object with the members at which a path can start
}

// Bound is an argument of a use's calls, and the path of its value.
type Bound struct{ Argument, Path string }

// Uses returns what the ids in the answer are good for. Own is the arguments of the spec that was called,
// and schema is their JSON Schema; either may be nil. The working set and the defaults supply those that were left out.
func (a *Answer) Uses(own, schema *jsontree.Node) []Use {
	args := jsontree.Node{Kind: jsontree.Object, Items: slices.Clone(own.Children())}
	for _, held := range a.JSON.Get("working_set").Children() {
		if args.Get(held.Key) == nil {
			args.Set(held.Key, held)
		}
	}
	for _, property := range schema.Get("properties").Children() {
		if value := property.Get("default"); value != nil && args.Get(property.Key) == nil {
			args.Set(property.Key, *value)
		}
	}
	roots := &jsontree.Node{Kind: jsontree.Object}
	if roots.Set("args", args); a.JSON.Get("result") != nil {
		roots.Set("result", *a.JSON.Get("result"))
	}
	var uses []Use
	for _, n := range a.JSON.Get("uses").Children() {
		u := Use{Entity: n.Get("entity").Scalar(), Calls: n.Get("calls").Strings(), entry: &n, roots: roots}
		u.More, _ = strconv.Atoi(n.Get("more").Scalar()) // it is absent when none were cut
		for _, member := range n.Get("bind").Children() {
			u.Bind = append(u.Bind, Bound{member.Key, member.Str()})
		}
		uses = append(uses, u)
	}
	return uses
}

// Actions returns the values of action that pick the specs which the use means by a shared tool.
func (u Use) Actions(tool string) []string { return u.entry.Get("actions").Get(tool).Strings() }

// Given returns the arguments whose presence picks the specs which the use means by a shared tool.
func (u Use) Given(tool string) []string { return u.entry.Get("given").Get(tool).Strings() }

// Names reports whether a callee is among the use's calls.
func (u Use) Names(c *Callee) bool {
	return slices.ContainsFunc(u.Calls, func(call string) bool {
		return slices.Contains(c.names, call) && (c.Action == "" || slices.Contains(u.Actions(call), c.Action)) &&
			(c.given == "" || slices.Contains(u.Given(call), c.given) || u.entry.Get("bind").Get(c.given) != nil)
	})
}

// String lists the bindings, as in "id ← result.items[*].id".
func (u Use) String() string {
	pairs := make([]string, len(u.Bind))
	for i, b := range u.Bind {
		pairs[i] = b.Argument + " ← " + b.Path
	}
	return strings.Join(pairs, ", ")
}

// Row holds one value for each of a use's bindings, in their order.
type Row []jsontree.Node

// Rows returns the use's values for each row of the answer in which all of its paths hold
// one. Paths that go through the same list take their values from the same item of it.
func (u Use) Rows() []Row {
	if len(u.Bind) == 0 {
		return nil
	}
	deepest := slices.MaxFunc(u.Bind, func(a, b Bound) int { return strings.Count(a.Path, every) - strings.Count(b.Path, every) })
	var rows []Row
	for _, lead := range find(u.roots, "", splitPath(deepest.Path), map[string]int{}) {
		var row Row
		items := lead.items
		for _, b := range u.Bind {
			if found := find(u.roots, "", splitPath(b.Path), items); found != nil {
				row, items = append(row, *found[0].value), found[0].items
			}
		}
		if len(row) == len(u.Bind) {
			rows = append(rows, row)
		}
	}
	return rows
}

// every is the step of a path that stands for each item of a list.
const every = "[*]"

// step is a member's name, or else an item of a list.
type step struct {
	name   string
	isItem bool
	index  int // -1 for every item
}

var stepSyntax = regexp.MustCompile(`^(?:\.([^.\[\]]+)|\[("(?:[^"\\]|\\.)*")\]|\[(\*|[0-9]{1,9})\])`)

// splitPath returns the steps of a path such as result["odd name"][*].id, or nil if it is no path.
func splitPath(path string) (steps []step) {
	for rest := "." + path; rest != ""; {
		match := stepSyntax.FindStringSubmatch(rest)
		if match == nil {
			return nil
		}
		s := step{name: match[1], isItem: match[3] != "", index: -1}
		if name, err := strconv.Unquote(match[2]); err == nil {
			s.name = name
		} else if index, err := strconv.Atoi(match[3]); err == nil {
			s.index = index
		}
		steps, rest = append(steps, s), rest[len(match[0]):]
	}
	return steps
}

// hit is a key that a path leads to, and the item that it took of each list, by that list's path.
type hit struct {
	value *jsontree.Node
	items map[string]int
}

// find returns the keys that steps lead to from n, which is at the path walked. It keeps to the items that are already taken.
func find(n *jsontree.Node, walked string, steps []step, items map[string]int) (hits []hit) {
	switch {
	case n == nil:
		return nil
	case len(steps) == 0 && (n.Kind == jsontree.Number || n.Str() != ""):
		return []hit{{n, items}}
	case len(steps) == 0, steps[0].isItem != (n.Kind == jsontree.List):
		return nil
	case !steps[0].isItem:
		return find(n.Get(steps[0].name), walked+strconv.Quote(steps[0].name), steps[1:], items)
	}
	index, isTaken := items[walked]
	if steps[0].index >= 0 {
		index, isTaken = steps[0].index, true
	}
	if isTaken {
		return find(n.Index(index), walked+every, steps[1:], items)
	}
	for i := range n.Items {
		taken := maps.Clone(items)
		taken[walked] = i
		hits = append(hits, find(&n.Items[i], walked+every, steps[1:], taken)...)
	}
	return hits
}
