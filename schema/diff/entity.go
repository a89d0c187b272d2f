package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

// maxNamed is how many specs one message names.
const maxNamed = 3

// some lists the first few ids, and counts the rest.
func some(ids []string) string {
	if len(ids) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(ids[:maxNamed], ", "), len(ids)-maxNamed)
	}
	return strings.Join(ids, ", ")
}

func entitiesByName(s *model.Surface) map[string]*model.Entity {
	byName := map[string]*model.Entity{}
	for _, e := range s.Entities {
		byName[e.Name] = e
	}
	return byName
}

// entities compares the entities, which are matched by name.
func (c *comparison) entities() {
	before, after := entitiesByName(c.before), entitiesByName(c.after)
	if gone := slices.DeleteFunc(slices.Clone(c.before.Entities), func(e *model.Entity) bool { return after[e.Name] != nil }); len(gone) > 0 {
		users := usersOf(c.before)
		for _, was := range gone {
			c.notef(Navigation, "entity-removed", "", "the entity %s is gone, with its marks (%s)", was.Name, users[was])
		}
	}
	users := usersOf(c.after)
	for _, is := range c.after.Entities {
		if was := before[is.Name]; was != nil {
			c.entity(was, is)
		} else {
			c.notef(Navigation, "entity-added", "", "the entity %s is new (%s)", is.Name, users[is])
		}
	}
	c.marks(func(e *model.Entity) bool { return before[e.Name] != nil && after[e.Name] != nil })
}

// users are the ids of the specs that yield an entity, and of those that take it.
type users struct{ yield, take []string }

func (u users) String() string {
	return fmt.Sprintf("yielded by %s; taken by %s", cmp.Or(some(u.yield), "no spec"), cmp.Or(some(u.take), "no spec"))
}

func usersOf(s *model.Surface) map[*model.Entity]users {
	all := map[*model.Entity]users{}
	for _, spec := range s.Specs {
		for _, p := range slices.Concat(spec.Yields, spec.Takes) {
			u := all[p.Key.Entity]
			ids := &u.yield
			if p.Path.Root == model.RootArgs {
				ids = &u.take
			}
			if len(*ids) == 0 || (*ids)[len(*ids)-1] != spec.ID {
				*ids = append(*ids, spec.ID)
			}
			all[p.Key.Entity] = u
		}
	}
	return all
}

func (c *comparison) entity(was, is *model.Entity) {
	for _, key := range without(was.Keys, is.Keys) {
		c.notef(Navigation, "key-removed", "", "no spec takes or yields the %s of %s any more", key, is.Name)
	}
	for _, key := range without(is.Keys, was.Keys) {
		c.notef(Navigation, "key-added", "", "%s has the new key %s", is.Name, key)
	}
	for _, key := range without(was.Known, is.Known) {
		c.notef(Navigation, "known-removed", "", "the %s of %s is no longer known, so a call has to yield it", key, is.Name)
	}
	for _, key := range without(is.Known, was.Known) {
		c.notef(Navigation, "known-added", "", "the %s of %s is now known, so no call has to yield it", key, is.Name)
	}
	outer := func(e *model.Entity) string {
		if e.Within == nil {
			return "no other entity"
		}
		return e.Within.Name
	}
	if outer(was) != outer(is) {
		c.notef(Navigation, "within-changed", "", "%s now lies within %s; it lay within %s", is.Name, outer(is), outer(was))
	}
}

// listings reports the specs that take a key and have other reads in after, since only those reads list them in their uses.
func (c *comparison) listings() {
	for _, was := range c.before.Specs {
		is := c.successors[was.ID]
		if is == nil || len(was.Takes) == 0 || len(is.Takes) == 0 {
			continue
		}
		before := idsOf(was.After, func(read *model.Spec) string { return c.currentID(read.ID) })
		after := idsOf(is.After, func(read *model.Spec) string { return read.ID })
		switch {
		case len(without(before, after))+len(without(after, before)) == 0:
		case len(after) == 0:
			c.notef(Navigation, "listing-changed", is.ID, "any answer with its keys may now list it in uses, and not only that of %s", some(before))
		default:
			c.notef(Navigation, "listing-changed", is.ID, "only %s may now list it in uses", some(after))
		}
	}
}
