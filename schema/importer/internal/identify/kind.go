package identify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// A kind is an entity while it is being inferred.
type kind struct {
	nouns   []string // what the API calls it, the best name first
	home    route    // the collection that holds its things; nil if no path takes one
	within  *kind
	created bool // some call at its paths makes one
	// isForAdmins is set where its home is below /admin, and so may hold only the whole system's things of that name.
	isForAdmins bool
	keys        []*key
	shapes      []*model.Type   // the types of the replies that are known to be one of its things
	fields      map[string]bool // the plain names of their fields
	entity      *model.Entity
}

// A key of a kind.
type key struct {
	kind  *kind
	name  string
	asked []string // the plain names by which calls ask for it
	// isNatural is set for a key that is no id by its name, but a field that the API uses as one, such as a time.
	isNatural bool
}

func (in *inference) newKind(nouns ...string) *kind {
	k := &kind{fields: map[string]bool{}}
	in.kinds = append(in.kinds, k)
	in.alias(k, nouns...)
	return k
}

func (in *inference) alias(k *kind, nouns ...string) {
	for _, n := range nouns {
		if n != "" && !k.called(n) {
			in.byNoun[spelledOut(n)] = append(in.byNoun[spelledOut(n)], k)
		}
		if n != "" && !slices.Contains(k.nouns, n) {
			k.nouns = append(k.nouns, n)
		}
	}
}

func (k *kind) called(name string) bool {
	return slices.ContainsFunc(k.nouns, func(n string) bool { return akin(n, name) })
}

// called returns the kinds that have a noun. The result must not be changed.
func (in *inference) called(name string) []*kind { return in.byNoun[spelledOut(name)] }

// learn records that a type is one of a kind's things.
func (in *inference) learn(k *kind, t *model.Type) {
	base := t.Base()
	if base.Kind != model.Struct || slices.Contains(in.byShape[base], k) {
		return
	}
	k.shapes, in.byShape[base] = append(k.shapes, t), append(in.byShape[base], k)
	for _, f := range base.Fields {
		k.fields[naming.Plain(f.Name)] = true
	}
}

// keyAsked returns the key that a call asks for by an argument, and adds it if it is new. The
// key is named after the field that holds it in the kind's replies, so that two arguments
// which mean the same field are one key. word is the key's part of the argument's name, or "".
func (k *kind) keyAsked(arg *model.Field, name, word string) *key {
	plain := naming.Plain(name)
	if i := slices.IndexFunc(k.keys, func(key *key) bool { return slices.Contains(key.asked, plain) }); i >= 0 && word == "" {
		return k.keys[i]
	}
	candidates := k.keyFields(word)
	// An argument such as {repo} or {owner} is named for the thing or its role, and not for a field.
	last := lastWord(nounOf(name))
	isNamedForIt := name == "" || people[last] || slices.ContainsFunc(k.nouns, func(n string) bool { return akin(lastWord(n), last) })
	if word == "" || word == "ref" && k.shapeField(candidates) == nil { // a reference may be any key
		var stated bool
		if candidates, stated = k.likelyKeys(arg); !stated && word == "" && !isNamedForIt && len(k.keys) > 0 {
			word, candidates = nounOf(name), nil // it picks the thing by something else, as {base} does a pull request
		}
	}
	if word != "" || !isNamedForIt {
		candidates = slices.Concat([]string{plain}, candidates[:min(len(candidates), len(k.keyFields(word)))], []string{plain + "name"}, candidates)
	}
	found := k.keyName(k.shapeField(candidates), word, candidates[0])
	i := slices.IndexFunc(k.keys, func(other *key) bool { return other.name == found })
	if i < 0 {
		i, k.keys = len(k.keys), append(k.keys, &key{kind: k, name: found})
	}
	if !slices.Contains(k.keys[i].asked, plain) {
		k.keys[i].asked = append(k.keys[i].asked, plain)
	}
	return k.keys[i]
}

