package identify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// kindsFromArguments adds the kinds that calls take outside their paths, as APIs in the
// style of remote procedures do. An argument gives one if it is named for a thing that some reply
// holds with an id, or if it is a required id: the audit then tells that nothing yields it.
func (in *inference) kindsFromArguments() {
	answered := in.answeredNouns()
	for _, c := range in.calls {
		for _, f := range c.Args.Fields {
			if p := c.Param(f.Name); p == nil || p.In == "path" || p.In == "header" || p.In == "cookie" || !holdsKey(itemOf(f.Type)) {
				continue
			}
			thing, key := splitKey(c.Param(f.Name).Name)
			if thing == "" && slices.Contains(opaqueKeys, key) && !creates(c) {
				thing = c.rpcTopic()
				if in.mentioned(f.Doc, scene{call: c}) != nil {
					continue
				}
			}
			if thing = unqualified(thing); thing == "" || people[thing] || qualifiers[thing] || commonFields[thing] || len(in.called(thing)) > 0 || in.described(f, scene{call: c}) != nil {
				continue
			}
			isID := slices.Contains(opaqueKeys, key)
			if isID && (answered[thing] || f.Required() && !creates(c)) || key == "" && answered[thing] && (mentionsID(f.Doc) || f.Required() && f.Type.Base().Kind == model.String && !creates(c)) {
				in.newKind(thing)
			}
		}
	}
}

// answeredNouns returns the nouns of the structs with an id that lie near the top of some reply.
func (in *inference) answeredNouns() map[string]bool {
	const maxDepth = 3
	nouns := map[string]bool{}
	var visit func(t *model.Type, name string, depth int)
	visit = func(t *model.Type, name string, depth int) {
		t = itemOf(t)
		name = nounOf(name)
		if t.Def != nil && hasID(t, coreNoun(t.Def.Name)) {
			nouns[coreNoun(t.Def.Name)] = true
		}
		if hasID(t, name) || isFree(t) && depth <= 1 {
			nouns[name] = true
		}
		for _, f := range t.Base().Fields {
			if depth < maxDepth {
				visit(f.Type, f.Name, depth+1)
			}
		}
	}
	for _, c := range in.calls {
		for _, s := range c.subjects {
			visit(s.t, cmp.Or(s.name, c.route.topic()), 0)
		}
	}
	return nouns
}

func hasID(t *model.Type, thing string) bool {
	return fieldNamed(t, append([]string{naming.Plain(thing) + "id"}, opaqueKeys...)...) != nil
}

// isFree reports whether the document says nothing of the fields of a value.
func isFree(t *model.Type) bool {
	base := t.Base()
	return base.Kind == model.Any || base.Kind == model.Map && base.Elem.Kind == model.Any
}

func mentionsID(doc string) bool {
	return slices.ContainsFunc(naming.LowerWords(doc), func(word string) bool { return naming.Singular(word) == "id" })
}

// unqualified returns a noun less the qualifiers that it starts with: run for parent_run.
func unqualified(thing string) string {
	for {
		first, rest, found := strings.Cut(thing, "_")
		if !found || !qualifiers[first] {
			return thing
		}
		thing = rest
	}
}

// creates reports whether a call makes a new thing, whose id and name are then the caller's to choose.
func creates(c *call) bool {
	if c.Kind == model.Query || c.Destructive && c.Upstream.Method != "PUT" || len(c.route) == 0 {
		return false
	}
	words := slices.Concat(naming.LowerWords(c.route[len(c.route)-1].word), naming.LowerWords(c.ID))
	if slices.ContainsFunc(words, func(w string) bool {
		return w == "create" || w == "add" || w == "new" || w == "register" || w == "upload"
	}) {
		return true
	}
	last := c.route[len(c.route)-1].word
	return c.Upstream.Method == "POST" && isPlural(last)
}

// rpcTopic returns the thing that a call's plain "id" names: the noun of its
// route, or the one before if the route ends with an action, as in /users/disable.
func (c *call) rpcTopic() string {
	r := c.route.withoutVerb()
	if n := len(r); n > 1 && len(r) == len(c.route) && r[n-2].arg == nil && !isPlural(r[n-1].word) {
		return r[:n-1].topic()
	}
	return r.topic()
}

// namedKey returns the key that a field or an argument holds of some other thing than
// the one that it is part of, going by its name: order_id, label_ids, assignee, parent_id.
func (in *inference) namedKey(f *model.Field, holder *model.Type, at scene) *key {
	item := itemOf(f.Type)
	thing, word := splitKey(f.Name)
	if item.Def != nil { // a named type such as UserId says more than the field's name
		if named, key := splitKey(coreNoun(item.Def.Name)); slices.Contains(opaqueKeys, key) && in.pick(in.called(named), at) != nil {
			thing, word = named, key
		}
	}
	if thing == "" && slices.Contains(handleKeys, word) && at.isArgument && !creates(at.call) {
		thing = persons[0]
	}
	k := cmp.Or(in.kindCalled(thing, at), in.kindInRole(thing, f.Doc, at))
	isUnnamed := word == "" && at.isArgument && !settings[thing[strings.LastIndex(thing, "_")+1:]] || slices.Contains(opaqueKeys, word)
	if k == nil && thing != "" && len(in.called(unqualified(thing))) == 0 && isUnnamed {
		if k = in.described(f, at); k != nil {
			word = model.DefaultKey
		}
	}
	switch {
	case k == nil, at.isArgument && k.within != nil && !at.has(k.within) && len(at.call.keys) > 0:
		return nil
	case word != "":
		return k.keyCalled(word, f, at.isArgument)
	case holder != nil && fieldNamed(holder, naming.Plain(f.Name)+model.DefaultKey) != nil, k.within != nil && !at.has(k.within):
		return nil
	case len(at.outer) > 0 && at.outer[len(at.outer)-1] == k && k.called(thing) && !at.isArgument: // a comment's comment is its text
		return nil
	}
	return k.keyOfBare(f, at)
}

