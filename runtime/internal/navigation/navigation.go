// Package navigation is what the call pipeline and the generic tools ask of
// package entities, which only a surface that declares entities links.
//
// An entity is a kind of thing that an API is about, and a key is a way to name
// one such thing, such as its id. A source of a key is a spec whose result holds it.
package navigation

import (
	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/search"
	"github.com/waymark/waymark/runtime/wire"
)

// Guide knows which specs of a surface take and yield each key. It is safe for concurrent use.
type Guide interface {
	// Accept turns each integer that was sent for a marked string argument into that string.
	Accept(spec string, args *jsontree.Node)
	// Uses finds what the keys in an answer are good for. It keeps nothing of args and
	// result, and calls result only if it needs it. It returns nil if there is no use.
	Uses(spec string, args *jsontree.Node, result func() jsontree.Node, may MayCall) Uses
	// Remedies returns reads that yield the keys for which a call was refused.
	// Faulty holds the paths of the arguments at fault, and is nil if a thing was not found.
	Remedies(spec string, args *jsontree.Node, faulty []string, may MayCall) []Remedy

	// From returns the best sources for each argument that an earlier answer must fill.
	// With all set, it covers every required key, also those that a person may know.
	From(spec string, all bool, may MayCall) map[string][]string
	// Way returns the shortest chain of calls that starts from one which needs no key and
	// ends with spec. It is nil if spec needs no key, or if the caller has no such chain.
	Way(spec string, may MayCall) []string
	// Entities returns the names of the entities, sorted.
	Entities() []string
	// Takers returns the ids of the specs that take a key of an entity. Those that are about it come first.
	Takers(entity string) []string
	// Ties returns the entities of a spec, as the search wants them. It leaves Sources empty.
	Ties(spec string) search.Ties
}

// MayCall reports whether the caller may call the spec with an id.
type MayCall = func(id string) bool

// Uses returns the uses of one answer, cut so that they add at most room bytes to its envelope.
type Uses func(room int) []Use

// Remedy is a read that yields a key.
type Remedy struct {
	Spec     string
	Argument string              // the argument of the refused call that the key is for
	Needs    []string            // the read's arguments that the caller must add
	Args     func(*wire.Encoder) // writes the members of the read's arguments
}
