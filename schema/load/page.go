package load

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

func (l *loader) readPage(d *draft) {
	if !d.source.has("page") {
		return
	}
	l.onlyOn(d, "page", model.Query)
	o := l.object(d.source.get("page"), l.grammar.shape("#Page"))
	first := len(l.diags)
	page := &model.Page{Default: o.number("default"), Max: o.number("max")}
	if page.Default > page.Max && o.has("default") && len(l.diags) == first {
		l.diags.Errorf(o.get("default").pos, ruleBadValue, "default is %d, which is more than the page's max of %d", page.Default, page.Max)
	}
	page.Default, page.Of = min(page.Default, page.Max), l.typeOf(o.get("of"))
	if page.Full = l.structOf(o.get("full")); page.Full != nil {
		page.Trim = o.flag("trim") || !o.has("trim") && l.out.Catalog.Fields
		l.checkWider(page, o.get("full").pos)
		views := []model.JSON{`"brief"`, `"full"`}
		d.Args = l.surround(nil, d.Args, []*model.Field{{
			Pos: o.pos, Name: "view", Default: views[0], Doc: "Whether rows come in brief or with all their fields.",
			Type: &model.Type{Pos: o.pos, Kind: model.String, Rules: []model.Rules{{Enum: views}}},
		}}, "the page has full")
	} else if o.has("trim") && !o.has("full") {
		l.diags.Errorf(o.get("trim").pos, ruleMisplacedKey, "trim belongs beside full")
	}
	l.addPage(d, page, o.pos)
}

// checkWider reports a full row from which the brief one cannot be made by leaving fields out.
func (l *loader) checkWider(page *model.Page, pos diag.Pos) {
	if page.Of == nil {
		return
	}
	if brief := page.Of.Base(); brief.Kind != model.Struct || brief.Elem != nil || page.Of.Nullable || len(brief.Fields) == 0 {
		l.diags.Errorf(pos, ruleNotStruct, "beside full, of must be a closed struct with named fields")
		return
	}
	for _, f := range page.Of.Base().Fields {
		switch wide := page.Full.Field(f.Name); {
		case wide == nil:
			l.diags.Errorf(pos, ruleBadValue, "full must have every field of a brief row, and lacks %q", f.Name)
		case wide.Optional != f.Optional || !isPartOf(f.Type, wide.Type, page.Trim):
			l.diags.Errorf(wide.Pos, ruleBadValue, "%q must be the same in a full row as in a brief one, at %s", f.Name, f.Pos)
		}
	}
}

// isPartOf reports whether two types are the same or, if mayCut is set, whether
// the brief one is written in place and only leaves out fields of the wide one.
func isPartOf(brief, wide *model.Type, mayCut bool) bool {
	base := wide.Base()
	switch {
	case brief.Nullable == wide.Nullable && fit.Type(wide, brief) == nil && fit.Type(brief, wide) == nil:
		return true
	case !mayCut || brief.Kind != model.List && brief.Kind != model.Struct:
		return false
	case base.Kind == model.Any:
		return true
	case brief.Nullable != wide.Nullable || brief.Kind != base.Kind:
		return false
	case brief.Kind == model.List:
		return isPartOf(brief.Elem, base.Elem, true)
	}
	return brief.Elem == nil && !slices.ContainsFunc(brief.Fields, func(f *model.Field) bool {
		own := base.Field(f.Name)
		return own == nil || own.Optional != f.Optional || !isPartOf(f.Type, own.Type, true)
	})
}

// addPage adds a page's fields to a spec's arguments and result.
func (l *loader) addPage(d *draft, page *model.Page, pos diag.Pos) {
	d.Page = page
	field := func(role model.Role, t model.Type, doc string) *model.Field {
		t.Pos = pos
		return &model.Field{Pos: pos, Name: string(role), Role: role, Type: &t, Doc: doc}
	}
	limit := field(model.RoleLimit, model.Type{Kind: model.Int}, fmt.Sprintf("How many rows to return, at most %d.", page.Max))
	limit.Default = model.JSON(strconv.Itoa(page.Default))
	cursor := field(model.RoleCursor, model.Type{Kind: model.String}, "The nextCursor of the page before.")
	cursor.Optional = true
	d.Args = l.surround(nil, d.Args, []*model.Field{limit, cursor}, "the spec has page")

	if d.Result != nil && (d.Result.Base().Kind != model.Struct || d.Result.Nullable) {
		l.diags.Errorf(d.source.get("result").pos, ruleNotStruct, "beside page, result must be a struct of further fields, not %s", fit.Describe(d.Result))
		d.Result = nil
	}
	d.Result = l.surround([]*model.Field{
		field(model.RoleItems, model.Type{Kind: model.List, Elem: page.Of}, "The rows of this page."),
		field(model.RoleHasMore, model.Type{Kind: model.Bool}, "Whether more rows follow."),
		field(model.RoleNextCursor, model.Type{Kind: model.String, Nullable: true}, "The cursor of the next page; null on the last."),
	}, d.Result, nil, "the spec has page")
}

// surround copies a struct, with the runtime's fields before and after its own.
func (l *loader) surround(before []*model.Field, t *model.Type, after []*model.Field, because string) *model.Type {
	if t == nil {
		return nil
	}
	copied := *t.Base()
	for _, f := range slices.Concat(before, after) {
		l.reserve(t, f.Name, because)
		// A field of that name has just been reported, and would only clash again.
		copied.Fields = slices.DeleteFunc(slices.Clone(copied.Fields), func(own *model.Field) bool { return own.Name == f.Name })
	}
	copied.Fields = slices.Concat(before, copied.Fields, after)
	return &copied
}
