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

var notInScope = regexp.MustCompile(`^[^A-Za-z0-9]+|[^A-Za-z0-9_.:/-]+`)

// readAccess gives an operation its server, its credentials and its scope.
func (c *converter) readAccess(op *draft.Operation, s site) {
	security := s.node.Get("security")
	switch {
	case !security.Exists():
		security = c.doc.Get("security")
	case len(security.Items()) == 0:
		op.Upstream.Auth = []model.Auth{{Scheme: "none"}}
	default:
		op.Upstream.Auth = c.required(security)
	}
	c.readCarriers(op, s)
	c.readServer(op, s)
	c.readScope(op, security)
}

// readScope gives an operation the scope of its least demanding requirement.
func (c *converter) readScope(op *draft.Operation, security source.Node) {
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
