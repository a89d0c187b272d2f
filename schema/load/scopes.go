package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// inclusion is one entry of a scope's includes.
type inclusion struct {
	id  string
	pos diag.Pos
}

func (l *loader) readScopes(top object) {
	members, ok := l.members(top.get("scopes"))
	l.scopes.unknown = !ok && top.has("scopes") || top.misspelt("scopes")
	slices.SortFunc(members, func(a, b node) int { return cmp.Compare(a.name, b.name) })
	for _, m := range members {
		l.checkName("the scope", m.name, m.pos, "#ScopeID")
		l.scopes.add(m.name)
	}
	includes := map[string][]inclusion{}
	for _, m := range members {
		l.distinct(l.object(m, l.grammar.shape("#Scope")).get("includes"), nil, func(id string, pos diag.Pos) {
			l.checkScope(id, pos)
			includes[m.name] = append(includes[m.name], inclusion{id, pos})
		})
	}
	granted := map[string][]string{}
	var trail []string
	var grants func(id string) []string
	grants = func(id string) []string {
		if granted[id] != nil {
			return granted[id]
		}
		trail = append(trail, id)
		all := []string{id}
		for _, inc := range includes[id] {
			if i := slices.Index(trail, inc.id); i >= 0 {
				l.diags.Errorf(inc.pos, ruleScopeCycle, "scope %q includes itself: %s → %s", inc.id, strings.Join(trail[i:], " → "), inc.id)
				continue
			}
			all = append(all, grants(inc.id)...)
		}
		trail = trail[:len(trail)-1]
		slices.Sort(all)
		granted[id] = slices.Compact(all)
		return granted[id]
	}
	for _, m := range members {
		l.out.Scopes = append(l.out.Scopes, &model.Scope{Pos: m.pos, ID: m.name, Grants: grants(m.name)})
	}
}

func (l *loader) checkScope(id string, pos diag.Pos) {
	if l.scopes.lacks(id) {
		l.diags.Errorf(pos, ruleUnknownScope, "scopes does not declare %q%s", id, l.scopes.suggest(id))
	}
}
