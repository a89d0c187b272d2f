package load

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// paging reads how the upstream API divides its rows into pages. It returns nil if the spec does not say.
func (l *loader) paging(d *draft, upstream object) *model.Paging {
	for _, key := range []string{"items", "paging"} {
		if upstream.has(key) && !d.source.has("page") && !d.source.misspelt("page") {
			l.diags.Errorf(upstream.get(key).pos, ruleMisplacedKey, "%s belongs on a spec with page", key)
		}
	}
	if !upstream.has("paging") {
		return nil
	}
	o := l.object(upstream.get("paging"), l.grammar.shape("#Paging"))
	p := &model.Paging{
		Style: o.str("style"), Param: o.str("param"), Size: o.str("size"), In: o.str("in"), SizeIn: o.str("sizeIn"),
		First: o.number("first"), Start: o.str("start"), Next: o.str("next"), More: o.str("more"), Total: o.str("total"),
	}
	if d.placePaging(p, o); p.In == "query" {
		p.In = ""
	}
	for _, key := range map[string][]string{"cursor": {"param", "next"}, "page": {"param"}, "offset": {"param"}}[p.Style] {
		if !o.has(key) && !o.misspelt(key) {
			l.diags.Errorf(o.pos, ruleMissingKey, "paging by %s needs the key %q", p.Style, key)
		}
	}
	for _, key := range map[string][]string{"page": {"start"}, "link": {"start"}, "none": {"param", "size", "start"}}[p.Style] {
		if o.has(key) {
			l.diags.Errorf(o.get(key).pos, ruleMisplacedKey, "paging of the style %s has no %s", p.Style, key)
		}
	}
	if start, err := strconv.Atoi(cmp.Or(p.Start, "0")); p.Style == "offset" && (err != nil || start < 0) {
		l.diags.Errorf(o.get("start").pos, ruleBadUpstream, `the first offset must be a whole number, such as "0" or "1"`)
	}
	l.distinct(o.get("quoted"), l.grammar.term("#Words"), func(name string, pos diag.Pos) {
		if p.Quoted = append(p.Quoted, name); name != p.Param && name != p.Size {
			l.diags.Errorf(pos, ruleBadUpstream, "%q is neither the param nor the size of this paging", name)
		}
	})
	for _, key := range []string{"next", "more", "total"} {
		if name, inHeader := strings.CutPrefix(o.str(key), "header:"); inHeader {
			l.checkName("the header", name, o.get(key).pos, "#Header")
		}
	}
	return p
}

// checkPagingPlaces reports a position or a size that the request has no place for.
func (l *loader) checkPagingPlaces(u *model.Upstream, pos diag.Pos) {
	p := u.Paging
	if p == nil {
		return
	}
	for _, sent := range []model.Param{{Name: p.Param, In: p.In}, {Name: p.Size, In: cmp.Or(p.SizeIn, p.In)}} {
		switch {
		case sent.Name == "":
		case sent.In == "header":
			l.checkName("the header", sent.Name, pos, "#Header")
		case sent.In == "body" && !slices.Contains([]string{"", "json", "form"}, u.Encoding):
			l.diags.Errorf(pos, ruleBadUpstream, "paging can put %s in a json or a form body, but the encoding is %s", sent.Name, u.Encoding)
		}
	}
}
