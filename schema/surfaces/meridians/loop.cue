package meridians

import (
	"list"
	"time"
)

#Verdict: "yes" | "no"

#Stream: {
	name: #StreamName
	// The chance of its claim, in percent.
	belief:    int
	documents: int
	// Null until it is merged.
	outcome: #Verdict | null
}

#Directive: {
	id:        int
	record_id: #RecordID
	kind:      "position" | "merge"
	stream:    #StreamName
	question:  string | null
	outcome:   #Verdict | null
}

#Run: {
	id:        int
	record_id: #RecordID
	kind:      "domain" | "research" | "project" | "tutor"
	at:        time.Time
}

#RunResult: {
	#Run

	// How many documents it read, checks it fired, positions it established or streams it merged.
	count: int
}

#BeliefMove: {stream: #StreamName, from: int, to: int}

#Fold: {
	// How many were read.
	documents: int
	beliefs:   [...#BeliefMove] & list.MaxItems(40)
}

#Arming: {
	// The directive of the same kind and stream that this one took the place of.
	replaced: int | null
}

_streamMerged: {
	say: "The stream {args.stream} has been merged, so it takes nothing more."
	nextMoves: [{query: "read_loop", when: "to see the open streams", bind: record_id: "args.record_id"}]
}

_loopTool: {group: "Loop", scope: "director", expose: "tool"}

_loopRun: _loopTool & {
	kind: "op"
	after: ["read_loop"]
	args: record_id: #RecordID
	result: #RunResult
}

_reorient: {query: "read_loop", when: "first, to see where the run left things", bind: record_id: "result.record_id"}

