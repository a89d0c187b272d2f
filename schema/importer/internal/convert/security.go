package convert

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

var (
	keyHeader  = regexp.MustCompile(`(?i)^(x-)?api-?(key|token)$`)
	notInScope = regexp.MustCompile(`^[^A-Za-z0-9]+|[^A-Za-z0-9_.:/-]+`)
)

func (c *converter) readService() {
	c.api.Service = model.Service{URL: brief(c.serverURL(), maxDoc), Auth: model.Auth{Scheme: "bearer"}}
	declared := c.doc.Get("components").Get("securitySchemes")
	if c.doc.Swagger {
		declared = c.doc.Get("securityDefinitions")
	}
	c.schemes = map[string]model.Auth{}
	var all []model.Auth
	for name, written := range declared.Members() {
		n, _ := written.Follow() // one that is broken has no type
		if auth, ok := scheme(n); ok {
			c.schemes[name], all = auth, append(all, auth)
		}
	}
	if offered := c.offered(c.doc.Get("security")); offered != nil {
		all = offered
	}
	if all != nil {
		c.api.Service.Auth = safest(all)
	}
}

func (c *converter) serverURL() string {
	if host := c.doc.Get("host").Str(); host != "" {
		schemes := c.doc.Get("schemes").Strs()
		if len(schemes) == 0 || slices.Contains(schemes, "https") {
			schemes = []string{"https"}
		}
		return schemes[0] + "://" + host + c.doc.Get("basePath").Str()
	}
	if servers := c.doc.Get("servers").Items(); len(servers) > 0 {
		url := servers[0].Get("url").Str()
		for name, variable := range servers[0].Get("variables").Members() {
			url = strings.ReplaceAll(url, "{"+name+"}", variable.Get("default").Str())
		}
		return url
	}
	return c.doc.Get("basePath").Str()
}

func scheme(n source.Node) (model.Auth, bool) {
	name, in := n.Get("name").Str(), placeOf(n)
	switch kind, http := strings.ToLower(n.Get("type").Str()), strings.ToLower(n.Get("scheme").Str()); {
	case kind == "basic", http == "basic":
		return model.Auth{Scheme: "basic"}, true
	case kind == "oauth2", kind == "openidconnect", http == "bearer":
		return model.Auth{Scheme: "bearer"}, true
	case kind == "http" && http != "digest" && headerName.MatchString(http):
		return model.Auth{Scheme: "header", Name: "Authorization", Prefix: n.Get("scheme").Str() + " "}, true
	case kind == "apikey" && slices.Contains([]string{"header", "query", "cookie"}, in) && headerName.MatchString(name):
		return model.Auth{Scheme: in, Name: name}, true
	}
	return model.Auth{}, false
}

// offered returns the schemes that a list of security requirements names.
func (c *converter) offered(security source.Node) []model.Auth {
	var all []model.Auth
	for _, requirement := range security.Items() {
		for name := range requirement.Members() {
			if auth, ok := c.schemes[name]; ok {
				all = append(all, auth)
			}
		}
	}
	return all
}

// safest prefers a token in the Authorization header, and one in the URL least.
func safest(all []model.Auth) model.Auth {
	rank := func(a model.Auth) int {
		if strings.EqualFold(a.Name, "Authorization") {
			return 0
		}
		return 2 * slices.Index([]string{"", "header", "basic", "cookie", "query"}, a.Scheme)
	}
	return slices.MinFunc(all, func(a, b model.Auth) int { return cmp.Compare(rank(a), rank(b)) })
}

// isSetForCaller reports whether a parameter is the server's to set rather than an argument.
func (c *converter) isSetForCaller(in, name string) bool {
	if in == "header" && len(c.schemes) == 0 && keyHeader.MatchString(name) { // a document that declares its key as a parameter
		c.api.Service.Auth = model.Auth{Scheme: in, Name: name}
		return true
	}
	for _, auth := range c.schemes {
		if auth.Scheme == in && strings.EqualFold(auth.Name, name) {
			return true
		}
	}
	return in == "header" && slices.Contains([]string{"accept", "authorization", "content-length", "content-type", "cookie", "host"}, strings.ToLower(name))
}

// readSecurity gives an operation the scope of its least demanding requirement, and a scheme if the API's is not among them.
func (c *converter) readSecurity(op *draft.Operation, n source.Node) {
	security := n.Get("security")
	switch offered := c.offered(security); {
	case !security.Exists():
		security = c.doc.Get("security")
	case len(security.Items()) == 0:
		op.Upstream.Auth = &model.Auth{Scheme: "none"}
	case offered != nil && !slices.Contains(offered, c.api.Service.Auth):
		op.Upstream.Auth = new(safest(offered))
	}
	var least []string
	for _, requirement := range security.Items() {
		var scopes []string
		for _, listed := range requirement.Members() {
			for _, scope := range listed.Strs() {
				scopes = append(scopes, cmp.Or(strings.Trim(notInScope.ReplaceAllString(scope, "_"), "_"), "any"))
			}
		}
		if !requirement.IsObject() || len(maps.Collect(requirement.Members())) == 0 {
			return // it may be called without credentials
		}
		if slices.Sort(scopes); len(scopes) > 0 && (least == nil || len(scopes) < len(least)) {
			least = slices.Compact(scopes)
		}
	}
	for _, scope := range least {
		if _, declared := c.scopes[scope]; !declared {
			c.scopes[scope] = nil
		}
	}
	// A spec needs one scope, so several become one that includes them.
	if op.Scope = strings.Join(least, "_and_"); len(least) > 1 {
		c.scopes[op.Scope] = least
	}
}

func (c *converter) listScopes() {
	for _, id := range slices.Sorted(maps.Keys(c.scopes)) {
		c.api.Scopes = append(c.api.Scopes, model.Scope{ID: id, Grants: c.scopes[id]})
	}
}
