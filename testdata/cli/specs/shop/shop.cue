package shop

surface: {name: "shop", version: "1.0.0"}

#Item: {id: int, name: string}

specs: list_items: {
	kind:    "query"
	entry:   true
	summary: "List the items."
	page: {of: #Item, default: 10, max: 50}
	nextMoves: [{op: "buy_item", when: "to buy the first", bind: id: "result.items[0].id"}]
}

specs: buy_item: {
	kind:    "op"
	summary: "Buy an item."
	args: id: int
	result: #Item
	delta: stock: int
}
