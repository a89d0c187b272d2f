package load

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

func (l *loader) readService(n node) {
	o := l.object(n, l.grammar.shape("#Service"))
	service := &l.out.Service
	service.URL, service.Auth = o.str("url"), l.auths(o.get("auth"))
	if service.Auth == nil {
		service.Auth = []model.Auth{l.auth(node{})}
	}
	l.readSettings(o.get("settings"))
	headers, _ := l.members(o.get("headers"))
	for _, h := range headers {
		if value, ok := l.str(h, l.grammar.term("#Line")); ok && l.checkName("the header", h.name, h.pos, "#Header") {
			service.Headers = append(service.Headers, [2]string{h.name, value})
		}
	}
}

// readUpstream reads the request that answers a spec, once its arguments are known.
func (l *loader) readUpstream(d *draft) {
	if !d.source.has("upstream") {
		return
	}
	for _, key := range []string{"machine", "delta"} {
		if d.source.has(key) {
			l.diags.Errorf(d.source.get(key).pos, ruleMisplacedKey, "a spec with upstream has no %s", key)
		}
	}
	o := l.object(d.source.get("upstream"), l.grammar.shape("#Upstream"))
	d.dropPaging(&o)
	u := &model.Upstream{Encoding: o.str("encoding"), ContentType: o.str("contentType"), Accept: o.str("accept"), Items: o.str("items")}
	d.Handler, u.OptionalBody = u, o.flag("optionalBody")
	l.readAccess(u, o)
	l.readReplyHeaders(d, u, o.get("replyHeaders"))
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
	l.checkBodyCredentials(u)
	l.checkPagingPlaces(u, o.get("paging").pos)
}
