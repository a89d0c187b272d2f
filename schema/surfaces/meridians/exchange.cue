package meridians

import (
	"list"

	"github.com/waymark/waymark/schema/surfaces/meridians-central/plane"
)

// The exchange is the central plane's, and Meridians relays it.
specs:    plane.exchange
entities: plane.entities

for id, _ in plane.exchange if id != "exchange_publish" && id != "exchange_rate" {
	specs: (id): expose: "tool"
}

_describeMoves: exchange: {query: "exchange_browse", when: "to adopt a model from the shared shelf"}

specs: exchange_publish: {
	summary: "Publish snapshots of your records: one makes a model, several a collection. A new listing is visible to you alone."
	keywords: ["share", "upload", "version"]
	args: {
		plane.#Publication
		recordIds: [#RecordID, ...#RecordID] & list.MaxItems(plane.#MaxMembers) & list.UniqueItems()
	}
	examples: [{title: "Harbour freight", recordIds: [1]}]
}

#AdoptedRecord: {id: #RecordID, title: string, documents: int}

specs: exchange_adopt: {
	summary: "Fork a listing, verify its digest, and get new records of your own: one for a model, one for each member of a collection."
	result: {
		listingId: plane.#ListingID
		title:     string
		version:   int
		// The digest that the snapshots were verified against.
		digest: string
		records: [...#AdoptedRecord] & list.MaxItems(plane.#MaxMembers)
	}
	delta: created: [...#RecordID] & list.MaxItems(plane.#MaxMembers)
	say: "Verified version {result.version} of {result.title}, and made {result.records, plural, one {one new record} other {# new records}} from it."
	nextMoves: [
		{action: "focus", when: "to work on this record", each: of: "result.records", bind: record_id: "item.id"},
		{query: "list_documents", when: "to see the evidence that came with it", bind: record_id: "result.records[0].id"},
	]
}
