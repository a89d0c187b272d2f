// A workspace in four planes: knowledge, projects, collections and a broker.
// This file holds what they share.
package driftless

import (
	"strings"
	"struct"
)

surface: {
	name:    "driftless"
	version: "1.0.0"
	summary: "Go from a task to its knowledge, card, records and connection, one bounded call at a time."
	defaultScopes: ["write", "invoke"]
	fallbackMoves: [
		{query: "list_projects", when: "to find a project"},
		{query: "list_collections", when: "to find a collection"},
		{query: "list_connections", when: "to find a connection"},
		{query: "retrieve_context", when: "to start from a task"},
	]
	files: DRIFTLESS_CONNECTIONS: "The services that the broker may call, and their operations."
	catalog: outputSchemas: "envelope"
}

scopes: {
	read: {}
	write: includes: ["read"]
	invoke: includes: ["read"]
}

specs: [string]: {
	kind: _
	if kind == "query" {scope: "read"}
	if kind == "op" {scope: *"write" | "invoke"}
}

#ID:    int & >=1
#Slug:  =~"^[a-z0-9][a-z0-9_.-]{0,63}$"
#Title: =~"\\S" & strings.MaxRunes(200)
#Prose: strings.MaxRunes(2000)

// Words that must all appear.
#Words: strings.MaxRunes(200)

// Short values by name.
#Values: {[=~"^[A-Za-z0-9_.-]{1,64}$"]: strings.MaxRunes(200)} & struct.MaxFields(16)
