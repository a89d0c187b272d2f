package meridians

import (
	"list"
	"strings"
	"time"
)

entities: record: summary: "Dated evidence on one subject, and the beliefs that it has moved."

#RecordID: int & >=1 @entity(record)

// A line of evidence for and against one claim, such as port-reopens.
#StreamName: =~"^[a-z0-9]+(-[a-z0-9]+)*$" & strings.MaxRunes(40)

#Day: time.Format("2006-01-02")

#Line: =~"\\S" & strings.MaxRunes(160)

#Record: {
	id:        #RecordID
	title:     string
	summary:   string
	documents: int
	// Documents that no run has read yet.
	unread:    int
	positions: int
}

#DocumentBrief: {
	record_id: #RecordID
	// Its place in the record, from 1.
	"number": int
	stream:   string
	date:     string
	title:    string
	// The points by which it moved its stream's belief. Null until a run reads it.
	shift: int | null
}

#Document: {
	#DocumentBrief
	body: string
}

#Change: {
	id:        int
	record_id: #RecordID
	kind:      "record" | "document" | "belief" | "directive" | "position" | "merge"
	text:      string
	at:        time.Time
}

// Further ways out of describe, which other files add by name.
_describeMoves: {}

specs: describe: {
	kind:    "query"
	group:   "Record"
	scope:   "director"
	entry:   true
	summary: "Tell where you are: the focused record, and your newest ones."
	result: {
		focused: #Record | null
		// How many records you have.
		total:  int
		newest: [...#Record] & list.MaxItems(10)
	}
	// The focused record is in the working set, so this is a list of records, and the first place to look for one.
	marks: "result.focused.id": null
	say: "You have {result.total, plural, =0 {no records} one {one record} other {# records}}."
	nextMoves: [
		{action: "focus", when: "to work on this record", only: result: focused: null, each: of: "result.newest", bind: record_id: "item.id"},
		{query: "read_loop", when: "to see what awaits you", only: result: focused: !=null, bind: record_id: "result.focused.id"},
		{query: "read_hotspots", when: "to see when beliefs moved", only: result: focused: !=null, bind: record_id: "result.focused.id"},
		{query: "list_records", when: "to choose another record", only: result: total: >1},
		{op: "create_record", when: "to take up a new subject"},
		{query: "game-list", when: "to go back to a game", only: result: total: >0},
		for move in _describeMoves {move},
	]
}

specs: focus: {
	kind:       "action"
	group:      "Record"
	scope:      "director"
	expose:     "tool"
	idempotent: true
	summary:    "Choose the record that later calls work on."
	args: record_id: #RecordID
	result: #Record
	delta: {
		// The record that had the focus before.
		previous: #RecordID | null
	}
	say: "Record {result.id}, {result.title}, has the focus."
	nextMoves: [
		{query: "read_loop", when: "to see what awaits you", bind: record_id: "result.id"},
		{query: "list_documents", when: "to see the evidence", bind: record_id: "result.id"},
	]
}

specs: list_documents: {
	kind:    "query"
	group:   "Record"
	scope:   "director"
	entry:   true
	summary: "List documents in the order they came: those of one record, by default the focused one, or of all yours if none is."
	args: {
		record_id?: #RecordID
		stream?:    #StreamName
	}
	page: {of: #DocumentBrief, full: #Document}
	say: "{page.count, plural, =0 {No documents.} one {One document.} other {# documents.}}"
	nextMoves: [
		{query: "read_loop", when: "to see what they add up to", bind: record_id: "result.items[0].record_id"},
		{query: "read_hotspots", when: "to see when beliefs moved", bind: record_id: "result.items[0].record_id"},
		{query: "describe", when: "to find a record or start one", only: result: items: []},
	]
}

specs: whats_changed: {
	kind:    "query"
	group:   "Record"
	scope:   "director"
	expose:  "tool"
	summary: "List changes, newest first: those of one record, by default the focused one, or of all yours if none is."
	args: {
		record_id?: #RecordID
		// The id of the last change that you saw.
		since: *0 | int & >=0
	}
	page: of: #Change
	say: "{page.count, plural, =0 {Nothing has changed.} one {One change.} other {# changes.}}"
	nextMoves: [
		{query: "read_loop", when: "to act on it", bind: record_id: "result.items[0].record_id"},
		{query: "describe", when: "to find your bearings"},
	]
}

specs: list_records: {
	kind:    "query"
	group:   "Record"
	scope:   "director"
	summary: "List your records, newest first."
	page: of: #Record
	say: "{page.count, plural, =0 {No records.} one {One record.} other {# records.}}"
	nextMoves: [{action: "focus", when: "to work on this record", each: of: "result.items", bind: record_id: "item.id"}]
}

specs: create_record: {
	kind:    "op"
	group:   "Record"
	scope:   "director"
	summary: "Start an empty record, and focus it."
	keywords: ["new", "subject"]
	args: {
		title:   #Line
		summary: *"" | string & strings.MaxRunes(500)
	}
	result: #Record
	delta: created: #RecordID
	say: "Record {result.id} is new, and has the focus."
	nextMoves: [{op: "add_document", when: "to give it evidence", bind: record_id: "result.id"}]
}

specs: add_document: {
	kind:    "op"
	group:   "Record"
	scope:   "director"
	summary: "Add a dated document to a stream, which opens at even odds if it is new. No belief moves until a run reads it."
	keywords: ["evidence", "news", "source"]
	args: {
		record_id: #RecordID
		stream:    #StreamName
		date:      #Day
		title:     #Line
		body:      *"" | string & strings.MaxRunes(4000)
	}
	examples: [{record_id: 1, stream: "port-reopens", date: "2026-03-02", title: "Dredging approved"}]
	result: #DocumentBrief
	delta: stream_opened: bool
	say: "Added document {result.number} to {result.stream}."
	errors: stream_merged: _streamMerged
	nextMoves: [
		{query: "read_loop", when: "once the evidence is in", bind: record_id: "result.record_id"},
		{op: "add_document", when: "to add another", bind: {record_id: "result.record_id", stream: "result.stream"}},
	]
}

specs: subscribe_stream: {
	kind:    "op"
	group:   "Record"
	scope:   "director"
	planned: true
	summary: "Fill a stream from an Atom or RSS feed."
	args: {
		record_id: #RecordID
		stream:    #StreamName
		url:       string & strings.MaxRunes(2000)
	}
}
