package driftless

import "list"

// Each card stands at one position. The handlers ask this table which changes are legal.
machines: card: {
	name:  "The card"
	start: "todo"
	positions: ["todo", "in_progress", "blocked", "done", "cancelled"]
	triggers: ["start", "finish", "block", "release", "cancel", "reopen"]
	edges: {
		todo: {start: "in_progress", block: "blocked", cancel: "cancelled"}
		in_progress: {finish: "done", block: "blocked", release: "todo", cancel: "cancelled"}
		blocked: {release: "todo", cancel: "cancelled"}
		done: reopen:      "todo"
		cancelled: reopen: "todo"
	}
}

#CardStatus: or(machines.card.positions)

// 0 is the most urgent.
#Priority: int & >=0 & <=4

// Cards of the same project that must be done first.
#Dependencies: [...#ID] & list.MaxItems(20) & list.UniqueItems()

#Project: {
	id:    #ID
	title: string
}

#CardBrief: {
	id:         #ID
	project_id: #ID
	title:      string
	status:     #CardStatus
	priority:   #Priority
	// The card is todo, and every card that it depends on is done.
	ready: bool
}

#Card: {
	#CardBrief
	body: string
	// The slug of the topic that governs the card.
	topic?: string
	// The collection that the card works on.
	collection_id?: #ID
}

// A card with what it takes to work on it.
#Bundle: {
	card: #Card
	depends_on: [...#CardBrief] & list.MaxItems(20)
	// The statuses that the machine allows next.
	can_become: [...#CardStatus] & list.MaxItems(len(machines.card.positions))
	// The status that takes the card towards done, unless it waits for another card.
	advance?: #CardStatus
	// Present while the card's collection has failed or open records.
	backlog?: {collection_id: #ID, status: #RecordStatus}
}

_bundleMoves: {
	at: string
	moves: [
		{query: "retrieve_collection", when: "to work on the card's records", bind: {id: "\(at).backlog.collection_id", status: "\(at).backlog.status"}},
		{op: "set_card", when: "to take the card up, or to mark it done once it is", bind: {project_id: "\(at).card.project_id", card_id: "\(at).card.id", status: "\(at).advance"}},
	]
}

specs: list_projects: {
	kind:    "query"
	entry:   true
	group:   "projects"
	summary: "Find projects by title."
	tool: {name: "project", action: "list"}
	http: "GET /api/projects"
	args: query?: #Words
	page: of:     #Project
	say: "{page.count, plural, =0 {No project matches.} one {One project matches.} other {Showing # projects.}}"
	nextMoves: [
		{query: "next_card", when: "to get the project's next card", each: of: "result.items", bind: project_id: "item.id"},
		{query: "list_collections", when: "if the work is in records"},
		{op: "add_project", when: "if none of these is yours"},
	]
}

specs: add_project: {
	kind:  "op"
	group: "projects"
	after: ["list_projects"]
	summary: "Create a project."
	tool: {name: "project", action: "add"}
	http: "POST /api/projects"
	args: title: #Title
	result: #Project
	say:    "Created project {result.id}."
	nextMoves: [{query: "list_cards", when: "to start on its cards", bind: project_id: "result.id"}]
}

specs: next_card: {
	kind:    "query"
	entry:   true
	group:   "projects"
	summary: "Get a project's most urgent ready card, with its bundle."
	tool: {name: "project_card", action: "next"}
	http: "GET /api/projects/{project_id}/next"
	args: project_id: #ID
	examples: [{project_id: 1}]
	result: {
		found:   bool
		bundle?: #Bundle
	}
	say: "{result.found, select, true {Card {result.bundle.card.id} is next: {result.bundle.card.title}} other {No card is ready.}}"
	nextMoves: list.Concat([(_bundleMoves & {at: "result.bundle"}).moves, [
		{query: "list_cards", when: "to look for another card", bind: project_id: "args.project_id"},
	]])
}

specs: list_cards: {
	kind:    "query"
	entry:   true
	group:   "projects"
	summary: "Find a project's cards by words, status and readiness, oldest first."
	tool: {name: "project_card", action: "list"}
	http: "GET /api/projects/{project_id}/cards"
	args: {
		project_id: #ID
		query?:     #Words
		status?:    #CardStatus
		// Leave out the cards that are not ready.
		ready: *false | bool
	}
	examples: [{project_id: 1}]
	page: {of: #CardBrief, full: #Card}
	say: "{page.count, plural, =0 {No card matches.} one {One card matches.} other {Showing # cards.}}"
	nextMoves: [
		{query: "get_card", when: "to read the first", bind: {project_id: "args.project_id", card_id: "result.items[0].id"}},
		{op: "add_card", when: "if the work is not tracked yet", bind: project_id: "args.project_id"},
		{query: "list_projects", when: "to try another project"},
	]
}

specs: get_card: {
	kind:    "query"
	entry:   true
	group:   "projects"
	summary: "Read one card, with its bundle."
	tool: {name: "project_card", action: "get"}
	http: "GET /api/projects/{project_id}/cards/{card_id}"
	args: {project_id: #ID, card_id: #ID}
	examples: [{project_id: 1, card_id: 1}]
	result: #Bundle
	say:    "Card {result.card.id} has the status {result.card.status}."
	nextMoves: list.Concat([(_bundleMoves & {at: "result"}).moves, [
		{query: "next_card", when: "to get a card that is ready", bind: project_id: "args.project_id"},
		{query: "get_topic", when: "to read what governs the card", bind: slug: "result.card.topic"},
	]])
}

specs: add_card: {
	kind:  "op"
	group: "projects"
	after: ["list_cards"]
	summary: "Add a card. It starts as todo, with priority 2 unless you give one."
	tool: {name: "project_card", action: "add"}
	http: "POST /api/projects/{project_id}/cards"
	args: {
		project_id:     #ID
		title:          #Title
		body?:          #Prose
		priority?:      #Priority
		depends_on?:    #Dependencies
		topic?:         #Slug
		collection_id?: #ID
	}
	result: #CardBrief
	say:    "Added card {result.id}."
	nextMoves: [{query: "get_card", when: "to check it", bind: {project_id: "result.project_id", card_id: "result.id"}}]
}

_rereadCard: [{query: "get_card", when: "to see what the card allows and waits for", bind: {project_id: "args.project_id", card_id: "args.card_id"}}]

specs: set_card: {
	kind:       "op"
	group:      "projects"
	idempotent: true
	after: ["next_card", "get_card"]
	summary: "Change a card's status or other fields. A list of dependencies replaces the old one."
	tool: {name: "project_card", action: "set"}
	http: "PATCH /api/projects/{project_id}/cards/{card_id}"
	args: {
		project_id:     #ID
		card_id:        #ID
		status?:        #CardStatus
		title?:         #Title
		body?:          #Prose
		priority?:      #Priority
		depends_on?:    #Dependencies
		topic?:         #Slug
		collection_id?: #ID
	}
	result: #CardBrief
	delta: {from: #CardStatus, to: #CardStatus}
	say: "Card {result.id} now has the status {result.status}."
	errors: {
		illegal_status: nextMoves: _rereadCard
		not_ready: {say: "Card {args.card_id} depends on cards that are not done.", nextMoves: _rereadCard}
		dependency_cycle: {say: "Card {args.card_id} would come to depend on itself.", nextMoves: _rereadCard}
	}
	nextMoves: [
		{query: "get_card", when: "to go on with it", only: result: status: "in_progress", bind: {project_id: "result.project_id", card_id: "result.id"}},
		{query: "next_card", when: "to get the next card", bind: project_id: "result.project_id"},
	]
}
