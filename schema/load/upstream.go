package load

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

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
	d.dropPaging(&o)
	u := &model.Upstream{Encoding: o.str("encoding"), ContentType: o.str("contentType"), Accept: o.str("accept"), Items: o.str("items")}
	d.Handler, u.OptionalBody = u, o.flag("optionalBody")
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
	l.checkPagingPlaces(u, o.get("paging").pos)
}