// keyName returns the name of a key that is held by the field f. If no shape has such a
// field, it is named by the word in its argument's name, or else by a guess.
func (k *kind) keyName(f *model.Field, word, guess string) string {
	name := cmp.Or(word, guess)
	switch {
	case f != nil:
		name = strings.Join(naming.LowerWords(f.Name), "_")
		if thing, word := splitKey(f.Name); word != "" && (thing == "" || k.called(thing)) {
			name = word
		}
	case word == "" && len(k.keys) == 1:
		name = k.keys[0].name
	case word == "" && slices.Contains(handleKeys, guess) && !slices.ContainsFunc(persons, k.called):
		name = "name"
	case word == "token" && k.fields[model.DefaultKey]:
		name = model.DefaultKey
	}
	if slices.Contains(opaqueKeys, name) && !k.fields[model.DefaultKey] { // it is the thing's only id, by whatever name
		return model.DefaultKey
	}
	return name
}

// identity returns the struct that has a thing's keys: the thing itself, unless it keeps them in a part such as metadata.
func identity(t *model.Type) *model.Type {
	if fieldNamed(t, slices.Concat(opaqueKeys, []string{"name"})...) == nil {
		for _, f := range t.Base().Fields {
			if identities[naming.Plain(f.Name)] && f.Type.Base().Kind == model.Struct {
				return f.Type
			}
		}
	}
	return t
}

// shapeField returns the field of one of the kind's shapes that has the earliest of some plain names.
func (k *kind) shapeField(names []string) *model.Field {
	var best *model.Field
	for _, shape := range k.shapes {
		if f := fieldNamed(identity(shape), names...); f != nil {
			best, names = f, names[:slices.Index(names, naming.Plain(f.Name))]
		}
	}
	return best
}

// keyFields returns the plain names that the field of a key may have in a thing, the likeliest first.
func (k *kind) keyFields(key string) []string {
	var names []string
	for _, word := range synonyms(naming.Plain(key)) {
		for _, n := range k.nouns {
			names = append(names, naming.Plain(n)+word)
		}
		names = append(names, word)
	}
	return names
}

// likelyKeys returns the fields that an argument may mean which is named only for its thing,
// such as "channel" or "repo". stated tells that its description or its type settles it.
func (k *kind) likelyKeys(arg *model.Field) (names []string, stated bool) {
	ids := append([]string{model.DefaultKey}, k.keyFields(model.DefaultKey)...)
	if isNumber(itemOf(arg.Type)) {
		return slices.Concat(ids, countedKeys), true
	}
	spoken := slices.Concat(handleKeys, spokenKeys)
	for _, word := range naming.LowerWords(arg.Doc) {
		var said []string
		switch word = naming.Singular(word); {
		case slices.Contains(opaqueKeys[:3], word):
			said = ids
		case word == "name": // where things have both, a call takes the handle, which is unique
			said = append(slices.Clone(handleKeys), word)
		case keyWords[word] && !k.called(word) && word != "no":
			said = synonyms(word)
		}
		if said != nil && (len(k.shapes) == 0 || k.shapeField(said) != nil) {
			return said, true
		}
	}
	if id := k.shapeField(ids); id == nil && len(k.shapes) == 0 || id != nil && id.Type.Base().Kind == model.String {
		return slices.Concat(ids, spoken), false
	}
	return slices.Concat(spoken, digestKeys, ids), false
}

func isNumber(t *model.Type) bool { return t.Base().Kind == model.Int || t.Base().Kind == model.Float }

// field returns the field of a struct that holds the key, given that the struct is one of the kind's things.
func (k *key) field(t *model.Type) *model.Field {
	names := k.kind.keyFields(k.name)
	f := fieldNamed(t, names...)
	if f == nil {
		return nil
	}
	// A synonym stands in for the key only if it is not a key in its own right, and no other shape has both.
	if _, word := splitKey(f.Name); word != k.name && word != "" && naming.Plain(f.Name) != naming.Plain(k.name) {
		isOther := slices.ContainsFunc(k.kind.keys, func(other *key) bool { return other.name == word })
		if isOther || k.kind.fields[naming.Plain(k.name)] {
			return nil
		}
	}
	return f
}

// itemOf returns the type of a list's items, or any other type as it is.
func itemOf(t *model.Type) *model.Type {
	if t.Base().Kind == model.List {
		return t.Base().Elem
	}
	return t
}

// lies reports whether a kind is another, or lies within it at any depth.
func (k *kind) lies(outer *kind) bool {
	for ; k != nil; k = k.within {
		if k == outer {
			return true
		}
	}
	return false
}

func (k *kind) depth() int {
	if k.within == nil {
		return 0
	}
	return 1 + k.within.depth()
}
