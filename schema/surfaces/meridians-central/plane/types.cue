// The types and specs that the central plane serves and Meridians relays.
package plane

import (
	"list"
	"strings"
	"time"
)

entities: listing: summary: "A model or a collection on the shared shelf."

// The most records in a collection.
#MaxMembers: 24

#ListingID: int & >=1 @entity(listing)

// A director's handle: the id of the caller, such as atlas-desk.
#Handle: =~"^[^\\s\\x00]{1,128}$"

#ListingKind: "model" | "collection"

// Who sees a listing: its director alone, those with a grant too, or everyone.
#Visibility: "snapshot" | "granted" | "public"

#ListingTitle: =~"\\S" & strings.MaxRunes(200)

#ShelfCard: {
	listingId:  #ListingID
	kind:       #ListingKind
	title:      string
	director:   string
	visibility: #Visibility
	// The newest version.
	version: int
}

#ListingSummary: {
	#ShelfCard
	summary: string
	topic:   string
	// How many directors have adopted it.
	adopters: int
	ratings:  #ListingRatings
}

#ListingRatings: {
	count: int
	// From 1 to 5; null until someone rates it.
	mean: float | null
}

#ListingVersion: {
	version: int
	// SHA-256 over the names and contents of its records.
	digest:      string
	records:     int
	note:        string
	publishedAt: time.Time
}

#Listing: {
	#ListingSummary

	// Whether the caller is its director.
	yours: bool
	// The newest 20, newest first. Older ones can still be adopted by number.
	versions: [...#ListingVersion] & list.MaxItems(20)
}

#RosterEntry: {
	name: string
	// Null for a member that you can get only by adopting the collection.
	listingId: #ListingID | null
}

#ListingGrant: {
	listingId: #ListingID
	director:  string
	grantedAt: time.Time
}

#DirectorAccount: {
	director: string
	listings: int
	adopted:  int
	// Grants that others have given to this director.
	grants: int
	// An owner has taken the admin scope away, whatever the director's token says.
	adminRevoked: bool
}

// What a publisher says of a version.
#Publication: {
	title:   #ListingTitle
	summary: *"" | string & strings.MaxRunes(400)
	topic:   *"" | string & strings.MaxRunes(40)
	// What changed in this version.
	note: *"" | string & strings.MaxRunes(200)
	// A listing of yours, to add a version to. Without it a new listing is made.
	listingId?: #ListingID
}
