// Package entity works out the ways between specs from their marks.
//
// An entity is a kind of thing that an API is about, and a key is a way to name one
// such thing. A spec takes the keys that are marked in its arguments, and yields those
// that are marked in its result. This package answers two questions: what the keys in
// an answer are good for ([Index.Uses]), and where a key comes from ([Index.Sources]).
//
// It is the toolchain's own, and no part of the API offered to users.
package entity

import (
	"slices"

	"github.com/waymark/waymark/schema/model"
)

// Index knows which specs of a surface take and yield each key. It holds only
// those that an agent can call: none that is planned or has only routes.
type Index struct {
	surface *model.Surface
	specs   []*model.Spec
	takers  map[*model.Entity][]*model.Spec
	groups  map[model.Key][]*Group
	sources map[model.Key][]Source
}

// New indexes a surface.
func New(s *model.Surface) *Index {
	x := &Index{surface: s, takers: map[*model.Entity][]*model.Spec{}}
	for _, spec := range s.Specs {
		if !callable(spec) || len(spec.Takes)+len(spec.Yields) == 0 {
			continue
		}
		x.specs = append(x.specs, spec)
		for _, take := range spec.Takes {
			if takers := x.takers[take.Key.Entity]; len(takers) == 0 || takers[len(takers)-1] != spec {
				x.takers[take.Key.Entity] = append(takers, spec)
			}
		}
	}
	x.groupTakers()
	x.rankSources()
	return x
}

func callable(spec *model.Spec) bool { return !spec.Planned && spec.Expose != model.ExposeHTTP }

// Takers returns the specs that take some key of an entity, by id.
func (x *Index) Takers(e *model.Entity) []*model.Spec { return x.takers[e] }

// Needs returns the places of a spec's arguments that an earlier answer must fill:
// those that are required, unless their key is known or the working set supplies them.
func (x *Index) Needs(spec *model.Spec) []*model.Place {
	return slices.DeleteFunc(slices.Clone(spec.Takes), func(take *model.Place) bool {
		// Where keys of several entities will do, the first stands for them.
		isOther := take.When != nil && spec.Takes[slices.IndexFunc(spec.Takes, func(p *model.Place) bool { return p.Path.Source == take.Path.Source })] != take
		return !take.Required || isOther || take.Key.Known() || x.inherits(spec, take)
	})
}

func (x *Index) inherits(spec *model.Spec, take *model.Place) bool {
	return slices.Contains(x.surface.Inherited(spec), take.Argument())
}

// when returns n if a condition holds, and else 0. Rankings add up their costs with it.
func when(condition bool, n int) int {
	if condition {
		return n
	}
	return 0
}
