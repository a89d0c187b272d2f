package identify

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// The search of one operation's arguments, or of its reply, goes level by level and stops at these limits.
const (
	maxDepth   = 6
	maxStructs = 300
)

// A sighting is a field that could hold a key, as one operation reaches it.
type sighting struct {
	holder   *model.Type // the struct with the field; nil for a value that is no field of a declared struct
	field    *model.Field
	path     string
	required bool
	key      *key   // nil if it holds none
	by, tag  string // the field or argument that tells what it holds, and its value for this key; "" if it always holds that
}

// A visit is a struct that is still to be searched.
type visit struct {
	t        *model.Type
	path     string
	name     string // of the field that holds it
	at       scene
	required bool
	through  []*model.Type
	partOf   *kind // the kind whose keys the struct holds, if it is such a thing's identity
	filters  *key  // the key by which the struct selects, if it is a filter such as {in: […]}
}

// sightings returns every field of a call's arguments, or else of its reply, that could hold a key.
func (in *inference) sightings(c *call, isArgument bool) []sighting {
	at := scene{call: c, isArgument: isArgument}
	queue := []visit{{t: c.Args, path: "args", at: at, required: true}}
	var found []sighting
	if !isArgument {
		queue, found = nil, in.bareSubjects(c)
		if c.Page != nil {
			queue = append(queue, visit{t: c.Row(), path: "result.items[*]", at: at, required: true})
		}
		if c.Result != nil {
			queue = append(queue, visit{t: c.Result, path: c.ReplyPath(), at: at, required: true})
		}
	}
	for i := 0; i < len(queue) && i < maxStructs; i++ {
		v := queue[i]
		for n := 0; v.t.Base().Kind == model.List && n < maxDepth; n++ {
			v.t, v.path = v.t.Base().Elem, v.path+"[*]"
		}
		base := v.t.Base()
		if first := slices.Index(v.through, base); len(v.through) >= maxDepth || first >= 0 && slices.Contains(v.through[first+1:], base) {
			continue
		}
		k := in.kindAt(v)
		if k == nil {
			found = append(found, in.taggedKeys(v)...)
		}
		if isFree(v.t) && k != nil && !isArgument {
			found = append(found, guessKeys(k, v.path)...)
		}
		for _, f := range base.Fields {
			s := sighting{holder: base, field: f, path: typepath.Join(v.path, f.Name), required: v.required && f.Required()}
			if item := itemOf(f.Type); holdsKey(item) {
				if s.key = in.keyAt(v, k, f); item != f.Type {
					s.path += "[*]"
				}
				if found = append(found, s); !isFree(item) { // free JSON may hold the key or the thing
					continue
				}
			}
			if kind := itemOf(f.Type).Base().Kind; kind == model.Struct || kind == model.List || isFree(itemOf(f.Type)) && len(v.through) < 2 {
				next := visit{t: f.Type, path: typepath.Join(v.path, f.Name), name: f.Name, at: v.at.inside(k), required: s.required, through: append(slices.Clip(v.through), base)}
				if wrappers[naming.Plain(f.Name)] && k == nil {
					next.name = v.name
				}
				if !isArgument && identity(v.t) == f.Type {
					next.partOf = k
				}
				if isArgument {
					next.filters = in.filteredKey(v, k, f)
				}
				queue = append(queue, next)
			}
		}
	}
	return found
}

// taggedKeys returns the keys in a struct that may be of several kinds, each with the value that tells it:
// that of a field such as type or, for what a reply is about, of an argument that picks among the kinds.
func (in *inference) taggedKeys(v visit) (found []sighting) {
	by, tagged := in.tagOf(v.t, v.at)
	if c := v.at.call; len(tagged) < 2 && slices.ContainsFunc(c.subjects, func(s subject) bool { return s.path == v.path }) {
		for _, f := range c.Args.Fields {
			if kinds := in.kindsAmong(f.Type, v.at); len(kinds) > 1 && f.Required() {
				by, tagged = typepath.Join("args", f.Name), kinds
			}
		}
	}
	for _, t := range tagged {
		if f := fieldNamed(v.t, opaqueKeys...); f != nil && len(tagged) > 1 && v.path != "args" {
			if key := t.kind.keyCalled(model.DefaultKey, f, false); key != nil && (v.at.isArgument || key.field(v.t) == f) {
				found = append(found, sighting{field: f, path: typepath.Join(v.path, f.Name), required: v.required && f.Required(), key: key, by: by, tag: t.value})
			}
		}
	}
	return found
}

// kindAt returns the kind of the struct at a visit. That of a call's arguments is the kind that its route is about.
func (in *inference) kindAt(v visit) *kind {
	c := v.at.call
	if v.partOf != nil {
		return v.partOf
	}
	if v.path == "args" {
		if len(c.route) > 0 && c.route[len(c.route)-1].arg != nil {
			return c.keys[c.route[len(c.route)-1].arg.Name].kind
		}
		return in.kindCalled(c.rpcTopic(), v.at)
	}
	if v.at.isArgument && !hasID(v.t, nounOf(v.name)) { // a filter has the fields of no reply
		return in.kindCalled(nounOf(v.name), v.at)
	}
	i := slices.IndexFunc(c.subjects, func(s subject) bool { return s.path == v.path })
	if i < 0 {
		return in.kindOf(v.t, v.name, v.at)
	}
	// What a write answers with cannot be guessed from a word in its route: /tasks/{id}/addTag gives no tag.
	if k := in.kindByRoute(c, c.subjects[i]); k != nil || isFree(v.t) && c.Kind != model.Query && c.subjects[i].name == "" {
		return k
	}
	return in.kindOf(v.t, in.subjectNoun(c, c.subjects[i]), v.at)
}

