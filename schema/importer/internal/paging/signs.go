package paging

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// sign is a place in a reply that could tell of the rest of a list, such as its total or its next cursor.
type sign struct {
	*model.Field
	place string   // as the language's paging writes it
	names []string // what it may be known by, as [naming.Plain] writes it
}

// holdsSigns reports whether a struct in a reply is named like one that holds signs.
func holdsSigns(name string) bool {
	return slices.ContainsFunc([]string{"meta", "pag", "link", "cursor", "next", "info"}, func(part string) bool { return strings.Contains(naming.Plain(name), part) })
}

// signs returns the places beside the rows of a call's reply, the shallowest first, and then its headers.
func (c *call) signs(rows []string) []*sign {
	const maxDepth = 4
	var all []*sign
	holders := []*sign{{Field: &model.Field{Type: c.Result}}}
	for i := 0; i < len(holders); i++ {
		holder := holders[i]
		outer := naming.Plain(holder.Name)
		for _, f := range holder.Type.Base().Fields {
			name := naming.Plain(f.Name)
			s := &sign{f, strings.TrimPrefix(holder.place+"."+f.Name, "."), []string{name}}
			if strings.HasPrefix(outer, "next") {
				s.names = append(s.names, "next"+name)
			}
			all = append(all, s)
			if (slices.Contains(rows, f.Name) || holdsSigns(f.Name)) && strings.Count(s.place, ".") < maxDepth-1 && !strings.Contains(f.Name, ".") && !strings.HasPrefix(name, "prev") {
				holders = append(holders, s)
			}
		}
	}
	for _, h := range c.Upstream.ReplyHeaders {
		all = append(all, &sign{&model.Field{Type: &model.Type{Kind: model.String}}, "header:" + h, headerNames(h)})
	}
	return all
}

// findSign returns the sign that has the first of some plain names and passes a test, or nil.
func findSign(signs []*sign, ok func(*model.Type) bool, names ...string) *sign {
	for _, name := range names {
		for _, s := range signs {
			if slices.Contains(s.names, name) && (ok(s.Type) || strings.HasPrefix(s.place, "header:")) {
				return s
			}
		}
	}
	return nil
}

// where returns a sign's place, or "" for nil.
func (s *sign) where() string {
	if s == nil {
		return ""
	}
	return s.place
}
