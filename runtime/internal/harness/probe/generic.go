package probe

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// wraps reports whether tool takes {id, args}.
func (m *Manifest) wraps(tool string) bool {
	return m.Generic && (tool == generic.Query.Name(m.Name) || tool == generic.RunOp.Name(m.Name))
}

// Wrapped returns the id of the spec inside an affordance of a generic tool, or
// "". Without a manifest it goes by the affordance's shape.
func (m *Manifest) Wrapped(a Affordance) string {
	inner := a.Args.Get("args")
	switch {
	case inner == nil || inner.Kind != jsontree.Object, m != nil && !m.wraps(a.Tool):
	case strings.HasSuffix(a.Tool, generic.Query.Suffix), strings.HasSuffix(a.Tool, generic.RunOp.Suffix):
		return a.Args.Get("id").Scalar()
	}
	return ""
}

// Unwrap returns the arguments inside a generic call, with its lang among them.
func Unwrap(call *jsontree.Node) *jsontree.Node {
	own := &jsontree.Node{Kind: jsontree.Object, Items: slices.Clone(call.Get("args").Children())}
	if lang := call.Get("lang"); lang != nil {
		own.Set("lang", *lang)
	}
	return own
}

// Wrap returns the arguments of a generic call, and is the reverse of [Unwrap].
func (m *Manifest) Wrap(id string, own *jsontree.Node) *jsontree.Node {
	call, inner := &jsontree.Node{Kind: jsontree.Object}, jsontree.Node{Kind: jsontree.Object, Items: slices.Clone(own.Items)}
	var lang jsontree.Node
	var hasLang bool
	if m != nil && len(m.Languages) > 1 { // with one language, lang can only be the spec's own
		lang, hasLang = inner.Remove("lang")
	}
	call.Set("id", jsontree.Node{Kind: jsontree.String, Text: id})
	if call.Set("args", inner); hasLang {
		call.Set("lang", lang)
	}
	return call
}

// Address turns a call that names a spec by its id into a call of the tool that
// reaches it. Any other call comes back as it is. The manifest may be nil.
func (m *Manifest) Address(name string, args *jsontree.Node) (string, *jsontree.Node) {
	if m == nil || m.byTool[name] != nil || m.byID[name] == nil {
		return name, args
	}
	switch spec := m.byID[name]; {
	case spec.Tool != "":
		if spec.Action != "" && args.Get("action") == nil {
			action := jsontree.Node{Kind: jsontree.String, Key: "action", Text: spec.Action}
			args = &jsontree.Node{Kind: jsontree.Object, Items: append([]jsontree.Node{action}, args.Items...)}
		}
		return spec.Tool, args
	case !m.Generic || spec.Expose == "http":
		return name, args
	case spec.Kind == "query":
		return generic.Query.Name(m.Name), m.Wrap(name, args)
	}
	return generic.RunOp.Name(m.Name), m.Wrap(name, args)
}
