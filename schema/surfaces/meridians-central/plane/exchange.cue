package plane

import (
	"list"
	"strings"
)

// Each surface adds the arguments of exchange_publish and the result of exchange_adopt,
// since Meridians deals in records and the central plane in their snapshots.
exchange: [=~"^exchange_"]: group: "Exchange"

exchange: exchange_browse: {
	kind:    "query"
	entry:   true
	summary: "Browse the shared shelf of expert models, newest first, 24 cards a page. The shelf goes on for as long as nextCursor is not null."
	args: {
		// Words that must all be in the title, summary or topic.
		q?:    string & strings.MaxRunes(200)
		kind?: #ListingKind
	}
	page: {of: #ShelfCard, default: 24, max: 24}
	say: "{page.count, plural, =0 {No listing matches.} one {One listing on this page.} other {# listings on this page.}}"
	nextMoves: [
		{query: "exchange_get_listing", when: "to read a card's versions and ratings", bind: listingId: "result.items[0].listingId"},
		{query: "exchange_collection_members", when: "to learn what a collection holds, which its card does not tell", each: {of: "result.items", max: 24}, only: item: kind: "collection", bind: listingId: "item.listingId"},
		{query: "account_get", when: "to see or publish listings of your own"},
	]
}

exchange: exchange_get_listing: {
	kind:    "query"
	summary: "Read one listing in full: its versions, ratings and metadata."
	args: listingId: #ListingID
	result: #Listing
	say:    "{result.title} is a {result.kind} by {result.director}, at version {result.version}."
	nextMoves: [
		{query: "exchange_collection_members", when: "before adopting, to learn what it holds", only: result: kind: "collection", bind: listingId: "result.listingId"},
		{op: "exchange_adopt", when: "if you want a copy of your own", bind: {listingId: "result.listingId", version: "result.version"}},
		{op: "exchange_set_visibility", when: "to change who sees it", only: result: yours: true, bind: listingId: "result.listingId"},
		{query: "exchange_list_grants", when: "to see who has a grant", only: result: yours: true, bind: listingId: "result.listingId"},
		{op: "exchange_rate", when: "if you have worked with it", only: result: yours: false, bind: listingId: "result.listingId"},
	]
}

exchange: exchange_collection_members: {
	kind:    "query"
	summary: "Read a collection's whole roster, together with the members that are also listed on their own."
	args: listingId: #ListingID
	result: {
		listingId: #ListingID
		title:     string
		// Everything that the collection holds.
		roster: [...#RosterEntry] & list.MaxItems(#MaxMembers)
		// Only those of the roster that have a listing. An empty list does not mean an empty collection.
		members: [...#ShelfCard] & list.MaxItems(#MaxMembers)
	}
	say: "{result.members, plural, =0 {{result.title} is not empty: it holds {result.roster, plural, one {one record} other {# records}}, none listed separately. Adopt the collection to get them.} other {{result.title} holds {result.roster, plural, one {one record} other {# records}}, {result.members, plural, other {#}} also listed separately.}}"
	errors: not_a_collection: {
		say: "Listing {args.listingId} is a single model, so it has no roster."
		nextMoves: [{query: "exchange_get_listing", when: "to read it", bind: listingId: "args.listingId"}]
	}
	nextMoves: [
		{query: "exchange_listing_summaries", when: "to read about all the listed members in one call", only: result: members: [_, ...], bind: listingIds: "result.members[*].listingId"},
		{op: "exchange_adopt", when: "to get the whole roster, the members with a null listingId included", bind: listingId: "result.listingId"},
	]
}

exchange: exchange_listing_summaries: {
	kind:    "query"
	summary: "Summarize up to 24 listings in one call."
	args: listingIds: [#ListingID, ...#ListingID] & list.MaxItems(#MaxMembers)
	result: {
		// In the order asked for.
		summaries: [...#ListingSummary] & list.MaxItems(#MaxMembers)
		// The ids that name no listing you can see.
		missing: [...#ListingID] & list.MaxItems(#MaxMembers)
	}
	// Enough for 24 listings whose every text is as long as it may be.
	marks: "result.missing[*]": null // those ids name nothing that the caller can see
	maxAnswerBytes: 120_000
	say:            "{result.summaries, plural, one {One summary} other {# summaries}}{result.missing, plural, =0 {} other {; # not found}}."
	nextMoves: [{query: "exchange_get_listing", when: "to read one in full", each: of: "result.summaries", bind: listingId: "item.listingId"}]
}

exchange: exchange_adopt: {
	kind:  "op"
	scope: "director"
	after: ["exchange_get_listing", "exchange_collection_members"]
	args: {
		listingId: #ListingID
		// The newest when absent.
		version?: int & >=1
	}
}

exchange: exchange_publish: {
	kind:  "op"
	scope: "director"
	result: #Listing
	say:    "Published version {result.version} of {result.title}. {result.visibility, select, snapshot {Only you can see it.} granted {Those with a grant can see it.} other {Everyone can see it.}}"
	nextMoves: [{query: "exchange_get_listing", when: "to check it before you share it", bind: listingId: "result.listingId"}]
}

exchange: exchange_rate: {
	kind:       "op"
	scope:      "director"
	idempotent: true
	after: ["exchange_get_listing"]
	summary: "Rate another director's listing. A later rating replaces your earlier one."
	args: {listingId: #ListingID, stars: int & >=1 & <=5}
	result: #ListingSummary
	say:    "You rated {result.title} {args.stars} out of 5."
	nextMoves: [{query: "exchange_browse", when: "to go back to the shelf"}]
}

exchange: exchange_set_visibility: {
	kind:       "op"
	scope:      "director"
	idempotent: true
	after: ["exchange_get_listing"]
	summary: "Set who sees a listing of yours: snapshot (you alone), granted (those with a grant too) or public."
	args: {listingId: #ListingID, visibility: #Visibility}
	result: #ShelfCard
	delta: {from: #Visibility, to: #Visibility}
	say: "{result.title} is now visible to {result.visibility, select, snapshot {you alone} granted {you and those with a grant} other {everyone}}."
	nextMoves: [
		{op: "exchange_grant", when: "to let a director in", only: result: visibility: "granted", bind: listingId: "result.listingId"},
		{query: "exchange_list_grants", when: "to see who has a grant", bind: listingId: "result.listingId"},
	]
}

exchange: exchange_grant: {
	kind:       "op"
	scope:      "director"
	idempotent: true
	after: ["exchange_get_listing"]
	summary: "Let one director see and adopt a listing of yours."
	args: {listingId: #ListingID, director: #Handle}
	result: #ListingGrant
	say:    "{result.director} can now see and adopt listing {result.listingId}."
	errors: still_a_snapshot: {
		say: "Listing {args.listingId} is a snapshot, which no grant opens."
		nextMoves: [{op: "exchange_set_visibility", when: "to open it to grants", bind: listingId: "args.listingId", args: visibility: "granted"}]
	}
	nextMoves: [{query: "exchange_list_grants", when: "to see everyone who has a grant", bind: listingId: "result.listingId"}]
}

exchange: exchange_list_grants: {
	kind:    "query"
	scope:   "director"
	summary: "List the grants on a listing of yours."
	args: listingId: #ListingID
	page: {of: #ListingGrant, default: 24}
	say: "{page.count, plural, =0 {Nobody has a grant.} one {One grant on this page.} other {# grants on this page.}}"
	nextMoves: [{op: "exchange_revoke", when: "if this director should lose access", each: of: "result.items", bind: {listingId: "item.listingId", director: "item.director"}}]
}

exchange: exchange_revoke: {
	kind:        "op"
	scope:       "director"
	destructive: true
	after: ["exchange_list_grants"]
	summary: "Take a grant back. Copies that were already adopted stay with their director."
	args: {listingId: #ListingID, director: #Handle}
	result: #ShelfCard
	say:    "{args.director} no longer has a grant on {result.title}{result.visibility, select, public {, but it is public, so they still see it} other {}}."
	nextMoves: [{query: "exchange_list_grants", when: "to see who is left", bind: listingId: "result.listingId"}]
}
