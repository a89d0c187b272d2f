package convert

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

const ruleSecurity = "security-scheme"

var keyHeader = regexp.MustCompile(`(?i)^(x-)?api-?(key|token)$`)

// access is what the converter knows of the API's credentials and servers. A form is
// an Auth that has only its scheme, name and prefix; schemes of one form share a credential.
type access struct {
	forms    map[string]model.Auth // of each scheme that can be sent, by its name
	declared []string              // those names, in the document's order
	main     model.Auth            // the form that is sent with the main credential

	credentials map[model.Auth]string // the id of each other form's
	servers     map[string]string     // the id of each other server, by its URL
	ids         map[string]bool       // of both

	grants    map[string]string                 // the token URL of each scheme that has the client credentials flow
	scopes    map[string][]string               // what requirements ask of each scheme
	asked     map[*draft.Operation][]model.Auth // the forms that an operation requires as parameters
	notedOnce map[string]bool
}

func (c *converter) readService() {
	c.access = access{
		forms: map[string]model.Auth{}, main: model.Auth{Scheme: "bearer"},
		credentials: map[model.Auth]string{}, servers: map[string]string{}, ids: map[string]bool{},
		grants: map[string]string{}, scopes: map[string][]string{}, asked: map[*draft.Operation][]model.Auth{}, notedOnce: map[string]bool{},
	}
	c.api.Service.URL = brief(c.serverURL(), maxDoc)
	var all []model.Auth
	for name, written := range c.securitySchemes().Members() {
		n, _ := written.Follow() // one that is broken has no type
		form, ok := scheme(n)
		if !ok {
			c.note(written, ruleSecurity, "the security scheme %.100q (%.40s) cannot be sent; add it in Go with upstream.WithTransport", name, cmp.Or(n.Get("scheme").Str(), n.Get("type").Str(), "of no type"))
			continue
		}
		c.access.forms[name], c.access.declared, all = form, append(c.access.declared, name), append(all, form)
		c.readFlows(name, n)
	}
	if offered := c.offered(c.doc.Get("security")); offered != nil {
		all = offered
	}
	if all != nil {
		c.access.main = safest(all)
	}
	c.api.Service.Auth = c.required(c.doc.Get("security"))
}

func (c *converter) securitySchemes() source.Node {
	if c.doc.Swagger {
		return c.doc.Get("securityDefinitions")
	}
	return c.doc.Get("components").Get("securitySchemes")
}

func scheme(n source.Node) (model.Auth, bool) {
	name, in := n.Get("name").Str(), placeOf(n)
	switch kind, http := strings.ToLower(n.Get("type").Str()), strings.ToLower(n.Get("scheme").Str()); {
	case strings.HasPrefix(n.Get("x-amazon-apigateway-authtype").Str(), "awsSig"): // a signature, declared as a key
	case kind == "basic", http == "basic":
		return model.Auth{Scheme: "basic"}, true
	case kind == "oauth2", kind == "openidconnect", http == "bearer":
		return model.Auth{Scheme: "bearer"}, true
	case kind == "http" && !slices.Contains([]string{"digest", "negotiate", "ntlm"}, http) && headerName.MatchString(http):
		return model.Auth{Scheme: "header", Name: "Authorization", Prefix: n.Get("scheme").Str() + " "}, true
	case kind == "apikey" && slices.Contains([]string{"header", "query", "cookie"}, in) && headerName.MatchString(name):
		return model.Auth{Scheme: in, Name: name}, true
	}
	return model.Auth{}, false
}

// readFlows finds where a scheme's tokens can be fetched, which the server does only by client credentials.
func (c *converter) readFlows(name string, n source.Node) {
	flow := n.Get("flows").Get("clientCredentials")
	if n.Get("flow").Str() == "application" {
		flow = n
	}
	if address := flow.Get("tokenUrl").Str(); address != "" {
		c.access.grants[name] = brief(address, maxDoc)
	} else if kind := strings.ToLower(n.Get("type").Str()); kind == "oauth2" || kind == "openidconnect" {
		c.note(n, ruleSecurity, "the security scheme %.100q names no client credentials flow, so get a token yourself; it is sent as a bearer token", name)
	}
}

// offered returns the forms of the schemes that a list of security requirements names.
func (c *converter) offered(security source.Node) []model.Auth {
	var all []model.Auth
	for _, requirement := range security.Items() {
		for name := range requirement.Members() {
			if form, ok := c.access.forms[name]; ok {
				all = append(all, form)
			}
		}
	}
	return all
}

// risk is least for a token in the Authorization header, and greatest for one in the URL.
func risk(a model.Auth) int {
	if strings.EqualFold(a.Name, "Authorization") {
		return 0
	}
	return 2 * slices.Index([]string{"", "header", "basic", "cookie", "query"}, a.Scheme)
}

func safest(all []model.Auth) model.Auth {
	return slices.MinFunc(all, func(a, b model.Auth) int { return cmp.Compare(risk(a), risk(b)) })
}

// requirement is a set of schemes that are sent together.
type requirement struct {
	node    source.Node
	forms   []model.Auth
	dropped []string // the schemes that cannot be sent
}

