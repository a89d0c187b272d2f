package identify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// member is a field of one struct. Structs that were merged from several schemas share their fields.
type member struct {
	holder *model.Type
	field  *model.Field
}

// mark writes down what every operation takes and yields, and returns the entities. A field
// that holds the same key wherever it is met gets a mark of its own. For any other, each
// operation that knows what it holds says so by its path.
func (in *inference) mark() []*model.Entity {
	seen := map[*call][]sighting{}
	for range 2 { // an argument may add a key that those before it hold too
		for _, c := range in.calls {
			seen[c] = in.sightings(c, true)
		}
	}
	taken := map[*key]bool{}
	for _, c := range in.calls {
		for _, s := range seen[c] {
			taken[s.key] = true
		}
	}
	for _, k := range in.kinds {
		k.keys = slices.DeleteFunc(k.keys, func(key *key) bool { return !taken[key] })
	}
	entities := in.declare()

	agreed, differs := map[member]*key{}, map[member]bool{}
	for _, c := range in.calls {
		seen[c] = append(seen[c], in.sightings(c, false)...)
		for _, s := range seen[c] {
			m := member{s.holder, s.field}
			if key, met := agreed[m]; met && key != s.key || s.holder == nil {
				differs[m] = true
			}
			agreed[m] = s.key
		}
	}
	for _, c := range in.calls {
		c.record(seen[c], differs)
	}
	for m, key := range agreed {
		if key != nil && !differs[m] {
			field, t := *m.field, *m.field.Type
			field.Type, t.Mark = &t, key.mark()
			m.holder.Fields = slices.Clone(m.holder.Fields)
			m.holder.Fields[slices.Index(m.holder.Fields, m.field)] = &field
		}
	}
	return entities
}

func (k *key) mark() *model.Mark { return &model.Mark{Entity: k.kind.entity.Name, Key: k.name} }

// record gives a call its places, and a mark for each whose field cannot carry one.
func (c *call) record(sightings []sighting, differs map[member]bool) {
	paths := map[string]bool{}
	for _, s := range sightings {
		if s.key == nil || paths[s.path] && s.by == "" {
			continue
		}
		paths[s.path] = true
		steps, _ := typepath.Parse(s.path) // typepath wrote it
		place := &model.Place{
			Key: model.Key{Entity: s.key.kind.entity, Name: s.key.name}, Required: s.required,
			Path: &model.Path{Source: s.path, Root: model.Root(steps[0].Name), Steps: steps[1:], Type: itemOf(s.field.Type)},
		}
		if s.by != "" {
			place.When = &model.Tag{Path: s.by, Value: s.tag}
		}
		if place.Path.Root == model.RootArgs {
			c.Takes = append(c.Takes, place)
		} else {
			c.Yields = append(c.Yields, place)
		}
		if differs[member{s.holder, s.field}] {
			c.Marks = append(c.Marks, draft.PathMark{Path: s.path, Mark: *s.key.mark(), By: s.by, Case: s.tag})
		}
	}
}

// declare makes an entity of each kind that some call takes. Where kinds share a noun,
// the one with the shortest route keeps it, and the others add words of their routes.
func (in *inference) declare() []*model.Entity {
	kinds := slices.DeleteFunc(slices.Clone(in.kinds), func(k *kind) bool { return len(k.keys) == 0 })
	slices.SortStableFunc(kinds, func(a, b *kind) int {
		return cmp.Or(cmp.Compare(a.depth(), b.depth()), cmp.Compare(len(a.home), len(b.home)))
	})
	sharing, taken := map[string]int{}, map[string]bool{}
	for _, k := range kinds {
		sharing[k.nouns[0]]++
	}
	var entities []*model.Entity
	for _, k := range kinds {
		names := k.names()
		if sharing[k.nouns[0]] > 1 && len(k.home) > 1 {
			names = names[min(1, len(names)-1):]
		}
		name := names[len(names)-1]
		if i := slices.IndexFunc(names, func(name string) bool { return !taken[name] }); i >= 0 {
			name = names[i]
		}
		for n, base := 2, name; taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		taken[name], k.entity = true, &model.Entity{Name: name}
		for _, key := range k.keys {
			if key.name = validName(key.name); !key.isOpaque() && (!slices.Contains(countedKeys, key.name) || k.isNumberedPart()) {
				k.entity.Known = append(k.entity.Known, key.name)
			}
		}
		for outer := k.within; outer != nil && k.entity.Within == nil; outer = outer.within {
			k.entity.Within = outer.entity
		}
		entities = append(entities, k.entity)
	}
	slices.SortFunc(entities, func(a, b *model.Entity) int { return cmp.Compare(a.Name, b.Name) })
	return entities
}

// isNumberedPart reports whether a kind lies within one that only an id names. A person
// can then say its number, as in "the second season", though not which thing it is part of.
func (k *kind) isNumberedPart() bool {
	outermost := k
	for outermost.within != nil {
		outermost = outermost.within
	}
	return outermost != k && !slices.ContainsFunc(outermost.keys, func(key *key) bool { return !key.isOpaque() })
}

// names returns what a kind's entity could be called, the shortest first: its noun, and
// then that with one more word of its route each time.
func (k *kind) names() []string {
	names := []string{validName(k.nouns[0])}
	for _, s := range slices.Backward(k.home) {
		if word, last := nounOf(s.word), names[len(names)-1]; word != "" && !strings.Contains("_"+last+"_", "_"+word+"_") {
			names = append(names, validName(word+"_"+last))
		}
	}
	return names
}

// validName returns a noun in the ASCII snake case that the language asks of a name.
func validName(noun string) string {
	const maxLength = 48
	words := strings.FieldsFunc(noun, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := strings.Join(words, "_")
	if name == "" || unicode.IsDigit(rune(name[0])) {
		name = "thing_" + name
	}
	return strings.Trim(name[:min(len(name), maxLength)], "_")
}