specs: read_loop: _loopTool & {
	kind:    "query"
	summary: "Read a record's loop: its beliefs, what is armed, what awaits a run, and the latest of its feed."
	args: record_id: #RecordID
	result: {
		record: #Record
		open:   [...#Stream] & list.MaxItems(40)
		merged: [...#Stream] & list.MaxItems(40)
		armed:  [...#Directive] & list.MaxItems(80)
		// What each kind of run would find to do.
		due: {
			// Unread documents.
			domain: int
			// Positions with a check that has not met every document.
			research: int
			// Armed positions.
			project: int
			// Streams that are designated or decisive.
			tutor: int
		}
		// Streams that lean far enough for a position, and have none.
		proposals: [...{stream: #StreamName, question: string}] & list.MaxItems(3)
		feed:      [...#Change] & list.MaxItems(5)
		last_run:  #Run | null
	}
	say: "{result.record.title} has {result.open, plural, one {one open stream} other {# open streams}}, {result.due.domain, plural, one {one unread document} other {# unread documents}} and {result.armed, plural, one {one armed directive} other {# armed directives}}."
	let on = {bind: record_id: "result.record.id"}
	nextMoves: [
		on & {op: "run_domain_loop", when: "to read the new documents", only: result: due: domain: >0},
		on & {op: "research_run", when: "to check the positions against them", only: result: due: research: >0},
		on & {op: "run_loop_project", when: "to establish the armed positions", only: result: due: project: >0},
		on & {op: "stage_loop_directive", when: "if you accept this proposal", each: of: "result.proposals", bind: {stream: "item.stream", question: "item.question"}},
		on & {query: "read_hotspots", when: "to see when beliefs moved", only: result: record: documents: >0},
		on & {query: "read_positions", when: "to see how the positions have fared", only: result: record: positions: >0},
		on & {op: "create_position", when: "if you can call a question now", each: {of: "result.open", max: 2}, bind: stream: "item.name"},
		on & {op: "stage_loop_merge", when: "if you know how this stream came out", each: {of: "result.open", max: 2}, bind: stream: "item.name"},
		on & {op: "run_loop_tutor", when: "to merge the streams that are settled", only: result: due: tutor: >0},
		on & {op: "withdraw_loop_directive", when: "if it was a mistake", each: of: "result.armed", bind: directive_id: "item.id"},
		on & {op: "add_document", when: "if you have new evidence"},
		on & {op: "game-start", when: "to play a Scenario game on these beliefs", only: result: open: [_, ...]},
	]
}

specs: read_hotspots: _loopTool & {
	kind:    "query"
	summary: "Rank the windows of time by how far their documents moved beliefs."
	args: {
		record_id: #RecordID
		// The length of a window. Those of 7 days start on Mondays.
		days: *7 | int & >=1 & <=366
	}
	page: default: 5
	page: of: {
		from: string
		to:   string
		// The sum of the shifts, up or down.
		movement: int
		// The same, with their signs.
		net:       int
		documents: int
	}
	say: "{page.count, plural, =0 {No belief has moved.} one {One window.} other {# windows, the most moved first.}}"
	nextMoves: [
		{query: "window_context", when: "to see what happened then", each: of: "result.items", bind: {record_id: "args.record_id", from: "item.from", to: "item.to"}},
		{query: "read_loop", when: "to act on it", bind: record_id: "args.record_id"},
	]
}

specs: window_context: _loopTool & {
	kind:    "query"
	summary: "Read the documents between two days, both included, and what they did to each stream."
	args: {
		record_id: #RecordID
		from:      #Day
		to:        #Day
	}
	page: {of: #Document, default: 10}
	result: streams: [...{stream: #StreamName, net: int}] & list.MaxItems(40)
	say: "{page.count, plural, =0 {No documents} one {One document} other {# documents}} from {args.from} to {args.to}."
	nextMoves: [{query: "read_loop", when: "to act on it", bind: record_id: "args.record_id"}]
}

specs: run_domain_loop: _loopRun & {
	summary: "Read the unread documents, and fold them into beliefs and the feed."
	delta:   #Fold
	say:     "Run {result.id} read {result.count, plural, =0 {no documents} one {one document} other {# documents}}."
	nextMoves: [_reorient, {query: "whats_changed", when: "to read the feed", bind: record_id: "result.record_id"}]
}

specs: stage_loop_directive: _loopTool & {
	kind:    "op"
	summary: "Arm a position on a stream. Nothing changes until run_loop_project."
	after: ["read_loop"]
	args: {
		record_id: #RecordID
		stream:    #StreamName
		question:  #Line
		checks:    #Checks
	}
	result: #Directive
	delta:  #Arming
	say:     "Directive {result.id} is armed, not applied."
	errors: stream_merged: _streamMerged
	nextMoves: [{op: "run_loop_project", when: "to establish the position", bind: record_id: "result.record_id"}]
}

specs: stage_loop_merge: _loopTool & {
	kind:    "op"
	summary: "Arm the outcome with which a stream will merge. Nothing changes until run_loop_tutor."
	tool: {name: "stage_loop_directive", given: "outcome"}
	after: ["read_loop"]
	args: {
		record_id: #RecordID
		stream:    #StreamName
		outcome:   #Verdict
	}
	result: #Directive
	delta:  #Arming
	say:     "Directive {result.id} is armed, not applied."
	errors: stream_merged: _streamMerged
	nextMoves: [{op: "run_loop_tutor", when: "to merge the stream", bind: record_id: "result.record_id"}]
}

specs: withdraw_loop_directive: {
	kind:    "op"
	group:   "Loop"
	scope:   "director"
	summary: "Disarm a directive that no run has applied."
	after: ["read_loop"]
	args: {
		record_id:    #RecordID
		directive_id: int
	}
	result: #Directive
	delta: withdrawn: int
	say: "Directive {result.id} is withdrawn."
	nextMoves: [{query: "read_loop", when: "to see what is still armed", bind: record_id: "result.record_id"}]
}

specs: run_loop_project: _loopRun & {
	summary: "Establish every armed position, at its stream's present belief."
	delta: established: [...#PositionID] & list.MaxItems(40)
	say: "Run {result.id} established {result.count, plural, =0 {no positions} one {one position} other {# positions}}."
	nextMoves: [_reorient, {query: "read_positions", when: "to read them", only: result: count: >0, bind: record_id: "result.record_id"}]
}

specs: run_loop_tutor: _loopRun & {
	summary: "Read what is unread, then merge for good every stream that has an armed outcome or a decisive belief. It asks for no approval."
	delta: {
		#Fold
		merged: [...{stream: #StreamName, outcome: #Verdict, designated: bool}] & list.MaxItems(40)
	}
	say: "Run {result.id} merged {result.count, plural, =0 {no streams} one {one stream} other {# streams}}."
	nextMoves: [_reorient]
}
