package draft

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// Narrow removes the operations that are left out, with the links, entities and settings that only they have.
// It is called once entities have been inferred, so that the kept operations have the marks that a full import gives them.
func (a *API) Narrow() {
	isLeftOut := func(op *Operation) bool { return op.LeftOut }
	if !slices.ContainsFunc(a.Operations, isLeftOut) {
		return
	}
	a.noteExcludedSources()
	a.Operations = slices.DeleteFunc(a.Operations, isLeftOut)
	entities, settings, seen := map[string]bool{}, map[string]bool{}, map[*model.Type]bool{nil: true}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if seen[t] {
			return
		}
		if seen[t] = true; t.Mark != nil {
			entities[t.Mark.Entity] = true
		}
		visit(t.Base())
		visit(t.Elem)
		for _, f := range t.Fields {
			visit(f.Type)
		}
	}
	for _, op := range a.Operations {
		op.Links = slices.DeleteFunc(op.Links, func(link Link) bool { return link.To.LeftOut })
		visit(op.Args)
		visit(op.Answer())
		for _, m := range op.Marks {
			entities[m.Mark.Entity] = true
		}
		for _, c := range op.Upstream.Constants {
			settings[c.Setting] = true
		}
	}
	for _, e := range a.Entities {
		for inner := e; entities[inner.Name] && inner.Within != nil; inner = inner.Within {
			entities[inner.Within.Name] = true
		}
	}
	a.Entities = slices.DeleteFunc(a.Entities, func(e *model.Entity) bool { return !entities[e.Name] })
	a.Service.Settings = slices.DeleteFunc(a.Service.Settings, func(s model.Setting) bool { return !settings[s.ID] })
	a.forgetUnusedKeys()
}

// forgetUnusedKeys leaves an entity only those of its known keys that some operation takes or yields.
func (a *API) forgetUnusedKeys() {
	used := map[model.Key]bool{}
	for _, op := range a.Operations {
		for _, place := range slices.Concat(op.Takes, op.Yields) {
			used[place.Key] = true
		}
	}
	for _, e := range a.Entities {
		e.Known = slices.DeleteFunc(e.Known, func(name string) bool { return !used[model.Key{Entity: e, Name: name}] })
	}
}

// noteExcludedSources names, for each entity that a kept operation needs and none yields, the best
// operation that yields it: a query before a write, and then the one that takes the fewest keys.
func (a *API) noteExcludedSources() {
	ops := slices.Clone(a.Operations)
	slices.SortStableFunc(ops, func(x, y *Operation) int { return cmp.Or(cmp.Compare(y.Kind, x.Kind), len(x.Takes)-len(y.Takes)) })
	best, needed, kept := map[*model.Entity]*Operation{}, map[*model.Entity]bool{}, map[*model.Entity]bool{}
	for _, op := range ops {
		takes := map[*model.Entity]bool{}
		for _, take := range op.Takes {
			e := take.Key.Entity
			takes[e], needed[e] = takes[e] || take.Required, needed[e] || take.Required && !op.LeftOut
		}
		for _, place := range op.Yields {
			if e := place.Key.Entity; !takes[e] {
				best[e], kept[e] = cmp.Or(best[e], op), kept[e] || !op.LeftOut
			}
		}
	}
	for e, op := range best {
		if needed[e] && !kept[e] {
			e.ExcludedSource = op.Upstream.Method + " " + op.Upstream.Path
		}
	}
}
