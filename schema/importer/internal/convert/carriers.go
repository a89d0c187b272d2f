package convert

// A carrier is a parameter or a member of a body that only carries a credential.
// The server fills it, so that the agent is never asked for a secret.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

var (
	// These match a name without its separators.
	plainName      = regexp.MustCompile(`^x?(token|key|auth)$`)
	credentialName = regexp.MustCompile(`^x?((access|auth|authentication|api|oauth|private|bearer)token|apikey|authorization)$`)

	saysOurs       = regexp.MustCompile(`(?i)^((the|an?) )?(authentication|authorization|auth) (token|key)\b|^your (\S+ )?(api|access|auth\w*) (token|key)\b`)
	saysCredential = regexp.MustCompile(`(?i)^((the|an?) )?(api|access|bearer|oauth[ 2.0]*( access)?) (token|key)\b`)
	saysAnothers   = regexp.MustCompile(`(?i)^[^.]*\b(to (be )?(revoke|delete|check|verif|validate|inspect|introspect|store|save|exchange)|(third.party|webhook|external|remote)\b)`)
	// An operation that is about tokens takes one as its subject.
	aboutTokens = regexp.MustCompile(`(?i)token|key|credential|secret|grant|revoke|introspect|oauth|login|session|integration|connect|provider`)
)

// isSetForCaller reports whether a parameter is the server's to set rather than an argument.
func (c *converter) isSetForCaller(in, name string) bool {
	_, isScheme := c.schemeAt(in, name)
	return isScheme || in == "header" && slices.Contains([]string{"accept", "authorization", "content-length", "content-type", "cookie", "host"}, strings.ToLower(name))
}

// schemeAt returns the form of the scheme that is sent in a parameter's place.
func (c *converter) schemeAt(in, name string) (model.Auth, bool) {
	if in == "header" && len(c.access.forms) == 0 && keyHeader.MatchString(name) { // a document that declares its key as a parameter
		return model.Auth{Scheme: in, Name: name}, true
	}
	for _, scheme := range c.access.declared {
		if form := c.access.forms[scheme]; form.Scheme == in && strings.EqualFold(form.Name, name) {
			return form, true
		}
	}
	return model.Auth{}, false
}

// readCarriers has the server fill an operation's carriers. One that is optional is
// left out if a scheme sends the credential anyway, since APIs refuse a token that comes twice.
func (c *converter) readCarriers(op *draft.Operation, s site) {
	a, u := &c.access, op.Upstream
	noSchemes := len(a.forms) == 0
	declared, _ := parameters(s) // the request has been read from them
	for _, n := range declared {
		if form, ok := c.schemeAt(placeOf(n), n.Get("name").Str()); ok && (noSchemes || n.Get("required").True()) {
			if a.asked[op] = append(a.asked[op], form); noSchemes {
				a.main = form
			}
		}
	}
	isPublic := len(u.Auth) == 1 && u.Auth[0].Scheme == "none"
	for _, p := range slices.Clone(u.Params) {
		f := op.Args.Field(p.Arg)
		carried, ok := c.carried(op, p, f, isPublic)
		if !ok {
			continue
		}
		c.noteOnce(s.node, p.Name, "token-argument", "%.100q is taken to carry the API's credential, so the server fills it, here and in every operation like this one", p.Name)
		if op.Drop(p.Arg); !f.Optional || noSchemes || isPublic {
			u.ExtraAuth = append(u.ExtraAuth, model.Auth{Scheme: p.In, Name: p.Name, Credential: carried.Credential, Fallback: carried.Fallback})
		}
	}
}

// carried returns the credential that an argument carries. When in doubt it finds none, since
// the server's token must not be sent as the token to revoke, or as a key to store for a third party.
func (c *converter) carried(op *draft.Operation, p model.Param, f *model.Field, isPublic bool) (model.Auth, bool) {
	name := naming.Plain(p.Name)
	if p.In == "path" || p.In == "whole" || base(f.Type).Kind != model.String || !headerName.MatchString(p.Name) || saysAnothers.MatchString(f.Doc) {
		return model.Auth{}, false
	}
	isSubject := isPublic || aboutTokens.MatchString(op.Upstream.Path)
	for _, scheme := range c.access.declared {
		if form := c.access.forms[scheme]; form.Name == p.Name && !plainName.MatchString(name) && !isSubject {
			return c.withCredential(form, true), true
		}
	}
	switch {
	case !plainName.MatchString(name) && !credentialName.MatchString(name):
		return model.Auth{}, false
	case saysOurs.MatchString(f.Doc) && (p.In != "body" || name == "token" || !isSubject):
		return c.access.main, true
	case isSubject && p.In != "header":
		return model.Auth{}, false
	case p.In == "body":
		return c.access.main, name == "accesstoken" && saysCredential.MatchString(f.Doc)
	}
	return c.access.main, credentialName.MatchString(name) || saysCredential.MatchString(f.Doc) || p.In == "header" && strings.HasSuffix(name, "token")
}
