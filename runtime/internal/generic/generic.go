// Package generic tells the runtime of the generic tools: the few tools through
// which an agent finds, reads about and calls every spec of a large surface. It
// holds their names and routes, and the types of their arguments and results.
//
// The tools are declared in schema/generic, from which most of this package is generated.
package generic

//go:generate go run ../../../generators/gogen/internal/gengeneric

import (
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/wire"
)

// Tool is one generic tool.
type Tool struct {
	Suffix               string // what follows the surface's name in the tool's
	Kind                 Kind
	Method               string   // of its one route
	Args                 []string // the names of its arguments, other than lang and those of a page
	DefaultRows, MaxRows int      // of a page; 0 unless it answers in pages
}

// Name returns the tool's name on the surface of the given name.
func (t *Tool) Name(surface string) string { return strings.ReplaceAll(surface, "-", "_") + t.Suffix }

// Route returns the tool's method and path on the surface of the given name.
func (t *Tool) Route(surface string) string { return t.Method + " /api/" + t.Name(surface) }

// Object is an argument that may be any JSON object. It keeps the order and the
// repeats of its members, for the decoder of the spec that they are meant for.
type Object struct{ Members jsontree.Node }

func (v *Object) decode(in wire.Value) {
	in.Object()
	v.Members, _ = jsontree.Scan(jsontree.View(in.JSON()), jsontree.MaxDepth) // it has been checked once already
}

func (v *Object) encode(e *wire.Encoder) { e.Literal(string(v.Members.JSON())) }
