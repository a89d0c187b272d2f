package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

// grants says who may call what in one surface.
type grants struct {
	holders map[string][]string // for each scope, the scopes that grant it
	local   map[string]bool     // what defaultScopes grant, and "", which needs no grant
}

// access holds the grants of both surfaces.
type access struct{ before, after grants }

func newAccess(before, after *model.Surface) *access {
	return &access{grantsOf(before), grantsOf(after)}
}

func grantsOf(s *model.Surface) grants {
	g := grants{holders: map[string][]string{}, local: map[string]bool{"": true}}
	for _, scope := range s.Scopes {
		isDefault := slices.Contains(s.DefaultScopes, scope.ID)
		for _, granted := range scope.Grants {
			g.holders[granted] = append(g.holders[granted], scope.ID)
			g.local[granted] = g.local[granted] || isDefault
		}
	}
	return g
}

func (c *comparison) scopes() {
	was, is := slices.Sorted(maps.Keys(c.access.before.holders)), slices.Sorted(maps.Keys(c.access.after.holders))
	for _, id := range without(was, is) {
		c.breakf("scope-removed", "", "keep it in scopes, and let it include what replaces it", "the scope %s is gone, though tokens and settings may name it", id)
	}
	for _, id := range without(is, was) {
		c.notef(Compatible, "scope-added", "", "the scope %s is new", id)
	}
}

// scope compares who may call a spec, whichever of its scope, the scopes'
// includes and defaultScopes changed.
func (c *comparison) scope(was, is *model.Spec) {
	before, after := c.access.before, c.access.after
	lost := without(before.holders[was.Scope], after.holders[is.Scope])
	gained := without(after.holders[is.Scope], before.holders[was.Scope])
	switch {
	case is.Scope == "" && was.Scope != "":
		c.notef(Compatible, "scope-loosened", is.ID, "it needed %s, and is now open to every caller", was.Scope)
	case is.Scope == "":
	case was.Scope == "":
		c.breakf("scope-tightened", is.ID, "leave its scope out", "it was open to every caller, and now needs %s", is.Scope)
	case len(lost) > 0:
		mend := fmt.Sprintf("add %q to the includes of each", is.Scope)
		if was.Scope != is.Scope {
			mend = fmt.Sprintf("keep scope: %q, or %s", was.Scope, mend)
		}
		c.breakf("scope-tightened", is.ID, mend, "it needs %s, so holders of %s can no longer call it", is.Scope, strings.Join(lost, ", "))
	case before.local[was.Scope] && !after.local[is.Scope]:
		c.breakf("scope-tightened", is.ID, fmt.Sprintf("add %q to defaultScopes", is.Scope), "it needs %s, so a caller with the default scopes can no longer call it", is.Scope)
	case len(gained) > 0:
		c.notef(Compatible, "scope-loosened", is.ID, "holders of %s can now call it", strings.Join(gained, ", "))
	case !before.local[was.Scope] && after.local[is.Scope]:
		c.notef(Compatible, "scope-loosened", is.ID, "a caller with the default scopes can now call it")
	}
}
