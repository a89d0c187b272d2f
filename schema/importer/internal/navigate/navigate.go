// Package navigate infers how an agent moves through an imported API.
package navigate

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/model"
)

// call is an operation, with what has been found out about it.
type call struct {
	*draft.Operation

	place   *place
	holes   []string // the arguments in its path, in order
	reads   bool     // it is a query whose reply has content
	subject subject

	parent *call    // the call that offers it in the tree
	kids   []*call  // the calls that it offers there
	size   int      // of its tree
	topics []*place // what that tree holds beyond its own path
}

// Infer adds to a draft what its document does not state. With generic, only entries will have tools.
func Infer(api *draft.API, generic bool) {
	root := &place{namespace: true}
	calls := make([]*call, len(api.Operations))
	for i, op := range api.Operations {
		calls[i] = &call{Operation: op, size: 1}
	}
	// Nothing depends on the document's order.
	slices.SortFunc(calls, func(a, b *call) int { return cmp.Compare(a.ID, b.ID) })
	for _, c := range calls {
		root.add(c)
		c.subject = inferPage(c)
		c.findHoles()
	}
	for _, c := range calls {
		c.followLinks()
	}
	chooseEntries(root.grow(), generic)
	items := indexItems(calls)
	for _, c := range calls {
		c.inferMoves(items)
		c.keepBoundFields()
		c.placeHeaders()
	}
	guardWrites(calls)
}

// guardWrites sets after on each write that only reads of its own resource offer.
// Every way to it ends with one of those, so the audit agrees.
func guardWrites(calls []*call) {
	sources := map[*model.Spec][]*call{}
	for _, c := range calls {
		for _, m := range c.Moves {
			if from := sources[m.To]; len(from) == 0 || from[len(from)-1] != c {
				sources[m.To] = append(from, c)
			}
		}
	}
	for _, c := range calls {
		unrelated := func(from *call) bool { return from.Kind != model.Query || !from.place.holds(c.place) }
		if c.reads || c.Entry || c.creates() || slices.ContainsFunc(sources[c.Spec], unrelated) {
			continue
		}
		for _, from := range sources[c.Spec] {
			c.After, c.Inferred["after"] = append(c.After, from.Spec), true
		}
	}
}

// creates reports whether a call adds to a collection, which needs no reading first.
func (c *call) creates() bool { return c.Upstream.Method == "POST" && !c.place.hole && !c.reads }

// required counts the arguments outside the path that a caller must give.
func (c *call) required() int {
	n := -len(c.holes)
	for _, f := range c.Args.Fields {
		if f.Required() {
			n++
		}
	}
	return n
}

// first orders what is true before what is false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
