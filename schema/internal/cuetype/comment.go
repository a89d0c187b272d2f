package cuetype

import (
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
)

// doc returns the comments written above the declarations of v. Value.Doc
// would do, but it scans all the siblings of v's parent on every call.
func (r *Reader) doc(v cue.Value) string {
	declarations := []cue.Value{v}
	if _, single := v.Source().(*ast.Field); !single {
		_, declarations = v.Expr()
	}
	var texts []string
	for _, d := range declarations {
		field, _ := d.Source().(*ast.Field)
		for ; field != nil; field = r.leads[field] {
			for _, group := range ast.Comments(field) {
				if group.Doc {
					texts = union(texts, []string{strings.TrimSpace(group.Text())})
				}
			}
		}
	}
	return strings.Join(texts, "\n\n")
}

// noteShorthand lets the comment above "args: id: int" describe id, as CUE does.
func (r *Reader) noteShorthand(outer *ast.Field, node *ast.StructLit) {
	if name, _, _ := ast.LabelName(outer.Label); node.Lbrace.IsValid() || len(node.Elts) != 1 || !isData(name) {
		return
	}
	if inner, ok := node.Elts[0].(*ast.Field); ok {
		r.leads[inner] = outer
	}
}
