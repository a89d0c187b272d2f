package navigate

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

const headersPath = "result." + model.ReplyHeadersField

// headerPath returns the path of a declared header of the reply. Its type is nil when there is none.
func (c *call) headerPath(name string) (string, *model.Type) {
	if !slices.ContainsFunc(c.Upstream.ReplyHeaders, func(h string) bool { return strings.EqualFold(h, name) }) {
		return "", nil
	}
	return join(headersPath, model.HeaderField(name)), &model.Type{Kind: model.String}
}

// placeHeaders fits a call's moves to a result that holds headers of the reply.
func (c *call) placeHeaders() {
	u := c.Upstream
	if c.Page != nil { // the page's cursor stands for it
		u.ReplyHeaders = slices.DeleteFunc(u.ReplyHeaders, func(h string) bool { return strings.EqualFold(h, "Link") })
	}
	wrapped := len(u.ReplyHeaders) > 0 && c.Result != nil && !c.Result.HasRoomForHeaders()
	for _, m := range c.Moves {
		if wrapped {
			intoBody(m)
		}
		c.bindETag(m)
	}
}

// intoBody leads a move's paths to where a result keeps a reply that has no room for headers.
func intoBody(m *model.Move) {
	moved := func(p *model.Path) *model.Path {
		if p == nil || !strings.HasPrefix(p.Source, "result") || strings.HasPrefix(p.Source, headersPath) {
			return p
		}
		return &model.Path{Source: "result." + model.ReplyBodyField + strings.TrimPrefix(p.Source, "result")}
	}
	if m.Each != nil {
		m.Each = &model.Each{Of: moved(m.Each.Of), Max: m.Each.Max}
	}
	m.Args = slices.Clone(m.Args)
	for i, b := range m.Args {
		own := *b
		own.Path = moved(b.Path)
		m.Args[i] = &own
	}
}

// bindETag fills the If-Match that a write to the same resource requires.
func (c *call) bindETag(m *model.Move) {
	path, t := c.headerPath("ETag")
	to, ok := m.To.Handler.(*model.Upstream)
	if t == nil || !ok || m.Each != nil || to.Path != c.Upstream.Path {
		return
	}
	for _, p := range to.Params {
		f := m.To.Args.Field(p.Arg)
		if p.In == "header" && strings.EqualFold(p.Name, "If-Match") && f.Required() && fit.Type(t, f.Type) == nil &&
			!slices.ContainsFunc(m.Args, func(b *model.Binding) bool { return b.Name == f.Name }) {
			m.Args = append(m.Args, &model.Binding{Name: f.Name, Path: &model.Path{Source: path}})
		}
	}
}