// keyOfBare returns the key that a field holds which is named only for its thing. Such a
// field may just as well hold a count of those things, or a word for one, so its type must be the key's.
func (k *kind) keyOfBare(f *model.Field, at scene) *key {
	item := itemOf(f.Type)
	if isPlural(f.Name) && f.Type == item && (!at.isArgument || item.Base().Kind != model.String) {
		return nil
	}
	names, stated := k.likelyKeys(f)
	if !stated && len(k.keys) == 1 {
		names = append([]string{k.keys[0].name}, k.keyFields(k.keys[0].name)...)
	}
	own := k.shapeField(names)
	hasNumbers := own != nil && isNumber(own.Type)
	if isNumber(item) && !hasNumbers || hasNumbers && !isNumber(item) && !stated {
		return nil
	}
	if at.isArgument && k.home == nil && len(k.keys) == 0 {
		return k.keyAsked(f, "", "")
	}
	for _, key := range k.keys {
		if own == nil && key.name != names[0] || own != nil && !slices.Contains(k.keyFields(key.name), naming.Plain(own.Name)) {
			continue
		}
		// A name is the least sure, since a field such as "secret" may hold the thing itself.
		isAsked := slices.ContainsFunc(key.asked, func(name string) bool { return akin(name, naming.Plain(unqualified(nounOf(f.Name)))) })
		isID := key.name == model.DefaultKey && (own != nil || k.home == nil)
		if isText := item.Base().Kind == model.String; stated || isID || isText && (isAsked || slices.Contains(handleKeys, key.name) || f.Type != item) {
			return key
		}
	}
	return nil
}

// described returns the kind whose id a field's description says that it holds: "the ID of a
// person", or "a list of person IDs". Only its opening counts, since later words are mostly about something else.
func (in *inference) described(f *model.Field, at scene) *kind {
	const opening, longest = 12, 3
	words := naming.LowerWords(f.Doc)
	i := slices.IndexFunc(words, func(word string) bool { return word == "id" || word == "ids" })
	if i < 0 || i > opening {
		return nil
	}
	for n := min(longest, i); n > 0; n-- {
		if kinds := in.called(noun(words[i-n : i])); len(kinds) > 0 && (i == n || !outsiders[words[i-n-1]]) {
			return in.pick(kinds, at)
		}
	}
	rest := slices.DeleteFunc(slices.Clone(words[i+1:]), func(word string) bool { return word == "the" || word == "a" || word == "an" })
	isPlain := i == 0 || i == 1 && (words[0] == "the" || words[0] == "an") // and not such as "the request ID of"
	for n := min(longest, len(rest)-1); n > 0 && isPlain && rest[0] == "of"; n-- {
		isOwner := len(rest) > 1+n && rest[1+n] == "s" // as in "the ID of the run's state"
		if kinds := in.called(unqualified(noun(rest[1 : 1+n]))); len(kinds) > 0 && !isOwner {
			return in.pick(kinds, at)
		}
	}
	return nil
}

// keyCalled returns the kind's key that a name such as order_id or shop_slug means. Only an
// argument that takes an id adds one, since a key that no call takes is of no use.
func (k *kind) keyCalled(word string, f *model.Field, isArgument bool) *key {
	for _, key := range k.keys {
		if key.name == word || slices.Contains(key.asked, naming.Plain(f.Name)) && naming.Plain(f.Name) != word {
			return key
		}
	}
	if isArgument && (slices.Contains(opaqueKeys, word) || slices.Contains(handleKeys, word) && k.fields[word]) {
		return k.keyAsked(f, f.Name, word)
	}
	return nil
}

// kindCalled returns the kind that a noun names here, with or without qualifiers.
func (in *inference) kindCalled(thing string, at scene) *kind {
	if kinds := in.called(thing); len(kinds) > 0 {
		return in.pick(kinds, at)
	}
	return in.pick(in.called(unqualified(thing)), at)
}

// kindInRole returns the kind that a word for a role names: a person for "assignee" or "created_by",
// and for "parent" the kind that its description mentions, or else that of the thing which has the field.
func (in *inference) kindInRole(role, doc string, at scene) *kind {
	switch {
	case people[unqualified(role)] || strings.HasSuffix(role, "ed_by"):
		for _, person := range persons {
			if kinds := in.called(person); len(kinds) > 0 {
				return in.pick(kinds, at)
			}
		}
	case role == "parent" || role == "child" || role == "children":
		if k := in.mentioned(doc, at); k != nil {
			return k
		}
		if len(at.outer) > 0 && at.outer[len(at.outer)-1] != nil && at.outer[len(at.outer)-1].within == nil {
			return at.outer[len(at.outer)-1]
		}
	}
	return nil
}

// mentioned returns the first kind that a description names, as "The ID of the parent folder" does.
func (in *inference) mentioned(doc string, at scene) *kind {
	const opening = 10 // words; later ones are mostly about something else
	words := naming.LowerWords(doc)
	for i := range min(len(words), opening) {
		for n := min(3, len(words)-i); n > 0; n-- {
			if kinds := in.byNoun[spelledOut(noun(words[i:i+n]))]; len(kinds) > 0 && !keyWords[words[i]] {
				return in.pick(kinds, at)
			}
		}
	}
	return nil
}
