package sampler

surface: {
	name:    "sampler"
	version: "1.0.0"
	languages: ["en", "zh"]
	summary: {en: "Every construct of the language.", zh: "语言里的每一种写法。"}
	defaultScopes: ["write"]
	workingSet: {doc_id: int, note: string}
	waivers: [{rule: "isolated", spec: "rename", reason: "It is here to share a tool."}]
	fallbackMoves: [{query: "list"}, {query: "doc", bind: doc_id: "working_set.doc_id"}]
}

scopes: {
	read: {}
	write: includes: ["read"]
	admin: includes: ["write"]
}

specs: [ID=string]: summary: _ | *{en: "Sample \(ID).", zh: "示例 \(ID)。"}
