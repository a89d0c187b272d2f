package paging

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// slot is a place in a request that could take a page's position or size.
type slot struct {
	*model.Field
	in    string   // query, header or body
	name  string   // as the language's paging writes it
	path  []string // the argument, and then the fields within it
	names []string // what it may be known by, as [naming.Plain] writes it
}

// optionHolders are the names of structs in a body that may hold its paging, beside those with "pag" in them.
var optionHolders = strings.Fields("options opts params parameters query request variables window cursor")

// slots returns the places in a call's request that the runtime can fill.
func (c *call) slots() []*slot {
	var all []*slot
	for _, p := range c.Upstream.Params {
		f, path := c.Args.Field(p.Arg), []string{p.Arg}
		switch isJSON := c.Upstream.Encoding == "json"; {
		case p.In == "header":
			all = append(all, &slot{f, p.In, p.Name, path, headerNames(p.Name)})
		case p.In == "query" && p.Style == "deepObject":
			for _, inner := range f.Type.Base().Fields {
				name := p.Name + "[" + inner.Name + "]"
				all = append(all, &slot{inner, p.In, name, []string{p.Arg, inner.Name}, []string{naming.Plain(name)}})
			}
		case p.In == "query", p.In == "body" && c.Upstream.Encoding == "form":
			all = append(all, &slot{f, p.In, p.Name, path, []string{naming.Plain(p.Name)}})
		case p.In == "body" && isJSON:
			all = append(all, bodySlots(f, path, []string{p.Name})...)
		case p.In == "whole" && isJSON:
			for _, inner := range f.Type.Base().Fields {
				all = append(all, bodySlots(inner, []string{p.Arg, inner.Name}, []string{inner.Name})...)
			}
		}
	}
	return all
}

// bodySlots returns a member of a JSON body, and those within it if it holds options. at is its path in the body.
func bodySlots(f *model.Field, path, at []string) []*slot {
	const maxDepth = 3
	if strings.Contains(at[len(at)-1], ".") {
		return nil
	}
	own := naming.Plain(at[len(at)-1])
	all := []*slot{{f, "body", strings.Join(at, "."), path, []string{own, naming.Plain(strings.Join(at[max(len(at)-2, 0):], ""))}}}
	if len(at) < maxDepth && (strings.Contains(own, "pag") || slices.Contains(optionHolders, own)) {
		for _, inner := range f.Type.Base().Fields {
			all = append(all, bodySlots(inner, append(slices.Clone(path), inner.Name), append(slices.Clone(at), inner.Name))...)
		}
	}
	return all
}

// headerNames returns the plain name of a header, and that less the X- and the maker's word that may start it.
func headerNames(header string) []string {
	words := naming.LowerWords(header)
	names := []string{strings.Join(words, "")}
	for i := 1; i < min(len(words), 3) && words[0] == "x"; i++ {
		names = append(names, strings.Join(words[i:], ""))
	}
	return names
}

// findSlot returns the slot that has the first of some plain names and passes a test, or nil.
func findSlot(slots []*slot, ok func(*model.Type) bool, names ...string) *slot {
	for _, name := range names {
		if i := slices.IndexFunc(slots, func(s *slot) bool { return slices.Contains(s.names, name) && ok(s.Type) }); i >= 0 {
			return slots[i]
		}
	}
	return nil
}

// sample returns the document's default or example for a slot as bare text, or "".
func (c *call) sample(s *slot) string {
	if len(s.path) > 1 {
		return ""
	}
	return strings.Trim(string(c.Samples[s.Name]), `"`)
}

// takeOver removes a slot from the arguments, since the runtime fills it.
func (c *call) takeOver(s *slot) {
	arg := c.Args.Field(s.path[0])
	if len(s.path) > 1 {
		delete(c.Samples, arg.Name) // it may hold the field
		if arg.Type = withoutField(arg.Type, s.path[1:]); len(arg.Type.Fields) > 0 {
			arg.Optional = arg.Optional || !slices.ContainsFunc(arg.Type.Fields, (*model.Field).Required)
			return
		}
	}
	c.Drop(arg.Name)
}

// withoutField returns a copy of a struct less the field at a path, and less any struct that this leaves empty.
func withoutField(t *model.Type, at []string) *model.Type {
	rest := new(*t.Base())
	rest.Nullable, rest.Fields = t.Nullable, nil
	for _, f := range t.Base().Fields {
		if f.Name == at[0] {
			if len(at) == 1 {
				continue
			}
			f = new(*f)
			if f.Type = withoutField(f.Type, at[1:]); len(f.Type.Fields) == 0 {
				continue
			}
		}
		rest.Fields = append(rest.Fields, f)
	}
	return rest
}
