package model

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
)

// Entity is a kind of thing that an API is about, such as an order or a film.
type Entity struct {
	// ExcludedSource is a request that yields its keys and that an import left out, or "".
	ExcludedSource string

	Pos     diag.Pos
	Name    string
	Summary Text
	// Within is the entity that a thing of this one belongs to, if its keys mean
	// something only beside that one's, as a line's number does beside an order's. Otherwise it is nil.
	Within *Entity
	Keys   []string // the names of the keys that some spec takes or yields, sorted
	Known  []string // the keys that a person can be expected to say, such as a slug
}

// DefaultKey is the key of a mark that names none.
const DefaultKey = "id"

// Key is one way to name a thing of an entity, such as an order's id or a shop's slug.
type Key struct {
	Entity *Entity
	Name   string
}

// Known reports whether a person can be expected to say the key's value, so that no call has to yield it.
func (k Key) Known() bool { return slices.Contains(k.Entity.Known, k.Name) }

// String returns the key as a spec's marks write it: "order", or "shop, slug".
func (k Key) String() string { return Mark{Entity: k.Entity.Name, Key: k.Name}.String() }

// Mark is an @entity attribute as it was written. It says that the values of a type are a key of an entity.
type Mark struct {
	Pos         diag.Pos
	Entity, Key string
}

// String returns what stands between the parentheses of the attribute.
func (m Mark) String() string {
	if m.Key == DefaultKey {
		return m.Entity
	}
	return m.Entity + ", " + m.Key
}

// Place is where the arguments or the result of one spec hold a key.
type Place struct {
	Key Key
	// Path starts at args or result, and ends at a string or an integer. Unlike
	// the path of a move, it has an All step for every list on its way.
	Path     *Path
	Required bool // every field on the way is required
	FullOnly bool // it is in a page's rows only when the view is "full"
	// When is set for a place that holds keys of several entities, such as the id in a list of
	// files and folders. It has a Place for each, which says when the key is of its entity.
	When *Tag
}

// Tag is a value that a field beside a place, or an argument of the call, must have.
type Tag struct {
	Path  string // such as result.items[*].type, whose lists are those of the place, or args.kind
	Value string
}

// Argument returns the name of a place in the arguments, dotted if it is nested.
// A list of keys is named as a whole: "line_ids" for args.line_ids[*].
func (p *Place) Argument() string {
	var name strings.Builder
	for i, step := range p.Path.Steps {
		switch {
		case step.Kind != StepAll && i == 0:
			name.WriteString(step.Name)
		case step.Kind != StepAll:
			name.WriteString("." + step.Name)
		case i < len(p.Path.Steps)-1:
			name.WriteString("[*]")
		}
	}
	return name.String()
}
