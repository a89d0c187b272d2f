package navigate

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// headerPath returns the path of a declared header of the reply. Its type is nil when there is none.
func (c *call) headerPath(name string) (string, *model.Type) {
	if !slices.ContainsFunc(c.Upstream.ReplyHeaders, func(h string) bool { return strings.EqualFold(h, name) }) {
		return "", nil
	}
	return typepath.Join("result", model.ReplyHeadersField, model.HeaderField(name)), &model.Type{Kind: model.String}
}

// ifMatch returns the argument for the If-Match header that a spec requires, or nil.
func ifMatch(spec *model.Spec) *model.Field {
	if u, ok := spec.Handler.(*model.Upstream); ok {
		for _, p := range u.Params {
			if f := spec.Args.Field(p.Arg); p.In == "header" && strings.EqualFold(p.Name, "If-Match") && f != nil && f.Required() {
				return f
			}
		}
	}
	return nil
}

// wantsETag reports whether a write requires the ETag that a read answers with.
func (c *call) wantsETag(read *call) bool {
	_, t := read.headerPath("ETag")
	return t != nil && ifMatch(c.Spec) != nil
}

// bindETag fills the If-Match that a write to the same resource requires.
func (c *call) bindETag(m *model.Move) {
	path, t := c.headerPath("ETag")
	to, ok := m.To.Handler.(*model.Upstream)
	if f := ifMatch(m.To); t != nil && f != nil && ok && m.Each == nil && to.Path == c.Upstream.Path && fit.Type(t, f.Type) == nil &&
		!slices.ContainsFunc(m.Args, func(b *model.Binding) bool { return b.Name == f.Name }) {
		m.Args = append(m.Args, &model.Binding{Name: f.Name, Path: &model.Path{Source: path}})
	}
}