// required returns all the credentials of one of a list of requirements, or nil if it names no scheme that can be
// sent. It prefers a requirement that can be met, then one with the main credential, then a short and a safe one.
func (c *converter) required(security source.Node) []model.Auth {
	var all []requirement
	for _, n := range security.Items() {
		r := requirement{node: n}
		for name := range n.Members() {
			switch form, ok := c.access.forms[name]; {
			case slices.Contains(r.forms, form):
			case ok && !slices.ContainsFunc(r.forms, form.Displaces):
				r.forms = append(r.forms, form)
			default:
				r.dropped = append(r.dropped, name)
			}
		}
		if r.forms != nil {
			all = append(all, r)
		} else {
			c.noteDropped(n, slices.DeleteFunc(r.dropped, func(name string) bool { return c.securitySchemes().Get(name).Exists() }))
		}
	}
	if all == nil {
		return nil
	}
	rank := func(r requirement) []int {
		lacksMain := 1
		if slices.Contains(r.forms, c.access.main) {
			lacksMain = 0
		}
		return []int{len(r.dropped), lacksMain, len(r.forms), risk(safest(r.forms))}
	}
	best := slices.MinFunc(all, func(a, b requirement) int { return slices.Compare(rank(a), rank(b)) })
	c.noteDropped(best.node, best.dropped)
	for name, scopes := range best.node.Members() {
		c.access.scopes[name] = append(c.access.scopes[name], scopes.Strs()...)
	}
	var sent []model.Auth
	for _, form := range best.forms {
		sent = append(sent, c.withCredential(form, !slices.Contains(best.forms, c.access.main) && form == safest(best.forms)))
	}
	return sent
}

func (c *converter) noteDropped(at source.Node, schemes []string) {
	for _, name := range schemes {
		why := "is not declared"
		if _, ok := c.access.forms[name]; ok {
			why = "goes in the same header as another"
		} else if c.securitySchemes().Get(name).Exists() {
			why = "cannot be sent"
		}
		c.noteOnce(at, name+why, ruleSecurity, "requests go without the required scheme %.100q, which %s", name, why)
	}
}

// noteOnce notes the first of many places that are alike.
func (c *converter) noteOnce(at source.Node, key, rule, format string, args ...any) {
	if !c.access.notedOnce[rule+key] {
		c.access.notedOnce[rule+key] = true
		c.note(at, rule, format, args...)
	}
}

// withCredential gives a form the id of its credential, unless it is the main one.
func (c *converter) withCredential(form model.Auth, fallback bool) model.Auth {
	a := &c.access
	if form == a.main {
		return form
	}
	if a.credentials[form] == "" {
		name := form.Name
		if i := slices.IndexFunc(a.declared, func(name string) bool { return a.forms[name] == form }); i >= 0 {
			name = a.declared[i]
		}
		a.credentials[form] = a.claimID(idWords(name), "key")
	}
	form.Credential, form.Fallback = a.credentials[form], fallback
	return form
}

// settleAccess finishes the credentials once every operation has been read.
func (c *converter) settleAccess() {
	service := &c.api.Service
	if service.Auth == nil {
		service.Auth = c.commonest()
	}
	for _, op := range c.api.Operations {
		u := op.Upstream
		if sameSet(u.Auth, service.Auth) {
			u.Auth = nil
		}
		for _, form := range c.access.asked[op] {
			if !slices.ContainsFunc((&model.Surface{Service: *service}).Sent(u), form.Displaces) {
				u.ExtraAuth = append(u.ExtraAuth, c.withCredential(form, true))
			}
		}
	}
	c.addGrants(service.Auth)
	for _, op := range c.api.Operations {
		c.addGrants(op.Upstream.Auth)
	}
}

func sameSet(a, b []model.Auth) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(x model.Auth) bool { return !slices.Contains(b, x) })
}

// commonest returns, of the sets of credentials that hold the main one, that which most operations send.
func (c *converter) commonest() []model.Auth {
	sets, counts := [][]model.Auth{{c.access.main}}, []int{0}
	for _, op := range c.api.Operations {
		sent := op.Upstream.Auth
		if i := slices.IndexFunc(sets, func(set []model.Auth) bool { return sameSet(set, sent) }); i >= 0 {
			counts[i]++
		} else if slices.Contains(sent, c.access.main) {
			sets, counts = append(sets, sent), append(counts, 1)
		}
	}
	return slices.Clone(sets[slices.Index(counts, slices.Max(counts))])
}

// addGrants tells a bearer token where it can be fetched, and with which scopes.
func (c *converter) addGrants(sent []model.Auth) {
	i := slices.IndexFunc(sent, func(a model.Auth) bool { return a.Scheme == "bearer" })
	j := slices.IndexFunc(c.access.declared, func(name string) bool { return c.access.grants[name] != "" })
	if i >= 0 && j >= 0 {
		name := c.access.declared[j]
		scopes := strings.Fields(strings.Join(c.access.scopes[name], " "))
		slices.Sort(scopes)
		sent[i].TokenURL, sent[i].Scopes = c.access.grants[name], strings.Join(slices.Compact(scopes), " ")
	}
}
