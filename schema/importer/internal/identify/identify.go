// Package identify infers the entities of an imported API, and marks the arguments
// and result fields that hold their keys.
//
// It starts from what calls ask for, since a thing that no call takes leads nowhere:
// each path parameter, and each argument named like an id, gives a kind of thing.
// It then learns the shapes of those things from the replies whose routes leave no
// doubt, and recognises them elsewhere by their names and shapes.
//
// A wrong mark sends an agent to the wrong record, so a tie gives no mark.
package identify

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/model"
)

// inference is what is known so far of one API.
type inference struct {
	calls   []*call // by id, so that nothing depends on the document's order
	kinds   []*kind
	byNoun  map[string][]*kind
	byShape map[*model.Type][]*kind // by the structs that they are known to be
	holders map[string]int          // how many kinds have a field of each plain name
}

// call is an operation and its route.
type call struct {
	*draft.Operation
	route    route
	subjects []subject
	keys     map[string]*key // by the names of the arguments in its path
}

// Infer gives the API its entities, and each operation its marks and the places that
// it takes and yields. Pages must have been inferred.
func Infer(api *draft.API) {
	in := &inference{byNoun: map[string][]*kind{}, byShape: map[*model.Type][]*kind{}}
	usual := usualVersion(api.Operations)
	for _, op := range api.Operations {
		c := &call{Operation: op, route: parseRoute(op, usual), keys: map[string]*key{}}
		c.subjects = subjectsOf(c)
		in.calls = append(in.calls, c)
	}
	slices.SortFunc(in.calls, func(a, b *call) int { return cmp.Compare(a.ID, b.ID) })

	slots := in.kindsFromPaths()
	in.resolveOuters(slots)
	in.kindsFromArguments()
	in.learnShapes()
	in.keysFromPaths(slots)
	api.Entities = in.mark()
}
