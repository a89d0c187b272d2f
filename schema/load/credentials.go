package load

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// auths reads one #Auth or a list of them. It returns nil if the key is absent.
func (l *loader) auths(n node) []model.Auth {
	if !n.exists() {
		return nil
	}
	n.value, _ = n.value.Default()
	written := []node{n}
	if n.kind() == cue.ListKind {
		if written = l.items(n); len(written) == 0 {
			l.diags.Errorf(n.pos, ruleBadValue, `%s cannot be empty; to send nothing, write {scheme: "none"}`, n.name)
		}
	}
	var all []model.Auth
	for _, item := range written {
		a := l.auth(item)
		if slices.ContainsFunc(all, a.Displaces) {
			l.diags.Errorf(item.pos, ruleBadUpstream, "%s goes in the same place of the request as an earlier credential", item.name)
		}
		all = append(all, a)
	}
	return all
}

func (l *loader) auth(n node) model.Auth {
	o := l.object(n, l.grammar.shape("#Auth"))
	auth := model.Auth{
		Scheme: o.str("scheme"), Name: o.str("name"), Prefix: o.str("prefix"),
		Credential: o.str("credential"), Fallback: o.flag("fallback"), TokenURL: o.str("tokenUrl"),
	}
	var scopes []string
	l.distinct(o.get("scopes"), l.grammar.term("#Words"), func(scope string, _ diag.Pos) { scopes = append(scopes, scope) })
	auth.Scopes = strings.Join(scopes, " ")
	if named := slices.Contains([]string{"header", "query", "cookie", "body"}, auth.Scheme); named && !o.has("name") && !o.misspelt("name") {
		l.diags.Errorf(n.pos, ruleMissingKey, `the scheme %s needs the key "name"`, auth.Scheme)
	}
	if auth.Fallback && !o.has("credential") && !o.misspelt("credential") {
		l.diags.Errorf(o.get("fallback").pos, ruleMisplacedKey, "fallback belongs beside credential")
	}
	return auth
}

// readAccess reads which server an upstream spec calls, and with which credentials.
func (l *loader) readAccess(u *model.Upstream, o object) {
	u.Auth, u.ExtraAuth = l.auths(o.get("auth")), l.auths(o.get("extraAuth"))
	server := l.object(o.get("server"), l.grammar.shape("#Server"))
	u.Server = model.Server{ID: server.str("id"), URL: server.str("url")}
}

// checkBodyCredentials makes sure that a credential in the body has a body of members to go in.
func (l *loader) checkBodyCredentials(u *model.Upstream) {
	if !slices.ContainsFunc(l.out.Sent(u), func(a model.Auth) bool { return a.Scheme == "body" }) {
		return
	}
	u.Encoding = cmp.Or(u.Encoding, "json")
	if slices.ContainsFunc(u.Params, func(p model.Param) bool { return p.In == "whole" }) {
		l.diags.Errorf(u.Pos, ruleBadUpstream, "an argument that is the whole body leaves no room for a credential there")
	}
}

// checkVariables reports two servers or credentials whose ids give the same environment
// variable, which would send one's secret to the other.
func (l *loader) checkVariables(pos diag.Pos) {
	owners := map[string]string{}
	claim := func(owner string, parts ...string) {
		variable := strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(parts, " "), "-", " ")), "_"))
		if other := owners[variable]; other != "" {
			l.diags.Errorf(pos, ruleBadUpstream, "%s and %s would share variables such as <NAME>_UPSTREAM_%s; give one another id", other, owner, variable)
		}
		owners[variable] = owner
	}
	for _, s := range l.out.Servers() {
		claim("the server "+s.ID, s.ID, "url")
	}
	for _, c := range l.out.Credentials() {
		owner := "the credential " + cmp.Or(c.Credential, "that has no id")
		if c.Server != "" {
			owner += " of the server " + c.Server
		}
		claim(owner, c.Server, c.Credential, "token url")
	}
}
