package meridians

import (
	"list"
	"strings"
	"time"
)

#RecordID: int & >=1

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
	say: "You have {result.total, plural, =0 {no records} one {one record} other {# records}}."
	nextMoves: [
		{action: "focus", when: "to work on this record", each: of: "result.newest", bind: record_id: "item.id"},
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
}
