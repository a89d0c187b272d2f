package write

import (
	"cmp"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

// access writes an operation's own server and credentials.
func access(s *fields, u *model.Upstream) {
	var server fields
	server.text("id", u.Server.ID)
	server.text("url", u.Server.URL)
	s.raw("server", server.inline())
	s.raw("auth", auths(u.Auth))
	s.raw("extraAuth", auths(u.ExtraAuth))
}

func auths(all []model.Auth) string {
	write := func(a model.Auth) string { return auth(a, quoteSome).inline() }
	if len(all) == 1 {
		return write(all[0])
	}
	return list(all, write)
}

// auth writes one credential. The keys that a team may want to change alone go through open.
func auth(a model.Auth, open func(string) string) fields {
	var s fields
	s.text("scheme", a.Scheme)
	if a.Prefix == "" {
		s.raw("name", open(a.Name))
	} else { // the prefix suits only this header
		s.text("name", a.Name)
		s.raw("prefix", open(a.Prefix))
	}
	s.text("credential", a.Credential)
	s.flag("fallback", a.Fallback)
	s.raw("tokenUrl", open(a.TokenURL))
	s.raw("scopes", list(strings.Fields(a.Scopes), quote))
	return s
}

// serviceAuth writes the API's credentials as a default. What a team writes in its
// own file is added to that if it fits, and otherwise replaces it.
func serviceAuth(all []model.Auth) string {
	written := auths(all)
	if len(all) == 1 {
		written = auth(all[0], overridable).inline()
	}
	return "*" + written + " | {...} | [...]"
}

func quoteSome(text string) string {
	if text == "" {
		return ""
	}
	return quote(text)
}

// overridable writes text as the default of a string.
func overridable(text string) string {
	if text == "" {
		return ""
	}
	return "*" + quote(text) + " | string"
}

// settings writes each value as a default, so that a file of the team's own can set another.
func settings(all []model.Setting) string {
	var written fields
	for _, s := range all {
		var own fields
		if own.raw("value", overridable(s.Value)); s.Required {
			own.raw("required", "*true | bool")
		}
		written.raw(label(s.ID), cmp.Or(own.inline(), "{}"))
	}
	return written.block()
}
