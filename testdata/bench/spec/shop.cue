// The two tools that every server in the benchmark offers.
package shop

import "strings"

surface: {
	name:    "shop"
	summary: "Items in a shop."
}

#Item: {
	id:    int
	title: string
	state: "open" | "closed"
	price: number
	sold:  bool
}

specs: get_item: {
	kind:    "query"
	entry:   true
	summary: "Read one item."
	http:    "GET /api/items/{id}"
	args: {
		id:    int & >=1
		note?: string & strings.MaxRunes(200)
	}
	result: #Item
	say:    "Item {result.id} is {result.state}."
	nextMoves: [{query: "list_items", when: "to see those after it", bind: from: "result.id"}]
}

specs: list_items: {
	kind:    "query"
	summary: "List 200 items."
	args: from: int & >=1
	result: items: [...#Item]
	say: "Showing {result.items, plural, other {#}} items."
	nextMoves: [{query: "get_item", when: "to read the first", bind: id: "result.items[0].id"}]
}

surface: waivers: [{rule: "unbounded-list", reason: "It always has 200 rows, and a page would give the peers a cursor to sign."}]
