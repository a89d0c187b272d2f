package audit

import (
	"strings"
	"testing"
)

func TestGenericStagedAndFullViews(t *testing.T) {
	const generic, home = "surface: catalog: generic: true\n", "specs: home: entry: true\n"
	const toDrop = `specs: home: nextMoves: [{op: "drop"}]` + "\n"
	for name, c := range map[string]struct{ source, want string }{
		"a generic spec needs a way in": {generic + `specs: lost: {}`,
			`isolated for lost: add {query: "lost"} to the nextMoves of home, or set entry: true`},
		"a spec with reads is not to be an entry": {`specs: drop: {kind: "op", after: ["home"]}`,
			`isolated for drop: add {op: "drop"} to the nextMoves of home`},
		"staging is suggested": {toDrop + `specs: drop: {kind: "op", destructive: true}`,
			`unguarded-write for drop: name in after the query that shows what it will destroy, such as after: ["home"], or set staged: true`},
		"staging guards":      {toDrop + `specs: drop: {kind: "op", destructive: true, staged: true}`, ""},
		"generic tools exist": {generic + `specs: home: summary: "Search with shop_ops, then call shop_run_op."`, ""},
		"unless they are not on": {`specs: home: summary: "Search with shop_ops."`,
			"stale-mention for home about shop_ops: name a tool that exists, or offer a move instead"},
		"a generic spec has no tool": {generic + toDrop + `specs: {home: summary: "Then shop_drop.", drop: kind: "op"}`,
			`stale-mention for home about shop_drop: name it by its id, drop, or give that spec expose: "tool"`},
		"a full row": {`specs: home: page: {of: {id: int}, full: {id: int, tags: [...string]}}`,
			`unbounded-list for home about result.items[*].tags: add & list.MaxItems(100) to its type, with import "list"`},
		"a preview": {toDrop + `specs: drop: {kind: "op", staged: true, preview: ids: [...int]}`,
			`unbounded-list for drop about staged.preview.ids: add & list.MaxItems(100) to its type, with import "list"`},
		"too many tools": {toDrop + "specs: drop: kind: \"op\"\nsurface: catalog: maxTools: 1",
			"catalog-budget about tools: set catalog.generic: true, or let related specs share a tool with tool: {name, action}, or raise catalog.maxTools"},
	} {
		var got []string
		for _, f := range Check(surface(t, start+home+c.source)) {
			got = append(got, keyOf(f).String()+": "+f.Mend)
		}
		if all := strings.Join(got, "\n"); all != c.want {
			t.Errorf("%s: got\n\t%s\nwant\n\t%s", name, all, c.want)
		}
	}
}
