package driftless

#RecordStatus: "open" | "failed" | "resolved" | "dismissed"

#CollectionBrief: {
	id:    #ID
	title: string
	// The project that tracks work on the records.
	project_id?: #ID
}

#Collection: {
	#CollectionBrief

	// How to judge the records. Read it before them.
	criterion: string
}

// The broker's call that would settle a record.
#Remedy: {
	provider:  #Slug
	operation: #Slug
	params:    *{} | #Values
}

#RecordBrief: {
	id:            #ID
	collection_id: #ID
	title:         string
	status:        #RecordStatus
}

#Record: {
	#RecordBrief
	note:    string
	fields:  #Values
	remedy?: #Remedy
}

specs: list_collections: {
	kind:    "query"
	entry:   true
	group:   "collections"
	summary: "Find collections by title and criterion."
	tool: {name: "collection", action: "list"}
	http: "GET /api/collections"
	args: query?: #Words
	page: {of: #CollectionBrief, full: #Collection}
	say: "{page.count, plural, =0 {No collection matches.} one {One collection matches.} other {Showing # collections.}}"
	nextMoves: [
		{query: "retrieve_collection", when: "to get its criterion and records", each: of: "result.items", bind: id: "item.id"},
		{query: "list_connections", when: "if the work is in another service"},
		{op: "add_collection", when: "if none of these is yours"},
	]
}

specs: add_collection: {
	kind:  "op"
	group: "collections"
	after: ["list_collections"]
	summary: "Create a collection."
	tool: {name: "collection", action: "add"}
	http: "POST /api/collections"
	args: {
		title: #Title
		// How to judge the records.
		criterion:   #Prose
		project_id?: #ID
	}
	result: #CollectionBrief
	say:    "Created collection {result.id}."
	nextMoves: [{query: "retrieve_collection", when: "to start on its records", bind: id: "result.id"}]
}

specs: retrieve_collection: {
	kind:    "query"
	entry:   true
	group:   "collections"
	summary: "Get a collection's criterion, to read first, and its records by words and status, oldest first."
	tool: {name: "collection", action: "retrieve"}
	http: "GET /api/collections/{id}"
	args: {
		id:      #ID
		query?:  #Words
		status?: #RecordStatus
	}
	examples: [{id: 1}]
	page: {of: #RecordBrief, full: #Record}
	result: collection: #Collection
	say: "Read the criterion first. {page.count, plural, =0 {No record matches.} one {One record matches.} other {Showing # records.}}"
	nextMoves: [
		{query: "get_record", when: "to work on the first record", bind: record_id: "result.items[0].id"},
		{query: "next_card", when: "to go back to the tracked work", bind: project_id: "result.collection.project_id"},
		{op: "add_record", when: "if a record is missing", bind: collection_id: "args.id"},
		{query: "list_collections", when: "to try another collection"},
	]
}

specs: get_record: {
	kind:    "query"
	group:   "collections"
	summary: "Read one record in full."
	tool: {name: "collection_record", action: "get"}
	http: "GET /api/records/{record_id}"
	args: record_id: #ID
	result: #Record
	say:    "Record {result.id} is {result.status}."
	nextMoves: [
		{
			query: "list_operations", when: "to find the call that would settle it"
			only: result: status: "open" | "failed"
			bind: {provider: "result.remedy.provider", record_id: "result.id"}
		},
		{op: "update_record", when: "to record what you decided", only: result: status: "open" | "failed", bind: record_id: "result.id"},
		{query: "retrieve_collection", when: "to see the other records", bind: id: "result.collection_id"},
	]
}

specs: add_record: {
	kind:  "op"
	group: "collections"
	after: ["retrieve_collection"]
	summary: "Add a record. It is open unless you give a status."
	tool: {name: "collection_record", action: "add"}
	http: "POST /api/collections/{collection_id}/records"
	args: {
		collection_id: #ID
		title:         #Title
		status?:       #RecordStatus
		note?:         #Prose
		fields?:       #Values
		remedy?:       #Remedy
	}
	result: #RecordBrief
	say:    "Added record {result.id}."
	nextMoves: [{query: "get_record", when: "to check it", bind: record_id: "result.id"}]
}

specs: update_record: {
	kind:       "op"
	group:      "collections"
	idempotent: true
	after: ["get_record", "list_operations"]
	summary: "Change one record. Each value that you give replaces the old one whole."
	tool: {name: "collection_record", action: "update"}
	http: "PATCH /api/records/{record_id}"
	args: {
		record_id: #ID
		status:    #RecordStatus
		title?:    #Title
		note?:     #Prose
		fields?:   #Values
		remedy?:   #Remedy
	}
	result: {
		#RecordBrief
		previous_status: #RecordStatus
	}
	say: "Record {result.id} is now {result.status}."
	nextMoves: [{query: "retrieve_collection", when: "to see what is left", bind: {id: "result.collection_id", status: "result.previous_status"}}]
}
