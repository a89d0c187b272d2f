package entity

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// Group is the calls that take a thing in the same arguments, so that one binding serves them all.
type Group struct {
	Calls []*model.Spec // the most useful first

	chain  []*model.Place    // the argument that takes the thing, then those of the things that it lies within
	twins  []*model.Place    // required arguments that take the thing's other keys
	beside []*model.Place    // required arguments that take other things
	pins   []model.PinnedKey // the things that it lies within, where the calls have pinned them
	filter bool              // the thing is optional beside others that are required
	// minor is set where the thing is only one of several filters, or is optional and deep in the arguments.
	minor bool
	// parts is set in its place where the calls list what belongs to the thing.
	parts bool
	// spoken is set where the calls are about a part of the thing that a person names, such as a show's second season.
	spoken bool
}

// chainOf returns a take, and then the takes of the entities that its thing lies within.
func chainOf(spec *model.Spec, take *model.Place) []*model.Place {
	chain := []*model.Place{take}
	for outer := take.Key.Entity.Within; outer != nil; outer = outer.Within {
		var best *model.Place
		for _, t := range spec.Takes {
			if t.Key.Entity == outer && (t.Required || depth(t) == 1) && (best == nil || t.Required && !best.Required) {
				best = t
			}
		}
		if best != nil {
			chain = append(chain, best)
		}
	}
	return chain
}

