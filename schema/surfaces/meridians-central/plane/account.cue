package plane

import (
	"list"
	"strings"
)

account: account_get: {
	kind:    "query"
	group:   "Account"
	scope:   "director"
	summary: "Read your own account on the central plane."
	result:  #DirectorAccount
	say:     "You are {result.director}, with {result.listings, plural, =0 {no listings} one {one listing} other {# listings}}."
	nextMoves: [
		{query: "account_listings", when: "to see your listings"},
		{op: "exchange_publish", when: "to put something on the shelf"},
		{query: "admin_directors", when: "to look across all directors", only: result: adminRevoked: false},
	]
}

account: account_listings: {
	kind:    "query"
	group:   "Account"
	scope:   "director"
	summary: "List your own listings, newest first."
	page: {of: #ShelfCard, default: 24}
	say: "{page.count, plural, =0 {You have published nothing.} one {One listing on this page.} other {# listings on this page.}}"
	nextMoves: [{query: "exchange_get_listing", when: "to read or share one", each: of: "result.items", bind: listingId: "item.listingId"}]
}

account: admin_directors: {
	kind:    "query"
	group:   "Admin"
	scope:   "admin"
	summary: "List the accounts of all directors, by handle."
	page: {of: #DirectorAccount, default: 24}
	say: "{page.count, plural, =0 {There are no directors yet.} one {One director on this page.} other {# directors on this page.}}"
	nextMoves: [
		{query: "admin_listings", when: "to see the cards of all directors, private ones included"},
		{query: "admin_sql", when: "if these views do not answer your question", args: sql: "SELECT sql FROM sqlite_schema"},
		{op: "admin_revoke", when: "if a director should no longer be an admin"},
		{op: "admin_restore", when: "if this director may be an admin again", each: {of: "result.items", max: 24}, only: item: adminRevoked: true, bind: director: "item.director"},
	]
}

account: admin_listings: {
	kind:    "query"
	group:   "Admin"
	scope:   "admin"
	summary: "List the cards of all directors, whatever their visibility. It opens no private listing."
	args: director?: #Handle
	page: {of: #ShelfCard, default: 24}
	say: "{page.count, plural, =0 {No listing matches.} one {One listing on this page.} other {# listings on this page.}}"
	nextMoves: [{query: "admin_directors", when: "to go back to the accounts"}]
}

account: admin_revoke: {
	kind:        "op"
	group:       "Admin"
	scope:       "owner"
	destructive: true
	staged:      true
	after: ["admin_directors"]
	summary:     "Take the admin scope from a director, whatever their token says. They stay a director. An owner's token is not affected."
	args: director: #Handle
	preview: #DirectorAccount
	result:  #DirectorAccount
	say:     "{result.director} can no longer act as an admin."
	nextMoves: [{query: "admin_directors", when: "to check the accounts"}]
}

account: admin_restore: {
	kind:       "op"
	group:      "Admin"
	scope:      "owner"
	idempotent: true
	summary:    "Lift a revocation, so that a director's token decides again whether they are an admin."
	args: director: #Handle
	result: #DirectorAccount
	say:    "{result.director} has the scopes of their token again."
	nextMoves: [{query: "admin_directors", when: "to check the accounts"}]
}

account: admin_sql: {
	kind:    "query"
	group:   "Admin"
	scope:   "owner"
	summary: "The SQL console: run one SELECT on a copy of the central plane's tables, for at most 2 seconds and 100 rows."
	http:    "POST /api/admin_sql"
	args: sql: string & strings.MinRunes(1) & strings.MaxRunes(4000)
	examples: [{sql: "SELECT director, count(*) FROM listings GROUP BY director"}]
	result: {
		columns: [...string] & list.MaxItems(32)
		// A blob is written in base64.
		rows: [...([..._] & list.MaxItems(32))] & list.MaxItems(100)
		// More rows matched than fit.
		truncated: bool
	}
	say: "{result.rows, plural, one {One row} other {# rows}}{result.truncated, select, true {, and more that did not fit: narrow the query} other {}}."
	nextMoves: [{query: "admin_directors", when: "to go back to the accounts"}]
}
