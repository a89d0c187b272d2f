package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// maxExplained is the most changed marks for which each message also tells the ways that
// come and go. Finding those takes a look at every call that an answer is good for.
const maxExplained = 50

// marking is what one path of a spec holds.
type marking struct {
	keys   string // in words
	origin string // the field of a named type that the path ends at, such as #Order.id, or ""
}

// remark is one change of a mark. Specs that share a type share the change.
type remark struct {
	origin, was, is string
	spec            string // set if no named type is the origin, which is then a path of this spec
}

// site is a path of a spec at which a change shows. Was is nil for a new spec.
type site struct {
	was, is *model.Spec
	path    string
}

// marks reports each changed mark once, however many specs and ways it touches.
// Those of an entity that is not kept are told with the entity.
func (c *comparison) marks(kept func(*model.Entity) bool) {
	predecessors := map[*model.Spec]*model.Spec{}
	for _, was := range c.before.Specs {
		if is := c.successors[was.ID]; is != nil && (predecessors[is] == nil || was.ID == is.ID) {
			predecessors[is] = was
		}
	}
	var order []remark
	sites := map[remark][]site{}
	for _, is := range c.after.Specs {
		was := predecessors[is]
		before, after := markings(was, kept), markings(is, kept)
		paths := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
		slices.Sort(paths)
		for _, path := range slices.Compact(paths) {
			r := remark{origin: cmp.Or(after[path].origin, before[path].origin), was: before[path].keys, is: after[path].keys}
			if r.was == r.is || was == nil && r.origin != "" { // a new spec changes no mark of the types that it uses
				continue
			}
			if r.origin == "" {
				r.origin, r.spec = path, is.ID
			}
			if sites[r] == nil {
				order = append(order, r)
			}
			sites[r] = append(sites[r], site{was, is, path})
		}
	}
	ways := func(site) string { return "" }
	if len(order) > 0 && len(order) <= maxExplained {
		ways = c.changedUses(entity.New(c.before), entity.New(c.after))
	}
	for _, r := range order {
		c.remark(r, sites[r], ways)
	}
}

func (c *comparison) remark(r remark, sites []site, ways func(site) string) {
	rule, change := "mark-changed", fmt.Sprintf("now holds %s, not %s", r.is, r.was)
	if r.was == "" {
		rule, change = "mark-added", "is now marked as "+r.is
	} else if r.is == "" {
		rule, change = "mark-removed", "is no longer marked as "+r.was
	}
	specs := slices.Compact(idsOf(sites, func(s site) string { return s.is.ID }))
	switch {
	case len(sites) == 1:
		c.notef(Navigation, rule, specs[0], "%s %s%s", sites[0].path, change, ways(sites[0]))
	case len(specs) == 1:
		c.notef(Navigation, rule, specs[0], "%s %s%s", r.origin, change, ways(sites[0]))
	default:
		c.notef(Navigation, rule, "", "%s %s, in %s", r.origin, change, some(specs))
	}
}

// changedUses returns a function that tells which calls the uses of a site's spec gain and lose.
func (c *comparison) changedUses(before, after *entity.Index) func(site) string {
	listed := func(x *entity.Index, spec *model.Spec) (ids []string) {
		if spec == nil {
			return nil
		}
		for _, use := range x.Uses(spec) {
			ids = append(ids, idsOf(use.Calls(), func(call *model.Spec) string { return call.ID })...)
		}
		return ids
	}
	return func(s site) (text string) {
		was, is := idsOf(listed(before, s.was), c.currentID), listed(after, s.is)
		if lost := without(was, is); len(lost) > 0 {
			text += "; its uses no longer list " + some(lost)
		}
		if gained := without(is, was); len(gained) > 0 {
			text += "; its uses now list " + some(gained)
		}
		return text
	}
}

// markings returns, by path, the marks of the kept entities in a spec, which may be nil.
func markings(spec *model.Spec, kept func(*model.Entity) bool) map[string]marking {
	if spec == nil {
		return nil
	}
	keys, origins := map[string][]string{}, map[string]string{}
	for _, p := range slices.Concat(spec.Takes, spec.Yields) {
		if !kept(p.Key.Entity) {
			continue
		}
		words := "the " + p.Key.Name + " of " + p.Key.Entity.Name
		if p.When != nil {
			words += fmt.Sprintf(" if %s is %q", p.When.Path, p.When.Value)
		}
		keys[p.Path.Source], origins[p.Path.Source] = append(keys[p.Path.Source], words), originOf(spec, p)
	}
	all := make(map[string]marking, len(keys))
	for path, words := range keys {
		slices.Sort(words)
		all[path] = marking{strings.Join(words, ", or "), origins[path]}
	}
	return all
}

// originOf names a place from the innermost named type on its path, or returns "" if there is none.
func originOf(spec *model.Spec, p *model.Place) string {
	t, steps := spec.Result, p.Path.Steps
	if p.Path.Root == model.RootArgs {
		t = spec.Args
	} else if spec.Page != nil && spec.Page.Full != nil && len(steps) > 2 && steps[0].Name == string(model.RoleItems) {
		t, steps = spec.Page.Full, steps[2:]
	}
	origin := ""
	for ; t != nil; t, steps = partOf(t, steps[0]), steps[1:] {
		if t.Kind == model.Ref && (len(steps) > 0 || t.Mark == nil && t.Base().Mark != nil) {
			origin = "#" + typepath.Format(slices.Concat([]model.Step{{Kind: model.StepField, Name: t.Def.Name}}, steps))
		}
		if len(steps) == 0 {
			break
		}
	}
	return origin
}

// partOf returns the type that one step leads to, in a union that of the first variant which has it. It is nil inside free JSON.
func partOf(t *model.Type, step model.Step) *model.Type {
	if step.Kind == model.StepAll {
		return t.Base().Elem
	}
	if f := t.Field(step.Name); f != nil {
		return f.Type
	}
	for _, v := range t.Base().Variants {
		if f := v.Type.Field(step.Name); f != nil {
			return f.Type
		}
	}
	return nil
}
