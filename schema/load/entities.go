package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/fit"
	"github.com/waymark/waymark/schema/model"
)

// entities holds what the loader knows of a surface's entities.
type entities struct {
	names
	byName  map[string]*model.Entity
	knownAt map[model.Key]diag.Pos    // where each known key is declared
	keys    map[*model.Mark]model.Key // the marks that have been checked; the zero Key for a faulty one
}

func (l *loader) readEntities(top object) {
	members, ok := l.members(top.get("entities"))
	l.entities = entities{
		names:  names{unknown: !ok && top.has("entities") || top.misspelt("entities")},
		byName: map[string]*model.Entity{}, knownAt: map[model.Key]diag.Pos{}, keys: map[*model.Mark]model.Key{},
	}
	slices.SortFunc(members, func(a, b node) int { return cmp.Compare(a.name, b.name) })
	for _, m := range members {
		l.checkName("the entity", m.name, m.pos, "#ID")
		e := &model.Entity{Pos: m.pos, Name: m.name}
		l.entities.add(e.Name)
		l.entities.byName[e.Name], l.out.Entities = e, append(l.out.Entities, e)
	}
	for _, m := range members {
		e, o := l.entities.byName[m.name], l.object(m, l.grammar.shape("#Entity"))
		e.Summary, e.ExcludedSource = l.text(o.get("summary")), o.str("excludedSource")
		l.distinct(o.get("known"), l.grammar.term("#Argument"), func(key string, pos diag.Pos) {
			e.Known, l.entities.knownAt[model.Key{Entity: e, Name: key}] = append(e.Known, key), pos
		})
		if name, ok := l.str(o.get("within"), nil); ok {
			l.nest(e, l.entity(name, o.get("within").pos), o.get("within").pos)
		}
	}
}

// nest puts an entity within another, unless that would close a ring.
func (l *loader) nest(e, within *model.Entity, pos diag.Pos) {
	ring := []string{e.Name}
	for outer := within; outer != nil; outer = outer.Within {
		if ring = append(ring, outer.Name); outer == e {
			l.diags.Errorf(pos, ruleBadValue, "%s lies within itself: %s", e.Name, strings.Join(ring, " → "))
			return
		}
	}
	e.Within = within
}

// entity returns the entity with a name, or reports that there is none.
func (l *loader) entity(name string, pos diag.Pos) *model.Entity {
	if l.entities.lacks(name) {
		l.diags.Errorf(pos, ruleUnknownEntity, "entities does not declare %q%s", name, l.entities.suggest(name))
	}
	return l.entities.byName[name]
}

// key returns the key that a mark on a type names. It reports a faulty mark
// once, however many specs use the type.
func (l *loader) key(mark *model.Mark, on *model.Type) (key model.Key, ok bool) {
	if key, checked := l.entities.keys[mark]; checked {
		return key, key.Entity != nil
	}
	if on.Base().Kind == model.List {
		on = on.Base().Elem
	}
	switch entity, kind := l.entity(mark.Entity, mark.Pos), on.Base().Kind; {
	case entity == nil, fit.Unknown(on), !l.checkName("the key", mark.Key, mark.Pos, "#Argument"):
	case kind != model.String && kind != model.Int && kind != model.Float && kind != model.Any:
		l.diags.Errorf(mark.Pos, ruleBadMark, "a key is a string or a number, or a list of them, and this is %s; mark the field that holds the key", fit.Describe(on.Base()))
	default:
		key = model.Key{Entity: entity, Name: mark.Key}
	}
	l.entities.keys[mark] = key
	return key, key.Entity != nil
}

// listKeys gives each entity the keys that the specs use, and reports a known key that is none of them.
func (l *loader) listKeys() {
	for _, spec := range l.out.Specs {
		for _, place := range slices.Concat(spec.Takes, spec.Yields) {
			if e := place.Key.Entity; !slices.Contains(e.Keys, place.Key.Name) {
				e.Keys = append(e.Keys, place.Key.Name)
			}
		}
	}
	sound := !l.diags.HasErrors() // else the mark may be in a part that could not be read
	for _, e := range l.out.Entities {
		slices.Sort(e.Keys)
		for _, name := range e.Known {
			if sound && e.Keys != nil && !slices.Contains(e.Keys, name) {
				l.diags.Warnf(l.entities.knownAt[model.Key{Entity: e, Name: name}], ruleBadMark,
					"nothing is marked @entity(%s, %s); the keys of %s are %s", e.Name, name, e.Name, strings.Join(e.Keys, ", "))
			}
		}
	}
}
