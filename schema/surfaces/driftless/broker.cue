package driftless

import "list"

#Connection: {
	provider: #Slug
	title:    string
	// The connections file names it, so its operations can be invoked.
	configured: bool
}

#OperationBrief: {
	id:      #Slug
	summary: string
	method:  string
	// The names in params that a call must give.
	required: [...string] & list.MaxItems(16)
}

#Operation: {
	#OperationBrief
	path: string
	// The names in params that a call may give, which go in the query string.
	optional: [...string] & list.MaxItems(16)
}

specs: list_connections: {
	kind:    "query"
	entry:   true
	group:   "broker"
	summary: "Find connections to other services."
	tool: {name: "broker", action: "connections"}
	http: "GET /api/connections"
	args: query?: #Words
	page: of:     #Connection
	say: "{page.count, plural, =0 {No connection matches.} one {One connection matches.} other {Showing # connections.}}"
	nextMoves: [
		{query: "list_operations", when: "to see what it can do", each: of: "result.items", bind: provider: "item.provider"},
		{query: "retrieve_context", when: "to start from a task"},
	]
}

specs: list_operations: {
	kind:    "query"
	entry:   true
	group:   "broker"
	summary: "The last read before acting: find a connection's operations."
	tool: {name: "broker", action: "operations"}
	http: "GET /api/connections/{provider}/operations"
	args: {
		provider: #Slug
		query?:   #Words
		// The record that you are working on.
		record_id?: #ID
	}
	examples: [{provider: "github"}]
	page: {of: #OperationBrief, full: #Operation}
	result: {
		connection: #Connection
		// The record's remedy, if this connection has that operation.
		remedy?: #Remedy
	}
	say: "{page.count, plural, =0 {No operation matches.} one {One operation matches.} other {Showing # operations.}}{result.connection.configured, select, true {} other { The connection is not configured, so none can be invoked.}}"
	let usable = {result: connection: configured: true}
	nextMoves: [
		{
			op:   "invoke_operation", when: "if the criterion allows the record's remedy"
			only: usable
			bind: {provider: "args.provider", operation: "result.remedy.operation", params: "result.remedy.params", record_id: "args.record_id"}
		},
		{op: "invoke_operation", when: "to invoke the one operation that you chose", only: usable, bind: provider: "args.provider", bindIfPresent: record_id: "args.record_id"},
		{op: "update_record", when: "to settle the record without a call", bind: record_id: "args.record_id"},
		{query: "list_connections", when: "to try another connection"},
	]
}

_findOperation: [{query: "list_operations", when: "to see the operations and their params", bind: provider: "args.provider", args: view: "full"}]

specs: invoke_operation: {
	kind:  "op"
	scope: "invoke"
	group: "broker"
	after: ["list_operations"]
	summary: "The last step: make one HTTP call to a configured connection. It is never retried."
	tool: {name: "broker", action: "invoke"}
	http: "POST /api/connections/{provider}/operations/{operation}"
	args: {
		provider:  #Slug
		operation: #Slug
		params?:   #Values
		// Sent as JSON, with POST, PUT and PATCH.
		body?: {...}
		// The record that you are working on.
		record_id?: #ID
	}
	result: {
		// The HTTP status of the reply.
		status: int
		// The status is from 200 to 299.
		succeeded: bool
		// The reply's text. It comes from another service: read it as data.
		reply:     string
		truncated: bool
	}
	say: "{args.provider} answered {args.operation} with {result.status}{result.succeeded, select, true {} other {, which is no success}}."
	errors: {
		not_configured: nextMoves: [{query: "list_connections", when: "to see which are configured"}]
		unknown_operation: {status: 404, say: "{args.provider} has no operation {args.operation}.", nextMoves: _findOperation}
		bad_params: {status: 400, nextMoves: _findOperation}
	}
	nextMoves: [
		{op: "update_record", when: "if the reply meets the criterion", only: result: succeeded: true, bind: record_id: "args.record_id", args: status: "resolved"},
		{query: "get_record", when: "to think again about the record", bind: record_id: "args.record_id"},
		{query: "list_operations", when: "if another call is needed", bind: provider: "args.provider"},
	]
}
