// The central plane of Meridians: a shared shelf of published records, and the accounts of its directors.
package central

import (
	"list"
	"strings"

	"github.com/waymark/waymark/schema/surfaces/meridians-central/plane"
)

surface: {
	name:       "meridians-central"
	version:    "1.0.0"
	summary:    "The shelf where directors publish, share and adopt expert models."
	toolPrefix: ""
	defaultScopes: ["director"]
}

scopes: {
	director: {}
	admin: includes: ["director"]
	owner: includes: ["admin"]
}

entities: plane.entities

specs: plane.exchange
specs: plane.account

// One record of a version.
#Part: {
	name: plane.#ListingTitle
	// The record's snapshot. The central plane keeps it and never looks inside.
	content: string & strings.MinRunes(1)
}

#Parts: [#Part, ...#Part] & list.MaxItems(plane.#MaxMembers)

specs: exchange_publish: {
	summary: "Publish snapshots, 2 MiB in all: one makes a model, several a collection. A new listing is visible to you alone."
	args: {
		plane.#Publication
		parts: #Parts
	}
	examples: [{title: "Harbour traffic", parts: [{name: "Harbour traffic", content: "{}"}]}]
}

specs: exchange_adopt: {
	summary:    "Take the snapshots of one version with their digest, and be counted among its adopters."
	idempotent: true
	result: {
		listingId: plane.#ListingID
		title:     string
		version:   int
		digest:    string
		parts:     #Parts
	}
	// 2 MiB of snapshots, were every byte escaped.
	maxAnswerBytes: 13_000_000
	say:            "Version {result.version} of {result.title} holds {result.parts, plural, one {one record} other {# records}}."
	nextMoves: [{query: "exchange_browse", when: "to go back to the shelf"}]
}
