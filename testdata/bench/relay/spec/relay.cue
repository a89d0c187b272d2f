// A surface in front of an issue tracker's API, and one call that takes large arguments.
package relay

import (
	"list"
	"time"
)

surface: {
	name:           "relay"
	summary:        "Issues of another API."
	maxAnswerBytes: 200000
	upstream: {url: "https://api.example.com", auth: scheme: "bearer"}
}

#Issue: {
	id:     int
	number: int
	title:  string
	state:  "open" | "closed"
	locked: bool
	url:    string
	user: {id: int, login: string, admin: bool}
	labels: [...{id: int, name: string, color: string}]
	comments:   int
	created_at: time.Time
	closed_at:  time.Time | null
	body:       string
}

specs: list_issues: {
	kind:    "query"
	entry:   true
	summary: "List issues."
	http:    "GET /api/issues"
	page: {of: #Issue, default: 200, max: 200}
	upstream: {http: "GET /issues", items: "issues", paging: {style: "cursor", param: "after", size: "size", next: "next"}}
	say: "Showing {page.count} issues."
	nextMoves: [{query: "get_issue", when: "to read one", each: {of: "result.items", max: 3}, bind: number: "item.number"}]
}

specs: get_issue: {
	kind:    "query"
	summary: "Read one issue."
	http:    "GET /api/issues/{number}"
	args: number: int
	result: #Issue
	upstream: http: "GET /issues/{number}"
	say: "Issue {result.number} has {result.labels, plural, other {#}} labels."
	nextMoves: [{query: "list_issues", when: "to see the others"}]
}

specs: take: {
	kind:    "op"
	entry:   true
	summary: "Take arguments, and do nothing."
	http:    "POST /api/take"
	args: {
		numbers?: [...int]
		words?: [...string]
		distinct?: [...int] & list.UniqueItems()
		counts?: [string]: int
		issues?: [...#Issue]
		free?: _
	}
	nextMoves: [{query: "list_issues", when: "to see the issues"}]
}

#Bulk: {
	numbers?: [...int]
	prices?: [string]: number
	text?: string
	free?: _
}

specs: send: {
	kind:    "op"
	entry:   true
	summary: "Send arguments on to the API."
	http:    "POST /api/send"
	args:    #Bulk
	upstream: http: "POST /send"
	nextMoves: [{query: "list_issues", when: "to see the issues"}]
}

specs: stage: {
	kind:    "op"
	entry:   true
	staged:  true
	summary: "Send arguments on to the API, once that is confirmed."
	http:    "POST /api/stage"
	args:    #Bulk
	upstream: http: "POST /send"
	nextMoves: [{query: "list_issues", when: "to see the issues"}]
}

specs: search: {
	kind:    "query"
	entry:   true
	summary: "List the issues that match the arguments."
	http:    "POST /api/search"
	args: filter: #Bulk
	page: of:     #Issue
	upstream: {http: "POST /search", items: "issues", paging: {style: "cursor", in: "body", param: "after", size: "size", next: "next"}}
	nextMoves: [{query: "list_issues", when: "to see the others"}]
}
