package conduit

surface: {
	name:           "conduit"
	maxAnswerBytes: 5000
	upstream: {url: "https://api.example.com/v1", headers: "X-Version": "2"}
}

#Colour: {r: int, g: int}
#File: {name?: string, content_type?: string, text?: string, base64?: string}
#Item: {id: int, name: string, owner?: {id: int}, tags?: [...string]}
#Row: {id: int, pad: string}

specs: [string]: {kind: *"query" | "op", summary: "Ask the API."}

specs: get_item: {
	entry: true
	args: id: int
	result: #Item
	errors: locked: {status: 423, say: "It is locked."}
	upstream: http: "GET /items/{id}"
	nextMoves: [{op: "delete_item", bind: id: "result.id"}, {query: "get_item", bind: id: "result.owner.id"}]
}
specs: delete_item: {kind: "op", staged: true, args: id: int, upstream: http: "DELETE /items/{id}"}
specs: put_item: {kind: "op", args: id: int, upstream: http: "PUT /items/{id}"}
specs: touch: {kind: "op", idempotent: true, upstream: http: "POST /touch"}

specs: in_path: {
	args: {simple: [...string], label: [...string], matrix: [...string], spread: #Colour, rest: string}
	upstream: http: "GET /p/{simple}/{label}/{matrix}/{spread}/{rest}"
	upstream: params: {
		label: {style: "label", explode: true}
		matrix: style: "matrix"
		spread: {style: "matrix", explode: true}
		rest: style: "segments"
	}
}

specs: in_query: {
	args: {
		[=~"^(form|comma|space|pipe|tab|heads)$"]: [...string]
		form?: _, comma?: _, space?: _, pipe?: _, tab?: _, heads?: _
		spread?: #Colour, flat?: #Colour, deep?: {eq?: string, any?: [...int]}, json?: #Colour
		crumb?: string
	}
	upstream: http: "GET /q?fixed=1"
	upstream: params: {
		comma: explode: false
		flat: explode:  false
		space: style:   "spaceDelimited"
		pipe: style:    "pipeDelimited"
		tab: style:     "tabDelimited"
		deep: style:    "deepObject"
		json: style:    "json"
		heads: {in: "header", name: "X-Heads"}
		crumb: in: "cookie"
	}
}

specs: post_json: {kind: "op", args: {n?: int, note?: string | null}, upstream: http: "POST /json"}
specs: post_form: {
	kind: "op"
	args: {note: string, tags: [...string], deep: #Colour}
	upstream: {http: "POST /form", encoding: "form", params: deep: style: "deepObject"}
}
specs: post_parts: {
	kind: "op"
	args: {note?: string, deep?: [...int], colour?: #Colour, files?: [...#File]}
	upstream: {http: "POST /parts", encoding: "multipart", params: {files: style: "file", deep: style: "deepObject"}}
}
specs: post_raw: {kind: "op", args: file: #File, upstream: {http: "POST /raw", encoding: "raw", params: file: in: "whole"}}

for scheme, how in {bearer: {}, basic: {}, none: {}, header: {name: "X-Key", prefix: "key "}, query: name: "key", cookie: name: "key"} {
	specs: "by_\(scheme)": upstream: {http: "GET /auth", auth: how & {"scheme": scheme}}
}

for id, how in {
	whole: items: "data.rows"
	cursor: {items: "data.rows", paging: {style: "cursor", param: "after", size: "size", next: "next"}}
	page: paging: {style: "page", param: "page", size: "size"}
	counted: {items: "data.rows", paging: {style: "page", param: "page", size: "size", total: "total"}}
	offset: paging: {style: "offset", param: "offset", size: "size"}
	link: paging: {style: "link", size: "size"}
} {
	specs: "list_\(id)": {page: of: #Row, upstream: how & {http: "GET /\(id)"}}
}
