package meridians

import (
	"list"
	"strings"
	"time"
)

entities: position: {summary: "A question about a stream, with a confidence that evidence revises.", within: "record"}

#PositionID: =~"^POS-[1-9][0-9]{0,8}$" @entity(position)

// A rule that revises a position once, at the first later document of its stream that mentions some words.
#Check: {
	mentions: =~"\\S" & strings.MaxRunes(60)
	// The points to add to the confidence.
	shift: int & >=-50 & <=50
}

#Checks: *[] | [...#Check] & list.MaxItems(8)

#Position: {
	id:        #PositionID
	record_id: #RecordID
	stream:    #StreamName
	question:  string
	// The chance of yes, in percent.
	confidence: int
	// How its stream came out, once that is merged.
	outcome: #Verdict | null
	checks:  [...#CheckState] & list.MaxItems(8)
	// Oldest first, from the stake.
	revisions: [...#Revision] & list.MaxItems(9)
}

#CheckState: {
	mentions: string
	shift:    int
	// The number of the document that fired it.
	fired_by: int | null
}

#Revision: {
	confidence: int
	reason:     string
	document:   int | null
	at:         time.Time
}

specs: create_position: _loopTool & {
	kind:    "op"
	summary: "Stake a position on a stream now, with checks that later documents may fire."
	after: ["read_loop"]
	args: {
		record_id: #RecordID
		stream:    #StreamName
		question:  #Line
		// The chance of yes, in percent. The stream's belief when left out.
		confidence?: int & >=1 & <=99
		checks:      #Checks
	}
	result: #Position
	delta: created: #PositionID
	say: "Staked {result.id} at {result.confidence}%."
	errors: stream_merged: _streamMerged
	nextMoves: [
		{query: "read_positions", when: "to read its trail", bind: {record_id: "result.record_id", position_id: "result.id"}},
		{op: "research_run", when: "once new documents are in, to apply its checks", bind: record_id: "result.record_id"},
	]
}

specs: research_run: _loopRun & {
	summary: "Apply every position's checks to the documents that they have not met."
	// The first 50; the feed has them all.
	delta: revised: [...{id: #PositionID, from: int, to: int}] & list.MaxItems(50)
	say: "Run {result.id} fired {result.count, plural, =0 {no checks} one {one check} other {# checks}}."
	nextMoves: [_reorient, {query: "read_positions", when: "to read the revision trail", bind: record_id: "result.record_id"}]
}

specs: read_positions: _loopTool & {
	kind:    "query"
	summary: "Read a record's positions, each with its checks and its revision trail."
	args: {
		record_id: #RecordID
		// Only this one.
		position_id?: #PositionID
	}
	page: {of: #Position, default: 10}
	say: "{page.count, plural, =0 {No positions.} one {One position.} other {# positions.}}"
	nextMoves: [{query: "read_loop", when: "to see what is due", bind: record_id: "args.record_id"}]
}
