package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// member follows names into a struct, and reports nothing: the struct is checked where it is read.
func (l *loader) member(n node, names ...string) node {
	first := len(l.diags)
	for _, name := range names {
		members, _ := l.members(n)
		if n = (node{}); slices.ContainsFunc(members, named(name)) {
			n = members[slices.IndexFunc(members, named(name))]
		}
	}
	l.diags = l.diags[:first]
	return n
}

// memberText returns the string at [loader.member], or "".
func (l *loader) memberText(n node, names ...string) string {
	if n = l.member(n, names...); !n.value.Exists() {
		return ""
	}
	text, _ := n.value.String()
	return text
}

func named(name string) func(node) bool { return func(n node) bool { return n.name == name } }

// merge lays a struct of an edit over the spec's, key by key. It does the same within
// paging and params, and within each of the params, for which all is true.
func (l *loader) merge(over, under node, all bool) node {
	members, ok := l.members(over)
	if !ok || !under.exists() {
		return over
	}
	over.merged, _ = l.members(under)
	for _, m := range members {
		i := slices.IndexFunc(over.merged, named(m.name))
		switch style := l.memberText(m, "style"); {
		case i < 0:
			over.merged = append(over.merged, m)
		case all, m.name == "params", m.name == "paging" && (style == "" || style == l.memberText(over.merged[i], "style")):
			over.merged[i] = l.merge(m, over.merged[i], !all && m.name == "params")
		default:
			over.merged[i] = m
		}
	}
	if slices.ContainsFunc(members, named("of")) && !slices.ContainsFunc(members, named("full")) {
		over.merged = slices.DeleteFunc(over.merged, named("full")) // it was the full view of another row
	}
	return over
}

// editsPaging reports whether a spec's edit says that its upstream reply is a page, or how.
func (l *loader) editsPaging(d *draft) bool {
	return d.edit.exists() && d.source.has("upstream") &&
		(d.edit.has("page") || l.member(d.edit.node, "upstream", "paging").exists() || l.member(d.edit.node, "upstream", "items").exists())
}

// takeOverPosition removes the arguments that an edit's paging sends in their place.
func (l *loader) takeOverPosition(d *draft) {
	if !l.editsPaging(d) {
		return
	}
	upstream := d.source.get("upstream")
	d.pagingIn = map[string]string{}
	for _, key := range []string{"param", "size"} {
		n := l.member(upstream, "paging", key)
		sent := l.memberText(n)
		for _, f := range d.Args.Base().Fields {
			param := l.member(upstream, "params", f.Name)
			in, name := l.memberText(param, "in"), cmp.Or(l.memberText(param, "name"), f.Name)
			rest, ok := strings.CutPrefix(sent, name)
			if in == "whole" {
				in, rest, ok = "body", "."+sent, true
			}
			if !ok || in == "path" || !hasArgument(d.Args, f.Name+rest) || rest != "" && rest[0] != '.' {
				continue
			}
			method, _, _ := strings.Cut(l.memberText(upstream, "http"), " ")
			d.pagingIn[key] = cmp.Or(in, usualPlace(strings.ToUpper(method)))
			if holder, _, last := d.descend(f.Name + rest); holder.Field(last).Required() {
				optional := *holder.Field(last)
				optional.Optional, holder.Fields[slices.Index(holder.Fields, holder.Field(last))] = true, &optional
			}
			l.remove(d, f.Name+rest, removal{pos: n.pos})
			break
		}
	}
}

// placePaging sends the position and the size where the arguments that they took over went, unless paging says where.
func (d *draft) placePaging(p *model.Paging, o object) {
	if in := cmp.Or(d.pagingIn["param"], d.pagingIn["size"]); !o.has("in") {
		p.In = in
	}
	if in := d.pagingIn["size"]; !o.has("sizeIn") && in != "" && in != cmp.Or(p.In, "query") {
		p.SizeIn = in
	}
}

// findRows gives a page the rows that the spec's result has at upstream.items, and leaves the result the fields beside them.
func (l *loader) findRows(d *draft) {
	if !l.editsPaging(d) || d.Result == nil {
		return
	}
	page, upstream := d.source.get("page"), d.source.get("upstream")
	items, rows := l.memberText(upstream, "items"), d.Result
	for rest := items; rest != "" && rows.Base().Kind != model.Any; {
		var f *model.Field
		if f, rest = splitName(rows, rest); f == nil {
			rows = &model.Type{Kind: model.Struct, Elem: rows.Base().Elem}
			break
		}
		rows = f.Type
	}
	wasPaged := len(d.source.all("page")) > 1 || page.exists() && !d.edit.has("page")
	row := &model.Type{Pos: d.edit.pos, Kind: model.Any}
	switch base := rows.Base(); {
	case base.Kind == model.List:
		row = base.Elem
	case wasPaged:
		return
	case base.Kind != model.Any && len(d.Result.Base().Fields) > 0 && !l.member(page, "of").exists() && (items == "" || base.Elem == nil):
		l.diags.Errorf(d.edit.pos, ruleBadUpstream, "the reply of %s has no list at %q; set upstream.items to the field that holds the rows, among: %s",
			d.ID, items, strings.Join(fit.FieldNames(d.Result), ", "))
	}
	if !l.member(d.edit.node, "page", "of").exists() {
		members, _ := l.members(page)
		members = slices.DeleteFunc(slices.Clone(members), func(m node) bool {
			return m.name == "of" || m.name == "full" && !l.member(d.edit.node, "page", "full").exists()
		})
		page = node{name: "page", pos: d.edit.pos, merged: append(members, node{name: "of", pos: d.edit.pos, typ: row})}
		d.source.fields = append([]node{page}, d.source.fields...)
	}
	taken := []string{string(model.RoleItems), string(model.RoleHasMore), string(model.RoleNextCursor)}
	for _, place := range []string{items, l.memberText(upstream, "paging", "next"), l.memberText(upstream, "paging", "more")} {
		taken = append(taken, strings.Split(place, ".")[0])
	}
	beside := allOptional(d.Result).Fields
	d.Result = &model.Type{Pos: d.Result.Pos, Kind: model.Struct, Fields: slices.DeleteFunc(beside, func(f *model.Field) bool { return slices.Contains(taken, f.Name) })}
	d.reshaped, d.rowsWere = true, strings.TrimSuffix("result."+items, ".")
	// An import's sentence says that the reply may be a part of the list, which a page tells by itself.
	d.source.fields = slices.DeleteFunc(d.source.fields, func(f node) bool { return f.name == "say" && strings.HasSuffix(f.pos.File, ImportedSuffix) })
}
