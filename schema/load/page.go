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
	l.addPage(d, page, o.pos)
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
	d.Args = l.surround(nil, d.Args, []*model.Field{limit, cursor})

	if d.Result != nil && (d.Result.Base().Kind != model.Struct || d.Result.Nullable) {
		l.diags.Errorf(d.source.get("result").pos, ruleNotStruct, "beside page, result must be a struct of further fields, not %s", fit.Describe(d.Result))
		d.Result = nil
	}
	d.Result = l.surround([]*model.Field{
		field(model.RoleItems, model.Type{Kind: model.List, Elem: page.Of}, "The rows of this page."),
		field(model.RoleHasMore, model.Type{Kind: model.Bool}, "Whether more rows follow."),
		field(model.RoleNextCursor, model.Type{Kind: model.String, Nullable: true}, "The cursor of the next page; null on the last."),
	}, d.Result, nil)
}

// surround copies a struct, with a page's fields before and after its own.
func (l *loader) surround(before []*model.Field, t *model.Type, after []*model.Field) *model.Type {
	if t == nil {
		return nil
	}
	for _, f := range slices.Concat(before, after) {
		l.reserve(t, f.Name, "the spec has page")
	}
	copied := *t.Base()
	copied.Fields = slices.Concat(before, copied.Fields, after)
	return &copied
}
