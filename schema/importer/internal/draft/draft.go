// Package draft is an imported API on its way from a document to CUE.
//
// It holds specs as a person declares them, not as the loader resolves them: a
// page or a staged op has added no fields yet, and there are no tools or routes.
package draft

import (
	"fmt"
	"slices"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// API is a whole document.
type API struct {
	Name, Version, Summary string
	Service                model.Service
	Scopes                 []model.Scope // by id; Grants holds what each includes
	Defs                   []*model.Def  // by name
	Operations             []*Operation  // in the document's order
	Skipped                diag.List     // one for each operation that could not be expressed
	Notes                  diag.List     // warnings of what the document says and the spec does not, or only guesses
}

// Operation is a spec, with what the document says beyond it.
type Operation struct {
	// Its Args is a struct of its own, with one of Upstream.Params for each
	// field. Result is nil when the reply has no body. With Page it is nil or a
	// struct of the fields beside the rows.
	*model.Spec

	// Upstream is the spec's handler: every imported operation is a request to the API.
	Upstream *model.Upstream

	OperationID string // as written, or ""
	Description string
	Said        Said
	Samples     map[string]model.JSON // the document's example or default, by argument
	Links       []Link

	Inferred map[string]bool      // the keys, such as "entry" or "page", that the document does not state
	Stated   map[*model.Move]bool // the moves that it does
}

// Said is what a document says of one operation alone, from which its kind is judged.
type Said struct {
	Name                 string // the operationId, less what a web framework added
	Summary, Description string
	Statuses             []string // of its replies
}

// Link is one of the links of an operation's reply.
type Link struct {
	Pos               diag.Pos
	Name, Description string
	To                *Operation
	Parameters        [][2]string // the name in the document, and a runtime expression or a constant
}

// Param returns how an argument is sent, or nil.
func (o *Operation) Param(arg string) *model.Param {
	if i := slices.IndexFunc(o.Upstream.Params, func(p model.Param) bool { return p.Arg == arg }); i >= 0 {
		return &o.Upstream.Params[i]
	}
	return nil
}

// FreeName returns name, or the first like it that no argument or constant has.
func (o *Operation) FreeName(name string) string {
	const maxLength = 60 // of 64, which leaves room for a number
	name = name[:min(len(name), maxLength)]
	free := name
	for n := 2; o.Args.Field(free) != nil || slices.ContainsFunc(o.Upstream.Constants, func(c model.Constant) bool { return c.Arg == free }); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

// Reserve renames any argument that has a name which the runtime will add.
func (o *Operation) Reserve(names ...string) {
	for _, name := range names {
		if f := o.Args.Field(name); f != nil {
			free := o.FreeName("upstream_" + name)
			o.Param(name).Arg, f.Name = free, free
			if sample, ok := o.Samples[name]; ok {
				o.Samples[free] = sample
				delete(o.Samples, name)
			}
		}
	}
}

// Drop removes an argument, such as one that paging takes over.
func (o *Operation) Drop(arg string) {
	o.Args.Fields = slices.DeleteFunc(o.Args.Fields, func(f *model.Field) bool { return f.Name == arg })
	o.Upstream.Params = slices.DeleteFunc(o.Upstream.Params, func(p model.Param) bool { return p.Arg == arg })
}
