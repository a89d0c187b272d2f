package sampler

import "time"

#Row: {
	id:    int
	state: "open" | "done"
	owner?: {name: string | null}
}

specs: list: {
	kind:  "query"
	entry: true
	scope: "read"
	args: {q?: string, order: *"up" | "down", min: *0 | int}
	page: {of: #Row, default: 2, max: 4}
	result: total: int
	say: {
		en: "{page.count} of {result.total, number}: {result.items[*].id}."
		zh: "共 {result.total, number} 条，本页是 {result.items[*].id}。"
	}
	nextMoves: [
		{action: "focus", each: {of: "result.items", max: 2}, only: item: state: "open", bind: doc_id: "item.id"},
		{op: "label", bind: {ids: "result.items[*].id", "meta.owner": "result.items[0].owner.name"}, args: meta: source: "list"},
		{op: "purge", only: result: has_more: false},
		{query: "report"},
	]
}

specs: focus: {
	kind: "action"
	args: doc_id: int
	delta: from: int | null
	errors: {
		locked: {status: 423, say: {en: "Document {args.doc_id} is locked.", zh: "文档 {args.doc_id} 已锁定。"}, nextMoves: []}
		not_found: nextMoves: [{query: "numbers"}]
	}
	nextMoves: [{query: "doc"}]
}

specs: doc: {
	kind: "query"
	tool: {name: "doc"}
	aliases: ["read_doc"]
	args: doc_id:   int
	result: doc_id: int
}

specs: rename: {
	kind: "op"
	tool: {name: "doc", given: "title"}
	args: {doc_id: int, title: string}
	result: title: string
}

specs: label: {
	kind:  "op"
	scope: "write"
	tool: {name: "bulk", action: "label"}
	args: {ids: [...int], meta: {owner: string, source: string, why: string}}
}

specs: purge: {
	kind:        "op"
	scope:       "admin"
	destructive: true
	tool: {name: "bulk", action: "purge"}
}

specs: report: {
	kind:   "query"
	expose: "http"
}

specs: later: {
	kind:    "op"
	planned: true
}

#Facts: {
	shape?: #Shape
	count?: int
	share?: number
	flag?:  bool
	name?:  string | null
	at?:    time.Time
	words?: [...string]
	counts?: #Counts
}

// describe answers with its arguments, for sentences and patterns to read.
specs: describe: {
	kind:   "query"
	entry:  true
	args:   #Facts
	result: #Facts
	say: {
		en: "{result.count, plural, offset:1 =0 {nobody} =1 {you} one {you and # other} other {you and # others}}" +
			"/{result.count, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}" +
			"/{result.share, plural, one {# share} other {# shares}}" +
			"/{result.flag, select, true {on} other {off}}" +
			"/{result.shape.kind, select, circle {round {result.shape.size}} other {angular}}" +
			"/{result.name}/{result.at, date}/{result.words}/{result.counts.x}/'{'it''s'}' %d \"\\\\\""
		zh: "{result.count, plural, =0 {没有人} other {# 人}}/{result.at, date}/{result.words}"
	}
	nextMoves: [
		{op: "echo", args: type: "round", only: result: shape: kind: "circle"},
		{op: "echo", args: type: "sized", bind: score: "result.shape.size"},
		{op: "echo", args: type: "range", only: result: count: >=2 & <5 & !=3},
		{op: "echo", args: type: "either", only: {result: flag: true} | {result: share: >0.5}},
		{op: "echo", args: type: "null", only: result: name: null},
		{op: "echo", args: type: "pattern", only: result: name: =~"^A"},
		{op: "echo", args: type: "empty", only: result: words: []},
		{op: "echo", args: type: "entry", bind: big: "result.counts.x", bindIfPresent: user_name: "result.name"},
	]
}
