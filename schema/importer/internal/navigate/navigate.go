// Package navigate infers how an agent gets about an imported API: where to start,
// and the few calls that an answer offers ready to send. Every other way between calls follows from the entities that package identify marks.
package navigate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/identify"
	"github.com/waymark/waymark/schema/importer/internal/paging"
	"github.com/waymark/waymark/schema/model"
)

// call is an operation, with what has been found out about it.
type call struct {
	*draft.Operation
	rows paging.Rows
	uses []*entity.Use
}

// api is all the calls of a document.
type api struct {
	calls   []*call // by id, so that nothing depends on the document's order
	bySpec  map[*model.Spec]*call
	readsAt map[string]*call // by the shape of their paths
	index   *entity.Index
}

// Infer adds to a draft what its document does not state. With generic, no entry will have a tool.
func Infer(document *draft.API, generic bool) {
	a := &api{bySpec: map[*model.Spec]*call{}, readsAt: map[string]*call{}}
	for _, op := range document.Operations {
		a.calls = append(a.calls, &call{Operation: op})
	}
	slices.SortFunc(a.calls, func(a, b *call) int { return cmp.Compare(a.ID, b.ID) })
	surface := &model.Surface{}
	for _, c := range a.calls {
		c.rows = paging.Infer(c.Operation)
		a.bySpec[c.Spec], surface.Specs = c, append(surface.Specs, c.Spec)
		if c.Kind == model.Query && c.Upstream.Method == "GET" {
			a.readsAt[c.shape()] = cmp.Or(a.readsAt[c.shape()], c)
		}
	}
	for _, c := range a.calls {
		if own := a.readsAt[c.shape()]; own != nil && c.Kind == model.Op && !c.Destructive && c.wantsETag(own) {
			c.Destructive, c.Inferred["destructive"] = true, true // it overwrites the version that was read
		}
	}
	identify.Infer(document)
	document.Narrow()
	a.calls = slices.DeleteFunc(a.calls, func(c *call) bool { return c.LeftOut })
	maps.DeleteFunc(a.readsAt, func(_ string, c *call) bool { return c.LeftOut })
	surface.Specs = slices.DeleteFunc(surface.Specs, func(spec *model.Spec) bool { return a.bySpec[spec].LeftOut })
	a.index = entity.New(surface)
	for _, c := range a.calls {
		c.uses = a.index.Uses(c.Spec)
	}
	for _, c := range a.calls {
		c.followLinks()
		a.inferMoves(c)
		c.keepBoundFields()
	}
	a.guardOverwrites()
	a.chooseEntries(generic)
	for _, c := range a.calls {
		c.orderMoves(document)
	}
}

// shape returns a call's path with no names in its parameters.
func (c *call) shape() string { return shapeOf(c.Segments()) }

func shapeOf(segments []string) string {
	return draft.PathParameter.ReplaceAllString(strings.Join(segments, "/"), "{}")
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
