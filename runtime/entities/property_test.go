package entities_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/entities"
)

// forger writes replies that stray from their types, as those of real APIs do.
type forger struct{ *rand.Rand }

func (f forger) key() string {
	keys := []string{`1`, `22`, `9007199254740993`, `"4"`, `"x"`, `"007"`, `""`, `null`, `1.5`, `true`, `{}`, `[5]`, `99999999999999999999`}
	return keys[f.IntN(len(keys))]
}

// object has most of the members that it is given, each as a name and then a value.
func (f forger) object(members ...string) string {
	var kept []string
	for member := range slices.Chunk(members, 2) {
		if f.IntN(4) > 0 {
			kept = append(kept, strconv.Quote(member[0])+":"+member[1])
		}
	}
	return "{" + strings.Join(kept, ",") + "}"
}

// list is sometimes one item without a list around it.
func (f forger) list(item func() string) string {
	if f.IntN(5) == 0 {
		return item()
	}
	items := make([]string, f.IntN(4))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ",") + "]"
}

func (f forger) order() string {
	return f.object("id", f.key(), "shop", f.key(), "customer", f.object("id", f.key()), "line_ids", f.list(f.key), "depot_id", f.key())
}

// item is a file or a folder whose id tells which.
func (f forger) item() string {
	kind := []string{"file", "folder", "link"}[f.IntN(3)]
	return f.object("type", strconv.Quote(kind), "id", strconv.Quote(kind+"-1"))
}

var pathStep = regexp.MustCompile(`\w+|\*`)

// values returns what a path leads to, exactly as it is written, by the rows that its [*] steps took.
func values(root jsontree.Node, path string) map[string]jsontree.Node {
	found := map[string]jsontree.Node{"": root}
	for _, step := range pathStep.FindAllString(path, -1) {
		next := map[string]jsontree.Node{}
		for rows, node := range found {
			for i, child := range node.All() {
				switch isList := node.Kind == jsontree.List; {
				case isList && step == "*":
					next[rows+strconv.Itoa(i)+"/"] = child
				case isList && step == strconv.Itoa(i), !isList && step == child.Key:
					next[rows] = child
				}
			}
		}
		found = next
	}
	return found
}

// bindings returns the arguments that a use gives for each row.
func bindings(root jsontree.Node, u waymark.Use) (all []string) {
	byArgument, rows := map[string]map[string]jsontree.Node{}, map[string]jsontree.Node{}
	for argument, path := range u.Bind {
		byArgument[argument] = values(root, path)
		maps.Copy(rows, byArgument[argument])
	}
	for row := range rows {
		args := map[string]json.RawMessage{}
		for argument, found := range byArgument {
			for outer, value := range found {
				if strings.HasPrefix(row, outer) {
					args[argument] = value.JSON()
				}
			}
		}
		if len(args) == len(u.Bind) {
			all = append(all, string(caller.Must(json.Marshal(args))))
		}
	}
	return all
}

func TestEveryUseHoldsValuesThatItsCallsAccept(t *testing.T) {
	f := entities.Start(t)
	accepts := func(call, args string) bool {
		id := strings.TrimPrefix(call, "market_")
		if id == "search_orders" {
			args = `{"q":"a",` + args[1:]
		}
		return f.Answer(id, args, `{"items":[]}`).OK
	}
	met := map[string]bool{}
	for seed := range uint64(400) {
		forge := forger{rand.New(rand.NewPCG(seed, 12))}
		call := [][3]string{
			{"search_orders", `{"q":"a","shop":"main"}`, forge.object("orders", forge.list(forge.order))},
			{"get_order", `{"order_id":3}`, forge.order()},
			{"list_lines", `{"order_id":3}`, `{"items":[` + forge.object("id", forge.key()) + `]}`},
			{"list_items", `{}`, forge.object("entries", forge.list(forge.item))},
		}[seed%4]
		env := f.Answer(call[0], call[1], call[2])
		root := caller.Must(jsontree.Scan(`{"args":`+call[1]+`,"result":`+string(env.Result)+`}`, jsontree.MaxDepth))
		for _, u := range env.Uses {
			met[u.Entity] = true
			rows := bindings(root, u)
			if !slices.ContainsFunc(rows, func(args string) bool {
				return !slices.ContainsFunc(u.Calls, func(call string) bool { return !accepts(call, args) })
			}) {
				t.Errorf("seed %d: no row of %s suits %+v", seed, call[2], u)
			}
			if call[0] == "list_items" && slices.ContainsFunc(rows, func(args string) bool { return !strings.Contains(args, `"`+u.Entity+`-1"`) }) {
				t.Errorf("seed %d: in %s, %+v binds a thing of another entity", seed, call[2], u)
			}
		}
	}
	f.Equal(strings.Join(slices.Sorted(maps.Keys(met)), " "), "customer depot file folder line order shop")
}
