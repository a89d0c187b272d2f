package ids

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/waymark/waymark/schema/load"
)

// traits are what an operation and an earlier spec can be matched by. One that is unknown is empty.
type traits struct {
	route   string // the method and the path
	shape   string // the route without the names of its parameters or a last slash
	name    string // the operationId as an id
	hashed  string // the id that it gets when that one is taken or too long
	summary string
}

// matches lists the ways to recognise an operation, the surest first. The route
// alone is not the first, because paths that differ only after a # have one route.
var matches = []func(traits) []string{
	func(t traits) []string { return []string{t.route, t.name} },
	func(t traits) []string { return []string{t.route, t.hashed} },
	func(t traits) []string { return []string{t.route, t.summary} },
	func(t traits) []string { return []string{t.route} },
	func(t traits) []string { return []string{t.shape, t.name} },
	func(t traits) []string { return []string{t.shape} },
	func(t traits) []string { return []string{t.name, t.summary} },
	func(t traits) []string { return []string{t.name} },
}

var parameter = regexp.MustCompile(`\{[^{}/]*\}`)

func shapeOf(route string) string {
	return strings.TrimRight(parameter.ReplaceAllString(route, "{}"), "/")
}

// keep returns the id that each operation has among the earlier specs, or "".
func keep(ops []Operation, earlier []load.Declaration, limit int) []string {
	fresh, old := map[int]traits{}, map[int]traits{}
	for i, op := range ops {
		path, _, _ := strings.Cut(strings.TrimSpace(op.Path), "#")
		route, name := op.Method+" "+path, op.spell(op.OperationID)
		fresh[i] = traits{route, shapeOf(route), name, op.hashed(name, limit), op.Summary}
	}
	for i, spec := range earlier {
		method, _, _ := strings.Cut(spec.Request, " ")
		name := spec.ID
		if snake(spec.OperationID) != "" {
			name = Operation{Method: method}.spell(spec.OperationID)
		}
		old[i] = traits{spec.Request, shapeOf(spec.Request), name, spec.ID, cmp.Or(spec.Summary, spec.ID)}
	}
	kept := make([]string, len(ops))
	for _, match := range matches {
		specs := groupBy(old, match)
		for key, found := range groupBy(fresh, match) {
			if len(found) == 1 && len(specs[key]) == 1 {
				kept[found[0]] = earlier[specs[key][0]].ID
				delete(fresh, found[0])
				delete(old, specs[key][0])
			}
		}
	}
	return kept
}

func groupBy(all map[int]traits, match func(traits) []string) map[string][]int {
	groups := map[string][]int{}
	for i, t := range all {
		key := strings.Join(match(t), "\n")
		groups[key] = append(groups[key], i)
	}
	return groups
}

// Hides reports whether an id is not simply its operationId in snake case. The
// spec must then record the operationId, for a later import to know it by.
func Hides(id, operationID string) bool { return snake(operationID) != "" && snake(operationID) != id }
