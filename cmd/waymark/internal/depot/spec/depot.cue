package depot

surface: {
	name: "depot"
	languages: ["en", "zh"]
	summary: {en: "Crates in a depot.", zh: "仓库里的货箱。"}
	defaultScopes: ["clerk"]
	maxAnswerBytes: 8000
	catalog: generic: true
	workingSet: shipped?: int
}

scopes: {
	clerk: {}
	boss: includes: ["clerk"]
}

#Brief: {id: int, label: string}
#Crate: {#Brief, notes: string}

specs: [string]: group: *"crates" | string

specs: list_crates: {
	kind:  "query"
	entry: true
	summary: {en: "List the crates.", zh: "列出货箱。"}
	args: from: *1 | int
	page: {of: #Brief, full: #Crate, default: 50}
	nextMoves: [{query: "get_crate", bind: id: "result.items[0].id"}, {query: "audit_books"}]
}

specs: get_crate: {
	kind: "query"
	summary: {en: "Read one crate.", zh: "查看一个货箱。"}
	aliases: ["show_crate"]
	http: "GET /api/crates/{id}"
	args: {id: int, cut?: int}
	result: #Crate
	nextMoves: [
		{op: "relabel_crate", bind: id: "result.id"},
		{op: "scrap_crate", bind: id: "result.id"},
		{op: "ship_crate", bind: id: "result.id"},
		{op: "weigh_crate"},
	]
}

specs: relabel_crate: {
	kind:  "op"
	scope: "clerk"
	summary: {en: "Change the label of a crate.", zh: "给货箱换标签。"}
	keywords: ["rename"]
	args: {id: int, label: string}
	result: #Crate
}

specs: scrap_crate: {
	kind:        "op"
	scope:       "clerk"
	destructive: true
	staged:      true
	after: ["get_crate"]
	summary: {en: "Scrap a crate for good.", zh: "永久报废货箱。"}
	args: {id: int, why: *"broken" | string}
	result: scrapped: int
}

specs: ship_crate: {
	kind:   "op"
	scope:  "clerk"
	expose: "tool"
	staged: true
	summary: {en: "Ship a crate.", zh: "把货箱发运出去。"}
	args: id: int
	preview: {cost: int, notes?: string}
	errors: held: nextMoves: [{query: "audit_books"}]
	errors: held: say: {en: "Crate {args.id} is held.", zh: "货箱 {args.id} 被扣下了。"}
}

specs: weigh_crate: {
	kind:    "op"
	scope:   "clerk"
	planned: true
	summary: {en: "Weigh a crate.", zh: "给货箱称重。"}
}

specs: audit_books: {
	kind:  "query"
	group: "books"
	scope: "boss"
	summary: {en: "Audit the books.", zh: "核查账目。"}
}

specs: dump: {
	kind:   "query"
	expose: "http"
	summary: {en: "Dump the crates.", zh: "导出全部货箱。"}
}
