package entity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// maxUses bounds the uses of one spec, since a wide reply names many things many times over.
const maxUses = 32

// Use says that the things at one place of an answer are good for some calls.
type Use struct {
	Entity *model.Entity
	// Bindings are the ways to fill the calls' arguments, best first. An answer
	// shows the first whose places all hold a value, and leaves out the use if none does.
	Bindings  []Binding
	Groups    []*Group
	Except    []*model.Spec // calls of the groups that this use leaves out
	Principal bool          // the things are what the answer is about, such as a page's rows

	from *model.Spec
	cost int
}

// Binding fills the arguments of a group's calls. Its first element is the thing itself.
type Binding []Bound

// Bound fills one argument from a place in an answer, or in the call that was answered.
type Bound struct{ To, From *model.Place }

func (b Binding) equal(other Binding) bool {
	return slices.EqualFunc(b, other, func(x, y Bound) bool {
		return samePlace(x.From, y.From) && x.To.Argument() == y.To.Argument() && x.To.Path.Type.Base().Kind == y.To.Path.Type.Base().Kind
	})
}

// Calls returns the specs that a use lists, the most useful first. One with after is listed only by those reads.
func (u *Use) Calls() []*model.Spec {
	var calls []*model.Spec
	for _, g := range u.Groups {
		for _, call := range g.Calls {
			if u.lists(call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

func (u *Use) lists(call *model.Spec) bool {
	return (len(call.After) == 0 || slices.Contains(call.After, u.from)) && !slices.Contains(u.Except, call)
}

func (u *Use) listsAny() bool {
	return slices.ContainsFunc(u.Groups, func(g *Group) bool { return slices.ContainsFunc(g.Calls, u.lists) })
}

// Uses returns what the keys in a successful answer of a spec are good for, the most useful first.
func (x *Index) Uses(spec *model.Spec) []*Use {
	if !callable(spec) {
		return nil
	}
	var uses []*Use
	for _, t := range things(spec) {
		first := len(uses)
		for _, g := range x.groups[t.places[0].Key] {
			u := t.use(spec, g)
			if u == nil || !u.listsAny() {
				continue
			}
			i := slices.IndexFunc(uses[first:], func(other *Use) bool {
				return other.Principal == u.Principal && slices.EqualFunc(u.Bindings, other.Bindings, Binding.equal)
			})
			if i < 0 {
				uses = append(uses, u)
				continue
			}
			if same := uses[first+i]; u.cost < same.cost {
				same.Groups, same.cost = slices.Insert(same.Groups, 0, g), u.cost
			} else {
				same.Groups = append(same.Groups, g)
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b *Use) int { return cmp.Compare(a.cost, b.cost) })
	return uses[:min(len(uses), maxUses)]
}

// thing is something, or a list of things, that an answer names.
type thing struct {
	places    []*model.Place // where its key is, best first: what a call read is in both its result and its arguments
	cost      int            // lower for what an agent more likely wants to go on with
	principal bool
	isSubject bool // the call was about it, so making that call again would tell nothing new
}

// things returns what the result and the arguments of a spec name, less what the call has destroyed.
func things(spec *model.Spec) []*thing {
	var all []*thing
	main, about := principal(spec), subjects(spec)
	for _, p := range spec.Yields {
		t := &thing{places: []*model.Place{p}, principal: isPrincipal(spec, p, main)}
		if !t.principal {
			t.cost = 2 + max(0, depth(p)-depth(cmp.Or(main, p))) + when(p.FullOnly, 1)
		}
		t.isSubject = t.principal && !inList(p) && slices.ContainsFunc(spec.Takes, func(take *model.Place) bool {
			// What is made inside a thing of its own kind, as a folder is, is another thing.
			return take.Required && take.Key.Entity == p.Key.Entity && depth(take) == 1 && !strings.HasPrefix(naming.Plain(take.Argument()), "parent")
		})
		all = append(all, t)
	}
	for _, p := range spec.Takes {
		if inList(p) {
			continue
		}
		isSubject := slices.Contains(about, p)
		if i := slices.IndexFunc(all, func(t *thing) bool { return t.isSubject && t.places[0].Key == p.Key }); i >= 0 && isSubject && p.Required {
			all[i].places = append(all[i].places, p)
		} else {
			cost := when(main != nil, 2) + when(!isSubject, 1+takesWithin(spec, p.Key.Entity)) + when(!p.Required, 1)
			all = append(all, &thing{places: []*model.Place{p}, cost: cost, principal: cost == 0, isSubject: true})
		}
	}
	if gone := destroyed(spec, about); gone != nil {
		all = slices.DeleteFunc(all, func(t *thing) bool {
			return t.isSubject && t.places[0].Key.Entity == gone.Key.Entity || slices.Contains(t.places, gone)
		})
	}
	isPlain := func(t *thing) int { return when(t.places[0].Required || namedFor(t.places[0], t.places[0]), 1) }
	slices.SortStableFunc(all, func(a, b *thing) int { return cmp.Or(cmp.Compare(a.cost, b.cost), isPlain(b)-isPlain(a)) })
	seen := map[model.Key]int{}
	for _, t := range all { // a second place of one key lists the same calls again
		t.cost += when(!t.principal, min(seen[t.places[0].Key], 2))
		seen[t.places[0].Key]++
	}
	return all
}

// takesWithin counts the things that a spec takes which lie within an entity.
func takesWithin(spec *model.Spec, outer *model.Entity) (n int) {
	for _, take := range spec.Takes {
		for e := take.Key.Entity.Within; e != nil && take.Required; e = e.Within {
			n += when(e == outer, 1)
		}
	}
	return n
}

// destroyed returns the take of the thing that a destructive op may have done away with, or nil.
// A PUT or a PATCH is destructive because it overwrites, and leaves its thing there.
func destroyed(spec *model.Spec, subjects []*model.Place) *model.Place {
	if upstream, ok := spec.Handler.(*model.Upstream); !spec.Destructive || ok && (upstream.Method == "PUT" || upstream.Method == "PATCH") {
		return nil
	}
	for _, take := range slices.Backward(subjects) {
		if take.Required {
			return take
		}
	}
	return nil
}

// use returns the use of a thing by a group, or nil if the answer cannot fill the group's arguments.
func (t *thing) use(spec *model.Spec, g *Group) *Use {
	u := &Use{Entity: t.places[0].Key.Entity, Groups: []*Group{g}, Principal: t.principal && !g.minor, from: spec, cost: t.cost + when(g.spoken, 1) + when(g.minor, 4)}
	var beside Binding
	for _, take := range g.beside {
		p := passed(spec, take)
		if p == nil || !p.Required {
			p = cmp.Or(sibling(spec, t.places[0], take), p)
		}
		if p != nil && !slices.Contains(t.places, p) {
			beside = append(beside, Bound{take, p})
		}
	}
	if len(beside) < len(g.beside) {
		if g.filter {
			return nil
		}
		beside, u.cost = nil, u.cost+3 // the agent must bring the other things
	}
	besides := []Binding{beside}
	if !g.filter && slices.ContainsFunc(beside, func(b Bound) bool { return !b.From.Required }) {
		besides = append(besides, nil) // an answer without the other things still offers this one
	}
	for _, beside := range besides {
		for _, p := range t.places {
			for _, b := range bindings(spec, g, p) {
				if b = append(b, beside...); !slices.ContainsFunc(u.Bindings, b.equal) {
					u.Bindings = append(u.Bindings, b)
				}
			}
		}
	}
	if u.Bindings == nil {
		return nil
	}
	if t.isSubject {
		u.Except = append(u.Except, spec)
	}
	for _, m := range spec.Moves {
		if hasPattern(m) && !slices.Contains(u.Except, m.To) {
			u.Except = append(u.Except, m.To)
		}
	}
	return u
}

// bindings returns the ways to fill a group's arguments with the thing at a place. What it
// lies within is best taken from beside it in the result. The call's own arguments serve where
// the result does not say, unless the thing is another of the kind that the call was
// about: a fork of a repository need not have the same owner.
func bindings(spec *model.Spec, g *Group, p *model.Place) []Binding {
	own := Binding{{g.chain[0], p}}
	for _, take := range g.twins {
		if twin := twinOf(spec, p, take); twin != nil {
			own = append(own, Bound{take, twin})
		}
	}
	var all []Binding
	if b, ok := withOuter(spec, own, g.chain[1:], true); ok {
		all = append(all, b)
	}
	isAnother := takesEntity(spec, p.Key.Entity) && (inList(p) || depth(p) > 1)
	if b, ok := withOuter(spec, own, g.chain[1:], false); ok && !isAnother {
		all = append(all, b)
	}
	return withinPins(spec, all, g.pins)
}

// withOuter adds to the binding of a thing those of the things that it lies within.
func withOuter(spec *model.Spec, own Binding, outer []*model.Place, fromResult bool) (Binding, bool) {
	b, inner := slices.Clone(own), own[0].From
	for _, take := range outer {
		var p *model.Place
		if fromResult && inner.Path.Root == model.RootResult {
			p = around(spec, inner, take)
		}
		if p == nil {
			p = passed(spec, take)
		}
		if p != nil {
			b, inner = append(b, Bound{take, p}), p
		} else if take.Required {
			return nil, false
		}
	}
	return b, true
}

// twinOf returns the place of another key of the thing at p, or nil.
func twinOf(spec *model.Spec, p, take *model.Place) *model.Place {
	if p.Path.Root == model.RootArgs {
		return passed(spec, take)
	}
	return around(spec, p, take)
}
