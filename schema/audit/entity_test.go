package audit

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

const shop = start + `
scopes: {admin: {}, owner: includes: ["admin"]}
entities: {order: {}, line: within: "order", shop: {}}
#OrderID: int @entity(order)
#LineID: int @entity(line)
specs: home: entry: true
`

// reported returns each finding as its key, and with full, also its message and mend.
func reported(t *testing.T, source string, full bool) string {
	t.Helper()
	var lines []string
	for _, f := range Check(surface(t, source)) {
		line := keyOf(f).String()
		if full {
			line += ": " + f.Full().Message
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestEntityRules(t *testing.T) {
	const orders, get = "specs: orders: {entry: true, page: of: id: #OrderID}\n", "specs: get: args: id: #OrderID\n"
	const getLine = "specs: get_line: args: {order_id: #OrderID, id: #LineID}\n"
	const lacksOrder = "unobtainable-entity for get about order"
	for name, c := range map[string]struct{ source, want string }{
		"a use is a way in":       {orders + get, ""},
		"a chain of uses":         {orders + getLine + `specs: lines: {args: order_id: #OrderID, page: of: id: #LineID}`, ""},
		"nothing yields it":       {get, lacksOrder},
		"it yields its own key":   {get + `specs: get: result: id: #OrderID`, lacksOrder},
		"a move binds nothing":    {get + `specs: home: nextMoves: [{query: "get"}]`, lacksOrder},
		"a move binds it":         {get + `specs: home: {result: n: int, nextMoves: [{query: "get", bind: id: "result.n"}]}`, ""},
		"a filter yields nothing": {get + `specs: home: args: order_id?: #OrderID`, lacksOrder},
		"a planned source":        {get + orders + `specs: orders: planned: true`, lacksOrder},
		"a source out of scope":   {get + orders + `specs: orders: scope: "admin"`, lacksOrder},
		"an included scope":       {get + orders + `specs: {orders: scope: "admin", get: scope: "owner"}`, ""},
		"a source with no way in": {get + `specs: orders: page: of: id: #OrderID`, lacksOrder + "\nisolated for orders"},
		"an entry with an id":     {orders + get + `specs: get: entry: true`, "entry-needs-id for get about order"},
		"an entry with a filter":  {`specs: home: args: order_id?: #OrderID`, ""},
		"such an entry is no start": {`specs: lines: {entry: true, args: id: #OrderID, result: shop: int @entity(shop)}
			specs: shop: args: id: int @entity(shop)`,
			"entry-needs-id for lines about order\nunobtainable-entity for lines about order\nunobtainable-entity for shop about shop"},
		"a known key": {`entities: shop: known: ["slug"], specs: shop: {entry: true, args: slug: string @entity(shop, slug)}`, ""},
		"another key": {`specs: home: result: slug: string @entity(shop, slug)
			specs: shop: args: id: int @entity(shop)`, "unobtainable-entity for shop about shop"},
		"the working set":          {get + `surface: workingSet: id?: int, specs: get: entry: true`, ""},
		"a line without its order": {orders + getLine + `specs: home: result: line_id: #LineID`, "unobtainable-entity for get_line about line"},
		"the outer thing is the cause": {getLine + `specs: get_line: result: id: #LineID
			specs: lines: {args: order_id: #OrderID, page: of: id: #LineID}`,
			"unobtainable-entity for get_line about order\nunobtainable-entity for lines about order"},
		"either of two entities":      {orders + `specs: get: {args: {kind: string, id: int}, marks: "args.id": {by: "kind", cases: {a: "shop", b: "order"}}}`, ""},
		"only its read lists a write": {orders + get + `specs: pay: {kind: "op", after: ["get"], args: id: #OrderID}`, ""},
		"a move after a use skips the read": {orders + get + `specs: {
			pay: {kind: "op", after: ["get"], args: id: #OrderID}
			peek: {args: id: #OrderID, nextMoves: [{op: "pay", bind: id: "args.id"}]}
			}`, "write-before-read for pay"},
		"uses out of scope": {`entities: shop: known: ["id"], specs: home: nextMoves: [{query: "mine"}]
			specs: mine: {scope: "admin", result: id: int @entity(shop)}
			specs: shop: args: id: int @entity(shop)`, "unreachable-in-scope for shop"},
		"an id without a mark":       {orders + get + `specs: get: args: coupon_id: int`, "unobtainable-argument for get about coupon_id"},
		"a waiver of the lesser gap": {get + `surface: waivers: [{rule: "isolated", spec: "get", reason: "Old."}]`, lacksOrder},
	} {
		if got := reported(t, shop+c.source, false); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestMendsThatAreMarks(t *testing.T) {
	const orders = "specs: list_orders: {entry: true, page: of: id: #OrderID}\n"
	for source, want := range map[string]string{
		`specs: list_orders: {entry: true, page: of: id: int}, specs: get: args: id: #OrderID`: "mark result.items[*].id of list_orders with @entity(order)",
		orders + `specs: get_order: args: id: int`:                                             "mark args.id of get_order with @entity(order)",
		orders + `specs: merge: args: {id: #OrderID, other_order_id: int}`:                     "mark args.other_order_id of merge with @entity(order)",
		orders + `specs: pay: {args: order_id: int, upstream: http: "GET /pay"}`:               `give pay marks: "args.order_id": "order"`,
		orders + `specs: {list_orders: scope: "admin", get: args: id: #OrderID}`:               "since list_orders yields it and needs admin",
	} {
		if got := reported(t, shop+source, true); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s\ngot %s\nwant %s", source, got, want)
		}
	}
}

func TestListsInAnUpstreamReply(t *testing.T) {
	const home = start + `specs: home: {entry: true, upstream: http: "GET /a"}` + "\n"
	for source, want := range map[string]string{
		`specs: home: result: tags: [...string]`:      "",
		`specs: home: page: of: tags: [...string]`:    "",
		`specs: home: result: [...{a: [...string]}]`:  "unbounded-list for home about result",
		`specs: home: {kind: "op", result: [...int]}`: "",
		`specs: home: result: tags: [...string]
		 surface: waivers: [{rule: "unbounded-list", spec: "home", subject: "result.tags", reason: "Few."}]`: "",
	} {
		if got := reported(t, home+source, false); got != want {
			t.Errorf("%s\ngot %s, want %s", source, got, want)
		}
	}
}

func TestTheExamplesOfEntitiesHaveNoGaps(t *testing.T) {
	data, err := os.ReadFile("../../docs/entities.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```cue\r?\n(.*?)```").FindAllStringSubmatch(string(data), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no example")
	}
	source := ""
	for _, block := range blocks { // each adds to those before it
		source += block[1]
		if got := reported(t, source, true); got != "" {
			t.Errorf("%s\ngives %s", block[1], got)
		}
	}
}