// subjects returns the takes that name what a spec is about. It leaves out those
// that only say where another required one lies: a call on a line is not one on its order.
func subjects(spec *model.Spec) []*model.Place {
	var outer []*model.Place
	for _, take := range spec.Takes {
		if take.Required {
			outer = append(outer, chainOf(spec, take)[1:]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(spec.Takes), func(take *model.Place) bool { return slices.Contains(outer, take) })
}

// groupTakers files each spec under every key that it is about.
func (x *Index) groupTakers() {
	x.groups = map[model.Key][]*Group{}
	bySignature := map[string]*Group{}
	for _, spec := range x.specs {
		all := subjects(spec)
		if outer := spokenOf(spec, all); outer != nil {
			g := &Group{chain: chainOf(spec, outer), spoken: true}
			x.file(spec, g, bySignature)
		}
		slices.SortStableFunc(all, func(a, b *model.Place) int { return cmp.Compare(remoteness(a), remoteness(b)) })
		for i, take := range all {
			if slices.ContainsFunc(all[:i], func(earlier *model.Place) bool { return earlier.Key == take.Key }) {
				continue
			}
			x.file(spec, x.newGroup(spec, take, all), bySignature)
		}
	}
	costs := make(map[*model.Spec]int, len(x.specs))
	for _, spec := range x.specs {
		costs[spec] = x.callCost(spec)
	}
	for _, groups := range x.groups {
		for _, g := range groups {
			cost := func(spec *model.Spec) int { return costs[spec] + when(g.leavesOpen(spec), 12) }
			slices.SortStableFunc(g.Calls, func(a, b *model.Spec) int { return cmp.Compare(cost(a), cost(b)) })
		}
		slices.SortStableFunc(groups, func(a, b *Group) int {
			return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(len(b.Calls), len(a.Calls)))
		})
	}
}

// remoteness is 0 for a required take. Of the optional takes of one key, the one with the fewest words most
// likely means the thing itself: orders.id does, where refunds.first_order_id asks for something more.
func remoteness(take *model.Place) int {
	return when(!take.Required, len(naming.LowerWords(take.Argument())))
}

// file adds a spec to the group that takes a thing as g does.
func (x *Index) file(spec *model.Spec, g *Group, bySignature map[string]*Group) {
	g.pins = pinsAround(spec, g.chain[0].Key.Entity)
	signature, key := g.signature(), g.chain[0].Key
	if bySignature[signature] == nil {
		bySignature[signature], x.groups[key] = g, append(x.groups[key], g)
	}
	bySignature[signature].Calls = append(bySignature[signature].Calls, spec)
}

// spokenOf returns the take of the thing whose part a spec is about, if that part has a known key and the
// thing has none. The thing's key is then all that an agent must look up. Otherwise it returns nil.
func spokenOf(spec *model.Spec, subjects []*model.Place) *model.Place {
	for _, take := range subjects {
		if chain := chainOf(spec, take); take.Required && take.Key.Known() {
			if i := slices.IndexFunc(chain, func(outer *model.Place) bool { return !outer.Key.Known() }); i > 0 {
				return chain[i]
			}
		}
	}
	return nil
}

// newGroup describes how a spec takes one of its subjects. Only the last required subject
// and the optional ones bring the others along, so that a call such as "add this user to
// this team" shares the group of all that take a team, and is bound whole from a list of the team's users.
func (x *Index) newGroup(spec *model.Spec, take *model.Place, subjects []*model.Place) *Group {
	g := &Group{chain: chainOf(spec, take)}
	later := subjects[slices.Index(subjects, take)+1:]
	isLast := len(later) == 0 || !later[0].Required
	for _, other := range spec.Takes {
		switch {
		case !other.Required || other.Path.Source == take.Path.Source || other.When != nil || slices.Contains(g.chain, other) || other.Key == take.Key && slices.Contains(subjects, other):
		case other.Key.Entity == take.Key.Entity && slices.Contains(subjects, other) && take.Required:
			g.twins = append(g.twins, other)
		case isLast:
			g.beside, g.filter = append(g.beside, other), !take.Required
		}
	}
	_, many := About(spec)
	isAside := depth(take) > 2 || depth(take) > 1 && take.When != nil || inList(take) && isSingle(take) || many && len(subjects) > 2
	g.parts = !take.Required && isAside && listsPartsOf(spec, take.Key)
	g.minor = g.filter || !take.Required && isAside && !g.parts
	if x.surface.WorkingSet != nil { // an argument that the working set fills need not be bound
		for i, outer := range g.chain {
			if i > 0 && x.inherits(spec, outer) {
				g.chain[i] = &model.Place{Key: outer.Key, Path: outer.Path}
			}
		}
	}
	return g
}

// listsPartsOf reports whether each row of a page names a thing of a key as the one that it belongs to, as a line does with order_id.
func listsPartsOf(spec *model.Spec, key model.Key) bool {
	return spec.Page != nil && slices.ContainsFunc(spec.Yields, func(p *model.Place) bool {
		return p.Key == key && depth(p) == 2 && isSingle(p) && namedFor(p, p) && !isOwn(spec, p)
	})
}

// rank puts the group with the thing's own read first, and one that lists its parts last.
func (g *Group) rank() int {
	about, many := About(g.Calls[0])
	return when(g.parts, 1) - when(g.chain[0].Required && about == g.chain[0].Key.Entity && !many && g.Calls[0].Kind == model.Query, 1)
}

// leavesOpen reports whether a call of the group requires a key that the group does not bind.
func (g *Group) leavesOpen(spec *model.Spec) bool {
	required := 0
	for _, take := range spec.Takes {
		required += when(take.Required, 1)
	}
	return required > len(g.chain)+len(g.twins)+len(g.beside)
}

func (g *Group) signature() string {
	var b strings.Builder
	fmt.Fprintln(&b, g.spoken, g.minor, g.parts, g.filter)
	for _, pin := range g.pins {
		fmt.Fprintf(&b, "%s %q %t\n", pin.Place.Key, pin.Text, pin.Place.Required)
	}
	for _, takes := range [][]*model.Place{g.chain, g.twins, g.beside} {
		for _, take := range takes {
			b.WriteString(take.Argument() + "\x00" + take.Key.String() + "\x00" + string(take.Path.Type.Base().Kind))
			if take != g.chain[0] && take.Required {
				b.WriteByte('!')
			}
			b.WriteByte(0)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// callCost is lower for a call that an agent is more likely to want, which decides what
// is left when a long group is cut. Short routes act on the thing itself or on its
// direct parts, and a call that leads to a thing with many uses opens more ways.
func (x *Index) callCost(spec *model.Spec) int {
	cost := when(spec.Deprecated != nil, 12) + when(spec.Kind != model.Query, 2) + when(spec.Destructive, 1)
	if upstream, ok := spec.Handler.(*model.Upstream); ok {
		rest := upstream.Path[strings.LastIndex(upstream.Path, "}")+1:]
		cost += 4*strings.Count(strings.TrimRight(rest, "/"), "/") + 2*strings.Count(upstream.Path, "{") + len(strings.Split(upstream.Path, "/")) - when(rest == "", 4)
	}
	if about, many := About(spec); about != nil && !many && spec.Kind == model.Query && takesEntity(spec, about) {
		cost -= 6 // it is the thing's own read
	}
	if main := principal(spec); main != nil && !takesEntity(spec, main.Key.Entity) {
		cost -= bits.Len(uint(len(x.takers[main.Key.Entity])))
	}
	return cost
}

func takesEntity(spec *model.Spec, e *model.Entity) bool {
	return slices.ContainsFunc(spec.Takes, func(take *model.Place) bool { return take.Required && take.Key.Entity == e })
}
