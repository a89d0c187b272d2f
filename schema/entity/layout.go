package entity

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// holder returns the steps to the struct that has a place as a field, and that field's
// name. A result that is only a key, or only a list of keys, has no such struct, and the name is "".
func holder(p *model.Place) (object []model.Step, name string) {
	steps := p.Path.Steps
	for len(steps) > 0 && steps[len(steps)-1].Kind == model.StepAll {
		steps = steps[:len(steps)-1]
	}
	if len(steps) == 0 {
		return nil, ""
	}
	return steps[:len(steps)-1], steps[len(steps)-1].Name
}

// isSingle reports whether a place holds one key for its struct, and not a list of them.
func isSingle(p *model.Place) bool {
	steps := p.Path.Steps
	return len(steps) == 0 || steps[len(steps)-1].Kind != model.StepAll
}

// depth counts the fields on the way to a place.
func depth(p *model.Place) int {
	n := 0
	for _, step := range p.Path.Steps {
		n += when(step.Kind != model.StepAll, 1)
	}
	return n
}

func inList(p *model.Place) bool {
	return slices.ContainsFunc(p.Path.Steps, func(step model.Step) bool { return step.Kind == model.StepAll })
}

// isOwn reports whether a place in a result names the struct that holds it, as an order's
// id does, rather than another thing, as its customer_id does. A struct is taken to be
// the thing whose key is a field under the key's own name, or else the first that it names by its entity's name or by a word such as uuid.
// One whose own id is not marked is none of the things that it names.
func isOwn(spec *model.Spec, p *model.Place) bool {
	object, name := holder(p)
	if !isSingle(p) { // a list of keys stands for its things only if it is all that the struct names
		return !slices.ContainsFunc(spec.Yields, func(other *model.Place) bool { return other != p && heldBy(other, object) })
	}
	if naming.Plain(name) == naming.Plain(p.Key.Name) {
		return true
	}
	var first *model.Place
	for _, other := range spec.Yields {
		if _, name := holder(other); heldBy(other, object) && isSingle(other) {
			if naming.Plain(name) == naming.Plain(other.Key.Name) {
				return other.Key.Entity == p.Key.Entity && other.Key != p.Key && !namedFor(p, p)
			}
			if first == nil {
				first = other
			}
		}
	}
	if t := structAt(spec.Result, object); t != nil && name != "" && t.Field(model.DefaultKey) != nil && p.Key.Name == model.DefaultKey && namedFor(p, p) {
		return false
	}
	return first != nil && first.Path.Source == p.Path.Source && (name == "" || namedFor(p, p) && strings.HasSuffix(naming.Plain(name), naming.Plain(p.Key.Name)) || !strings.Contains(strings.Trim(name, "_"), "_") && strings.HasSuffix(naming.Plain(name), "id"))
}

// structAt returns the struct that some steps into a type lead to, or nil if they lead to none.
func structAt(t *model.Type, steps []model.Step) *model.Type {
	switch {
	case t == nil:
		return nil
	case len(steps) > 0 && t.Base().Kind != model.Struct:
		return structAt(t.Base().Elem, steps[1:])
	case len(steps) > 0 && t.Field(steps[0].Name) != nil:
		return structAt(t.Field(steps[0].Name).Type, steps[1:])
	case len(steps) == 0 && t.Base().Kind == model.Struct:
		return t
	}
	return nil
}

func heldBy(p *model.Place, object []model.Step) bool {
	own, _ := holder(p)
	return slices.Equal(own, object)
}

// principal returns the place that names what a spec's answer is about: a page's rows, or
// else the thing nearest to the top of the result. It is nil if the answer names nothing.
func principal(spec *model.Spec) *model.Place {
	var best *model.Place
	for _, p := range spec.Yields {
		isRow := spec.Page != nil && p.Path.Steps[0].Name == string(model.RoleItems)
		if (isRow || spec.Page == nil) && (best == nil || depth(p) < depth(best)) && isOwn(spec, p) {
			best = p
		}
	}
	return best
}

