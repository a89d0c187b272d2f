package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// styles lists, for each place in a request, the ways to write a value there. The first is the default.
var styles = map[string][]string{
	"path":   {"simple", "label", "matrix", "segments", "json"},
	"query":  {"form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject", "json"},
	"header": {"simple", "json"},
	"cookie": {"form", "json"},
	"body":   {"form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject", "json", "file"},
	"whole":  {"form"},
}

func (l *loader) readService(n node) {
	o := l.object(n, l.grammar.shape("#Service"))
	service := &l.out.Service
	service.URL, service.Auth = o.str("url"), l.auth(o.get("auth"))
	headers, _ := l.members(o.get("headers"))
	for _, h := range headers {
		if value, ok := l.str(h, l.grammar.term("#Line")); ok && l.checkName("the header", h.name, h.pos, "#Header") {
			service.Headers = append(service.Headers, [2]string{h.name, value})
		}
	}
}

func (l *loader) auth(n node) model.Auth {
	o := l.object(n, l.grammar.shape("#Auth"))
	auth := model.Auth{Scheme: o.str("scheme"), Name: o.str("name"), Prefix: o.str("prefix")}
	if named := slices.Contains([]string{"header", "query", "cookie"}, auth.Scheme); named && !o.has("name") && !o.misspelt("name") {
		l.diags.Errorf(n.pos, ruleMissingKey, `the scheme %s needs the key "name"`, auth.Scheme)
	}
	return auth
}

// readUpstream reads the request that answers a spec, once its arguments are known.
func (l *loader) readUpstream(d *draft) {
	if !d.source.has("upstream") {
		return
	}
	for _, key := range []string{"machine", "delta", "preview"} {
		if d.source.has(key) {
			l.diags.Errorf(d.source.get(key).pos, ruleMisplacedKey, "a spec with upstream has no %s", key)
		}
	}
	o := l.object(d.source.get("upstream"), l.grammar.shape("#Upstream"))
	u := &model.Upstream{Encoding: o.str("encoding"), ContentType: o.str("contentType"), Accept: o.str("accept"), Items: o.str("items")}
	d.Handler = u
	if o.has("auth") {
		u.Auth = new(l.auth(o.get("auth")))
	}
	u.Paging = l.paging(d, o)
	line := o.str("http")
	if line == "" || d.Args == nil {
		return
	}
	method, path, _ := strings.Cut(line, " ")
	u.Route = model.Route{Pos: o.get("http").pos, Method: strings.ToUpper(method), Path: strings.TrimSpace(path)}
	if d.Kind == model.Query && slices.Contains([]string{"PUT", "PATCH", "DELETE"}, u.Method) {
		l.diags.Errorf(u.Pos, ruleBadUpstream, "%s is a query, so it cannot send a %s", d.ID, u.Method)
	}
	var holes []string
	for _, match := range parameter.FindAllStringSubmatch(u.Path, -1) {
		holes = append(holes, match[1])
	}
	l.readParams(d, u, o.get("params"), holes)
	l.checkPlaces(d, u, holes)
}

func (l *loader) readParams(d *draft, u *model.Upstream, n node, holes []string) {
	given := map[string]node{}
	own := slices.DeleteFunc(slices.Clone(d.Args.Base().Fields), func(f *model.Field) bool {
		return f.Role != "" || f.Name == "view" && d.Page != nil && d.Page.Full != nil
	})
	members, _ := l.members(n)
	for _, m := range members {
		if given[m.name] = m; !slices.Contains(own, d.Args.Field(m.name)) {
			l.diags.Errorf(m.pos, ruleUnknownArgument, "%s has no argument %q to send%s", d.ID, m.name, diag.DidYouMean(m.name, fit.FieldNames(d.Args)))
		}
	}
	for _, f := range own {
		o := l.object(given[f.Name], l.grammar.shape("#Param"))
		p := model.Param{Arg: f.Name, Name: cmp.Or(o.str("name"), f.Name), In: o.str("in")}
		switch {
		case p.In != "":
		case slices.Contains(holes, p.Name):
			p.In = "path"
		case slices.Contains([]string{"POST", "PUT", "PATCH"}, u.Method):
			p.In = "body"
		default:
			p.In = "query"
		}
		if p.Style = cmp.Or(o.str("style"), styles[p.In][0]); !slices.Contains(styles[p.In], p.Style) {
			l.diags.Errorf(o.get("style").pos, ruleBadUpstream, "in %s, style must be one of %s", p.In, strings.Join(styles[p.In], ", "))
		}
		if p.Explode = p.Style == "form"; o.has("explode") {
			p.Explode = o.flag("explode")
		}
		switch pos := cmp.Or(o.pos, f.Pos); {
		case p.In == "header" || p.In == "cookie":
			l.checkName("the "+p.In, p.Name, pos, "#Header")
		case p.In == "path" && !slices.Contains(holes, p.Name):
			l.diags.Errorf(pos, ruleBadUpstream, "the path %s has no {%s}", u.Path, p.Name)
		case p.In == "path" && (f.Optional || f.Type.Nullable):
			l.diags.Errorf(pos, ruleBadUpstream, "%s goes in the path, so it can be neither optional nor null", f.Name)
		}
		u.Params = append(u.Params, p)
	}
}

// checkPlaces reports a place in the request that no argument fills, or that two do.
func (l *loader) checkPlaces(d *draft, u *model.Upstream, holes []string) {
	filled := map[[2]string]string{}
	var members, wholes int
	for _, p := range u.Params {
		place := [2]string{p.In, p.Name}
		if other := filled[place]; other != "" {
			l.diags.Errorf(u.Pos, ruleBadUpstream, "%s and %s are both sent as %q in %s", other, p.Arg, p.Name, p.In)
		}
		switch filled[place] = p.Arg; p.In {
		case "body":
			members++
		case "whole":
			wholes++
		}
	}
	for _, hole := range holes {
		if filled[[2]string{"path", hole}] == "" {
			l.diags.Errorf(u.Pos, ruleBadUpstream, "no argument fills {%s}%s", hole, diag.DidYouMean(hole, fit.FieldNames(d.Args)))
		}
	}
	switch {
	case wholes > 1 || wholes == 1 && members > 0:
		l.diags.Errorf(u.Pos, ruleBadUpstream, "an argument that is the whole body leaves no room for another there")
	case u.Encoding == "raw" && wholes == 0:
		l.diags.Errorf(u.Pos, ruleBadUpstream, `the encoding raw needs an argument with in: "whole"`)
	case wholes+members > 0:
		u.Encoding = cmp.Or(u.Encoding, "json")
	}
}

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
		Style: o.str("style"), Param: o.str("param"), Size: o.str("size"), First: o.number("first"),
		Next: o.str("next"), More: o.str("more"), Total: o.str("total"),
	}
	for _, key := range map[string][]string{"cursor": {"param", "next"}, "page": {"param"}, "offset": {"param"}}[p.Style] {
		if !o.has(key) && !o.misspelt(key) {
			l.diags.Errorf(o.pos, ruleMissingKey, "paging by %s needs the key %q", p.Style, key)
		}
	}
	return p
}
