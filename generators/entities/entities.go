// Package entities generates entities.json: what the keys in each spec's answer are
// good for, and where each key comes from, in the form that runtime/entities reads.
//
// The file is a few tables whose rows refer to each other by number. A row that
// several specs need is written once.
package entities

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/generators/internal/table"
	"github.com/waymark/waymark/schema/entity"
	doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"
	"github.com/waymark/waymark/schema/model"
)

// format is the version of the file.
const format = 1

type writer struct {
	surface *model.Surface
	index   *entity.Index

	specNumbers map[*model.Spec]int
	keyNumbers  map[model.Key]doc.Raw

	entities, keys, takes, places, groups, bindings, uses, specs table.Table
}

// Generate returns the entities of s.
func Generate(s *model.Surface) (generators.File, error) {
	w := &writer{surface: s, index: entity.New(s), specNumbers: map[*model.Spec]int{}, keyNumbers: map[model.Key]doc.Raw{}}
	marked := slices.DeleteFunc(slices.Clone(s.Specs), func(spec *model.Spec) bool { return len(spec.Takes)+len(spec.Yields) == 0 })
	for i, spec := range marked {
		w.specNumbers[spec] = i
	}
	for _, e := range s.Entities {
		w.addEntity(e)
	}
	for _, spec := range marked {
		w.specs.Add(w.spec(spec))
	}
	file := doc.Of("$comment", doc.String(generators.Marker)).With("format", doc.Int(format))
	file.AddSome("generic", doc.Bool(s.Catalog.Generic))
	file = file.With("entities", w.entities.Rows).With("keys", w.keys.Rows).With("takes", w.takes.Rows).With("places", w.places.Rows).
		With("groups", w.groups.Rows).With("bindings", w.bindings.Rows).With("uses", w.uses.Rows).With("specs", w.specs.Rows)
	return generators.File{Name: generators.EntitiesFile, Data: doc.Indent(file)}, nil
}

func (w *writer) specNumber(spec *model.Spec) doc.Raw { return doc.Int(w.specNumbers[spec]) }

func (w *writer) entityNumber(e *model.Entity) doc.Raw {
	return doc.Int(slices.Index(w.surface.Entities, e))
}

func (w *writer) addEntity(e *model.Entity) {
	takers := slices.Clone(w.index.Takers(e))
	slices.SortStableFunc(takers, func(a, b *model.Spec) int {
		return cmp.Or(cmp.Compare(distance(a, e), distance(b, e)), cmp.Compare(effect(a), effect(b)))
	})
	row := doc.Of("name", doc.String(e.Name))
	if e.Within != nil {
		row.Add("within", w.entityNumber(e.Within))
	}
	row.AddSome("takers", doc.Map(takers, w.specNumber))
	w.entities.Add(row)
	for _, name := range e.Keys {
		key := model.Key{Entity: e, Name: name}
		sources := doc.Map(w.index.Sources(key), func(s entity.Source) doc.Raw { return w.specNumber(s.Spec) })
		w.keyNumbers[key] = w.keys.Add(doc.Of("entity", w.entityNumber(e)).With("name", doc.String(name)).With("sources", sources))
	}
}

// distance is 0 for a spec that is about an entity, 1 for one that may be
// given it, and 2 for one that is about something within it.
func distance(spec *model.Spec, e *model.Entity) int {
	least := 2
	for _, take := range spec.Takes {
		if take.Key.Entity == e && !entity.IsOuter(spec, take) {
			if least = 1; take.Required {
				return 0
			}
		}
	}
	return least
}

// effect is 0 for a read, 1 for a write and 2 for a destructive op.
func effect(spec *model.Spec) int {
	switch {
	case spec.Kind == model.Query:
		return 0
	case spec.Destructive:
		return 2
	}
	return 1
}

func (w *writer) spec(spec *model.Spec) doc.Object {
	row := doc.Of("id", doc.String(spec.ID))
	// The name of a shared tool does not tell its specs apart, so an id is better where a generic tool takes it.
	if spec.Tool != nil && (!w.surface.Catalog.Generic || spec.Action == "" && len(spec.Tool.Specs) == 1) {
		row.Add("tool", doc.String(spec.Tool.Name))
		row.AddSome("action", doc.String(spec.Action))
		row.AddSome("given", doc.String(spec.Given))
	}
	if spec.Kind != model.Query {
		row.Add("effect", doc.Int(effect(spec)))
	} else { // only a read is offered after a refusal
		row.AddSome("required", doc.Strings(required(spec)))
	}
	if about, many := entity.About(spec); about != nil {
		row.Add("about", w.entityNumber(about))
		row.AddSome("many", doc.Bool(many))
		row.AddSome("searches", doc.Bool(entity.Searches(spec)))
	}
	needs := w.index.Needs(spec)
	row.AddSome("takes", doc.Map(spec.Takes, func(p *model.Place) doc.Raw {
		take := w.take(p)
		take.AddSome("required", doc.Bool(p.Required))
		take.AddSome("needed", doc.Bool(slices.Contains(needs, p)))
		take.AddSome("outer", doc.Bool(entity.IsOuter(spec, p)))
		return w.takes.Add(take)
	}))
	row.AddSome("uses", doc.Map(w.index.Uses(spec), w.use))
	return row
}

func required(spec *model.Spec) (names []string) {
	for _, f := range spec.Args.Base().Fields {
		if f.Required() || f.Name == spec.Given {
			names = append(names, f.Name)
		}
	}
	return names
}

func (w *writer) take(p *model.Place) doc.Object {
	row := doc.Of("argument", doc.String(p.Argument())).With("path", doc.String(p.Path.Source)).With("key", w.keyNumbers[p.Key])
	row.AddSome("integer", doc.Bool(p.Path.Type.Base().Kind == model.Int))
	return row
}

func (w *writer) use(u *entity.Use) doc.Raw {
	listed := map[*model.Spec]bool{}
	for _, call := range u.Calls() {
		listed[call] = true
	}
	var groups, except doc.Array
	for _, g := range u.Groups {
		groups = append(groups, w.groups.Add(doc.Map(g.Calls, w.specNumber)))
		for _, call := range g.Calls {
			if !listed[call] {
				except = append(except, w.specNumber(call))
			}
		}
	}
	row := doc.Of("entity", w.entityNumber(u.Entity)).With("bindings", doc.Map(u.Bindings, w.binding)).With("groups", groups)
	row.AddSome("except", except)
	row.AddSome("principal", doc.Bool(u.Principal))
	return w.uses.Add(row)
}

func (w *writer) binding(b entity.Binding) doc.Raw {
	return w.bindings.Add(doc.Map(b, func(bound entity.Bound) doc.Array {
		place := doc.Of("path", doc.String(bound.From.Path.Source))
		if tag := bound.From.When; tag != nil {
			place = place.With("tag", doc.String(tag.Path)).With("value", doc.String(tag.Value))
		}
		return doc.Array{w.takes.Add(w.take(bound.To)), w.places.Add(place)}
	}))
}
