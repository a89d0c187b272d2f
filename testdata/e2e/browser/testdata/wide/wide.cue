// A surface too large to draw whole, with one gap, and markup wherever text can stand.
package wide

import "list"

_markup: "</script><!--<img src=x onerror=alert(1)><b>bold</b>"

surface: {name: "wide", summary: _markup}

for g, title in {east: "east", west: _markup} for i in list.Range(0, 35, 1) {
	specs: "\(g)_\(i)": {
		kind:    "query"
		group:   title
		entry:   i == 0
		summary: _markup
		args: shape?: "<b>round</b>" | "square"
		result: n:    int
		nextMoves: [{query: "\(g)_\(mod(i+1, 35))", when: _markup}]
	}
}

specs: orphan: {kind: "query", group: "east", summary: "No move leads here.", result: n: int}
