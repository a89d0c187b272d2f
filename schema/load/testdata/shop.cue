package shop

surface: {
	name: "my-shop"
	workingSet: #Focus
	protocols: ["2026-07-28"]
	files: {SHOP_TAX: "Tax rates.", SHOP_HOURS: summary: "Opening hours."}
	waivers: [{rule: "isolated", spec: "later", reason: "Not built."}]
	fallbackMoves: [{query: "list", bind: cart: "working_set.cart"}]
}

scopes: {owner: includes: ["clerk"], clerk: includes: ["guest"], guest: {}}

#Focus: cart: string
#Filter: {cart: string, tag?: string}
#Row: {id: int, state: "new" | "paid" | "lost", owner: null | {name: string}, notes: [string]: string}
#Event: {type: "a", n: int} | {type: "b", n: int}

_settled: {item: state: "paid"} | {item: {state: "new", owner: null}}

specs: [string]: {scope: *"guest" | string, summary: *"A call." | string}

specs: list: {
	kind: "query"
	aliases: ["old-list"]
	args: #Filter
	page: {of: #Row, max: 10}
	result: total: int
	examples: [{tag: "x", limit: 5}]
	nextMoves: [
		{op: "ship", each: of: "result.items", only: _settled, bind: {state: "item.state", "to.city": #"item.notes["ship to"]"#}, args: to: zip: "1"},
		{op: "ship", bind: ids: "result.items[*].id", args: to: city: "Oslo", only: page: count: >0},
		{query: "one"},
	]
}

specs: ship: {
	kind: "op"
	http: ["post /jobs/{job-id}:ship", "POST /jobs/{job-id}", "POST /jobs/all"]
	args: {"job-id"?: int, state: "new" | "paid", ids?: [...number], to: {city: string, zip: string, street: string}}
	result: #Event
	delta:  #Focus
	errors: {not_found: {}, too_late: nextMoves: []}
	nextMoves: [{action: "pick", bind: {tag: "result.type"}}]
}

specs: pick: {kind: "action", args: tag: "a" | "b", expose: "http"}
specs: one: {kind: "query", tool: {name: "read", given: "id"}, args: id?: int}
specs: all: {kind: "query", tool: name: "read"}
specs: later: {kind: "op", planned: true}

for verb in ["open", "close"] {
	specs: "\(verb)_till": {kind: "op", tool: {name: "till", action: verb}}
}
