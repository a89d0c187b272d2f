package entities

import (
	"maps"
	"slices"
	"sync"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/navigation"
)

// entry is a use that one answer holds the keys for.
type entry struct {
	entity    string
	bind      map[string]string
	thing     string // the path of the thing itself
	principal bool
	calls     []*spec // the most useful first
	lesser    int     // how many of a principal entry's last calls came from uses that are not principal
}

// finder binds the uses of one answer.
type finder struct {
	*guide
	walker
	vacant map[int]bool // the places that hold no value in any row
}

func (g *guide) Uses(id string, args *jsontree.Node, result func() jsontree.Node, may navigation.MayCall) navigation.Uses {
	s := g.byID[id]
	if s == nil || len(s.Uses) == 0 {
		return nil
	}
	f := &finder{guide: g, walker: walker{args: args, result: sync.OnceValue(result)}, vacant: map[int]bool{}}
	var entries []*entry
	for _, i := range s.Uses {
		u := &g.AllUses[i]
		e := f.bindUse(u)
		if e == nil {
			continue
		}
		if e.calls = g.calls(u, may); len(e.calls) > 0 {
			entries = merge(entries, e)
		}
	}
	if entries == nil {
		return nil
	}
	return func(room int) []navigation.Use { return g.choose(entries, room) }
}

// calls returns the specs of a use that the caller may call.
func (g *guide) calls(u *use, may navigation.MayCall) (calls []*spec) {
	for _, group := range u.Groups {
		for _, i := range g.Groups[group] {
			if s := &g.Specs[i]; !slices.Contains(u.Except, i) && may(s.ID) {
				calls = append(calls, s)
			}
		}
	}
	return calls
}

// merge adds an entry to a list, or its calls to the one that binds alike.
func merge(entries []*entry, e *entry) []*entry {
	i := slices.IndexFunc(entries, func(other *entry) bool { return other.entity == e.entity && maps.Equal(other.bind, e.bind) })
	if i < 0 {
		return append(entries, e)
	}
	same := entries[i]
	added := slices.DeleteFunc(e.calls, func(s *spec) bool { return slices.Contains(same.calls, s) })
	if same.principal && !e.principal {
		same.lesser += len(added)
	}
	same.principal, same.calls = same.principal || e.principal, append(same.calls, added...)
	return entries
}

// bindUse returns the entry, without its calls, for the first binding that the answer can fill, or nil.
func (f *finder) bindUse(u *use) *entry {
	for _, i := range u.Bindings {
		b := f.Bindings[i]
		if bind := f.bind(b); bind != nil {
			return &entry{entity: f.Kinds[u.Entity].Name, bind: bind, thing: bind[f.Takes[b[0][0]].Argument], principal: u.Principal}
		}
	}
	return nil
}

// bind looks for the first row in which every place of a binding holds a key, and returns their paths.
func (f *finder) bind(b binding) (paths map[string]string) {
	if slices.ContainsFunc(b, func(pair [2]int) bool { return f.vacant[pair[1]] }) {
		return nil
	}
	thing, isVacant := &f.Places[b[0][1]], true
	f.rows = maxRows
	f.find(thing.Path, nil, func(row trail) bool {
		isVacant = false
		trails := make([]trail, len(b))
		for i, pair := range b {
			to, from := &f.Takes[pair[0]], &f.Places[pair[1]]
			shared := row.upTo(thing.Path.shared(from.Path))
			if !f.find(from.Path, shared, func(t trail) bool {
				trails[i] = t
				inOwnList := slices.ContainsFunc(t[len(shared):], hop.isAnyRow) // then no one value goes with this row
				return !inOwnList && to.fits(t.end()) && f.isTagged(from, t)
			}) {
				return false
			}
		}
		pinned := f.pinned(thing, row)
		paths = make(map[string]string, len(b))
		for i, pair := range b {
			shared := row.upTo(thing.Path.shared(f.Places[pair[1]].Path))
			paths[f.Takes[pair[0]].Argument] = trails[i].print(min(pinned, len(shared)))
		}
		return true
	})
	f.vacant[b[0][1]] = isVacant
	return paths
}

// isTagged reports whether the value at the end of a trail is of its place's entity.
func (f *finder) isTagged(p *place, t trail) bool {
	return p.Tag == nil || f.find(p.Tag, t.upTo(p.Path.shared(p.Tag)), func(tag trail) bool { return tag.end().Text == p.Value })
}

// pinned returns how many hops of a row's trail must name that very row, since other rows hold other entities.
func (f *finder) pinned(p *place, row trail) int {
	if p.Tag == nil {
		return 0
	}
	f.rows = maxRows
	if isMixed := f.find(p.Path, nil, func(t trail) bool { return !f.isTagged(p, t) }); !isMixed && f.rows >= 0 {
		return 0
	}
	return len(row.upTo(p.Path.shared(p.Tag)))
}
