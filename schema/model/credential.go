package model

import (
	"cmp"
	"slices"
	"strings"
)

// Auth says how one credential for an upstream API is sent.
type Auth struct {
	Scheme string // bearer, basic, header, query, cookie, body or none
	Name   string // the name of the header, query parameter, cookie or member of the body that holds it
	Prefix string // goes before the credential

	Credential string // the id that names its environment variables; "" for the main credential
	Fallback   bool   // the main credential is sent when this one is not set
	TokenURL   string // where the API's makers give out tokens to OAuth 2.0 clients; it is only shown
	Scopes     string // what such a client asks for, with spaces between
}

// Displaces reports whether two credentials go in the same place of a request.
func (a Auth) Displaces(b Auth) bool { return a.place() == b.place() }

func (a Auth) place() [2]string {
	switch a.Scheme {
	case "bearer", "basic":
		return [2]string{"header", "authorization"}
	case "header":
		return [2]string{a.Scheme, strings.ToLower(a.Name)}
	}
	return [2]string{a.Scheme, a.Name}
}

// Sent returns every credential that goes with a request.
func (s *Surface) Sent(u *Upstream) []Auth {
	if u.Auth == nil {
		return slices.Concat(s.Service.Auth, u.ExtraAuth)
	}
	return slices.Concat(u.Auth, u.ExtraAuth)
}

// Server is a base URL, other than the main one, that some upstream specs call. The zero value is the main one.
type Server struct {
	ID  string // names its environment variables
	URL string // where its makers serve it; it is only shown
}

// Credential is a secret that whoever runs a surface must supply for one server.
type Credential struct {
	Server string // the server's id
	Auth          // the first way in which it is sent
}

// Servers returns the servers that the upstream specs call beside the main one, in order of id.
func (s *Surface) Servers() []Server {
	var all []Server
	for _, spec := range s.Specs {
		if u, ok := spec.Handler.(*Upstream); ok && u.Server.ID != "" {
			all = append(all, u.Server)
		}
	}
	slices.SortFunc(all, func(a, b Server) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(b.URL, a.URL)) })
	return slices.CompactFunc(all, func(a, b Server) bool { return a.ID == b.ID })
}

// Credentials returns those that the upstream specs send, in order of server and id.
func (s *Surface) Credentials() []Credential {
	var all []Credential
	for _, spec := range s.Specs {
		u, ok := spec.Handler.(*Upstream)
		if !ok {
			continue
		}
		for _, a := range s.Sent(u) {
			i := slices.IndexFunc(all, func(c Credential) bool { return c.Server == u.Server.ID && c.Credential == a.Credential })
			switch {
			case a.Scheme == "none":
			case i < 0:
				all = append(all, Credential{u.Server.ID, a})
			default:
				c := &all[i]
				c.Fallback, c.TokenURL, c.Scopes = c.Fallback && a.Fallback, cmp.Or(c.TokenURL, a.TokenURL), cmp.Or(c.Scopes, a.Scopes)
			}
		}
	}
	slices.SortFunc(all, func(a, b Credential) int {
		return cmp.Or(cmp.Compare(a.Server, b.Server), cmp.Compare(a.Credential, b.Credential))
	})
	return all
}
