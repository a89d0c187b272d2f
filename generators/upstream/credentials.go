package upstream

import (
	"strings"

	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// auths writes a single way to send a credential without a list around it.
func auths(all []model.Auth) doc.Value {
	written := doc.Map(all, func(a model.Auth) doc.Object {
		o := texts("scheme", a.Scheme, "name", a.Name, "prefix", a.Prefix, "credential", a.Credential)
		o.AddSome("fallback", doc.Bool(a.Fallback))
		return o
	})
	if len(written) == 1 {
		return written[0]
	}
	return written
}

// addNeeds lists the servers and the credentials that the operator must supply, unless the
// main URL and token are all. They must come before the requests, where a starting server stops reading.
func addNeeds(file *doc.Object, s *model.Surface) {
	file.AddSome("servers", doc.Map(s.Servers(), func(server model.Server) doc.Object { return texts("id", server.ID, "url", server.URL) }))
	all := s.Credentials()
	if len(all) == 1 && all[0].Server+all[0].Credential+all[0].TokenURL+all[0].Scopes == "" {
		return
	}
	file.AddSome("credentials", doc.Map(all, func(c model.Credential) doc.Object {
		o := texts("server", c.Server, "id", c.Credential, "scheme", c.Scheme, "name", c.Name, "tokenUrl", c.TokenURL)
		o.AddSome("fallback", doc.Bool(c.Fallback))
		o.AddSome("scopes", doc.Strings(strings.Fields(c.Scopes)))
		return o
	}))
}