// kindByRoute returns the kind whose collection, or one of whose things, a call's route names, if the reply can be that.
func (in *inference) kindByRoute(c *call, s subject) *kind {
	r := c.route.withoutVerb()
	fits := func(k *kind) bool { return slices.Contains(in.byShape[s.t.Base()], k) || isFree(s.t) && !c.Destructive }
	if n := len(r); n > 0 && r[n-1].arg != nil {
		if k := c.keys[r[n-1].arg.Name].kind; !s.many && fits(k) && (!isFree(s.t) || k.home.String() == r.collection(n-1).String()) {
			return k
		}
		return nil
	}
	for _, k := range in.called(r.topic()) {
		if _, tags := in.tagOf(s.t, scene{call: c}); k.home.String() == r.String() && fits(k) && len(tags) < 2 {
			return k
		}
	}
	return nil
}

// keyAt returns the key that a field holds, given the kind of its struct.
func (in *inference) keyAt(v visit, k *kind, f *model.Field) *key {
	c := v.at.call
	if v.path == "args" {
		if p := c.Param(f.Name); p == nil || p.In == "path" || p.In == "header" || p.In == "cookie" {
			return c.keys[f.Name]
		}
	}
	if v.filters != nil {
		if operators[naming.Plain(f.Name)] {
			return v.filters
		}
		return nil
	}
	if own := in.ownKey(v, k, f); own != nil {
		return own
	}
	if natural := in.naturalKey(f); natural != nil && v.path == "args" {
		return natural
	}
	named := *f
	if v.path == "args" { // an argument may have been renamed, to keep it apart from another
		named.Name = c.Param(f.Name).Name
	}
	key := in.namedKey(&named, v.t, v.at.inside(k))
	if key != nil && v.at.isArgument && key.kind == k && !key.isOpaque() && (creates(c) || v.path != "args" || c.takes(k)) {
		return nil // it gives the thing a new name
	}
	return key
}

func (k *key) isOpaque() bool { return k.isNatural || isOpaque(k.name) }

// takes reports whether the call's path names a thing of a kind.
func (c *call) takes(k *kind) bool {
	for _, key := range c.keys {
		if key.kind == k {
			return true
		}
	}
	return false
}

// ownKey returns the key by which a field names the struct that it is in. In arguments
// only an id does so: a name there is a value to set or to search for.
func (in *inference) ownKey(v visit, k *kind, f *model.Field) *key {
	if !v.at.isArgument && k != nil {
		for _, key := range k.keys {
			if key.field(v.t) == f {
				return key
			}
		}
	}
	c := v.at.call
	thing, word := splitKey(f.Name)
	if !v.at.isArgument || thing != "" || !slices.Contains(opaqueKeys, word) {
		return nil
	}
	if v.path == "args" && len(c.keys) == 0 {
		k = cmp.Or(in.described(f, v.at), in.mentioned(f.Doc, v.at), k)
	}
	isNew := creates(c) && (v.path == "args" || k == in.kindCalled(c.route.topic(), v.at))
	if k != nil && !isNew && (v.path != "args" || !c.takes(k)) {
		return k.keyCalled(word, f, true)
	}
	return nil
}

// filteredKey returns the key by which a struct of operators selects: id in {orders: {id: {in: […]}}}.
func (in *inference) filteredKey(v visit, k *kind, f *model.Field) *key {
	thing, word := splitKey(f.Name)
	if thing != "" {
		k = in.kindCalled(thing, v.at)
	}
	isOperator := func(f *model.Field) bool { return operators[naming.Plain(f.Name)] }
	if k == nil || !slices.Contains(opaqueKeys, word) || !slices.ContainsFunc(f.Type.Base().Fields, isOperator) {
		return nil
	}
	return k.keyCalled(word, f, true)
}

// guessKeys returns where a thing has its keys if the document does not give its fields.
// The guess is safe, since an answer offers no use of a path that holds no value.
func guessKeys(k *kind, path string) (found []sighting) {
	for _, key := range k.keys {
		name := key.name
		if f := k.shapeField(k.keyFields(key.name)); f != nil {
			name = f.Name
		}
		found = append(found, sighting{path: typepath.Join(path, name), key: key, field: &model.Field{Type: &model.Type{Kind: model.Any}}})
	}
	return found
}

// bareSubjects returns the place of a reply that is only a list of keys, such as the names of a collection's things.
func (in *inference) bareSubjects(c *call) (found []sighting) {
	for _, s := range c.subjects {
		if !s.many || !holdsKey(s.t) || isFree(s.t) {
			continue
		}
		at, value := scene{call: c}, &model.Field{Name: cmp.Or(s.name, c.route.topic()), Type: &model.Type{Kind: model.List, Elem: s.t}}
		key := in.namedKey(value, nil, at)
		if thing, word := splitKey(value.Name); key == nil && thing == "" && len(c.route) > 1 { // as in /orders/ids
			if k := in.kindCalled(c.route[:len(c.route)-1].topic(), at); k != nil {
				key = k.keyCalled(word, value, false)
			}
		}
		if k := in.kindCalled(c.route.topic(), at); key == nil && k != nil && len(k.keys) == 1 && k.home.String() == c.route.withoutVerb().String() {
			key = k.keys[0]
		}
		if key != nil {
			found = append(found, sighting{path: s.path, key: key, field: value, required: true})
		}
	}
	return found
}