// About returns the entity that a spec's answer is about, or nil, and whether it holds a list of such things.
func About(spec *model.Spec) (_ *model.Entity, many bool) {
	if p := principal(spec); p != nil {
		return p.Key.Entity, inList(p)
	}
	return nil, false
}

// isPrincipal reports whether a place names what the answer is about. Lists that lie
// side by side, as a film's cast and crew do, are equally so.
func isPrincipal(spec *model.Spec, p, principal *model.Place) bool {
	return principal != nil && depth(p) == depth(principal) && inList(p) == inList(principal) && isOwn(spec, p)
}

// namedFor reports whether the name of the field at a place suggests the thing that a take wants.
func namedFor(p, take *model.Place) bool {
	_, name := holder(p)
	return suggests(name, take)
}

// suggests reports whether a name is that of a take's entity or of its argument, in
// full or shortened, with or without the key: repository and repo_id both suggest repo.
func suggests(name string, take *model.Place) bool {
	const shortest = 3
	key := naming.Plain(take.Key.Name)
	stem := strings.TrimSuffix(naming.Plain(name), key)
	wanted := []string{naming.Plain(take.Key.Entity.Name)}
	if take.Path.Root == model.RootArgs {
		_, argument := holder(take)
		wanted = append(wanted, strings.TrimSuffix(naming.Plain(argument), key))
	}
	return slices.ContainsFunc(wanted, func(want string) bool {
		return want != "" && want == stem || min(len(want), len(stem)) >= shortest && (strings.HasPrefix(want, stem) || strings.HasPrefix(stem, want))
	})
}

// around returns the place in a result that names what the thing at inner lies within,
// by the key that take wants. It looks in the struct that holds inner, and then in each
// that holds that one. It returns nil if there is none, or if two fit equally well.
func around(spec *model.Spec, inner, take *model.Place) *model.Place {
	object, _ := holder(inner)
	for n := len(object); n >= 0; n-- {
		var best *model.Place
		bestFit, tied := 0, false
		for _, p := range spec.Yields {
			if p.Key != take.Key || !isSingle(p) || p.When != nil {
				continue
			}
			if fit := fitAsOuter(spec, p, take, object[:n], n == len(object)); fit > bestFit {
				best, bestFit, tied = p, fit, false
			} else if fit == bestFit && fit > 0 {
				tied = true
			}
		}
		if tied {
			return nil
		}
		if best != nil {
			return best
		}
	}
	return nil
}

// fitAsOuter scores a place as the outer thing of something in a struct. It is 0 for one that cannot be.
func fitAsOuter(spec *model.Spec, p, take *model.Place, object []model.Step, isInnermost bool) int {
	own, _ := holder(p)
	switch {
	case slices.Equal(own, object) && isOwn(spec, p):
		return 4 // the struct is the outer thing
	case slices.Equal(own, object) && namedFor(p, take):
		return 3 // it has a field such as order_id
	case len(own) == len(object)+1 && slices.Equal(own[:len(object)], object) && suggests(own[len(object)].Name, take) && isOwn(spec, p):
		return 2 // it has a field such as order: {id}
	case slices.Equal(own, object) && isInnermost:
		return 1
	}
	return 0
}

// sibling returns the only place in the struct of a thing that holds the key which take wants, or nil.
func sibling(spec *model.Spec, thing, take *model.Place) *model.Place {
	object, _ := holder(thing)
	found := slices.DeleteFunc(slices.Clone(spec.Yields), func(p *model.Place) bool {
		return thing.Path.Root != model.RootResult || p.Key != take.Key || !isSingle(p) || p.When != nil || !heldBy(p, object) || !p.Required
	})
	if len(found) == 1 {
		return found[0]
	}
	return nil
}

// passed returns the argument of a call that holds the key which take wants, or nil if none or several could.
func passed(spec *model.Spec, take *model.Place) *model.Place {
	var all, required []*model.Place
	for _, p := range spec.Takes {
		if p.Key != take.Key || inList(p) {
			continue
		}
		if p.Argument() == take.Argument() {
			return p
		}
		if all = append(all, p); p.Required {
			required = append(required, p)
		}
	}
	switch {
	case len(required) == 1:
		return required[0]
	case len(all) == 1:
		return all[0]
	}
	return nil
}
