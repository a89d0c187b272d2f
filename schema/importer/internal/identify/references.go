package identify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// namedKey returns the key that a field or an argument holds of some other thing than
// the one that it is part of, going by its name: order_id, label_ids, assignee, parent_id.
func (in *inference) namedKey(f *model.Field, holder *model.Type, at scene) *key {
	item := itemOf(f.Type)
	thing, word := splitKey(f.Name)
	if slices.ContainsFunc(naming.LowerWords(thing), func(w string) bool { return w == "external" }) || thing == "first" || thing == "last" || thing == "self" {
		return nil // the key of another system, the end of a page, or a link
	}
	if whole := unqualified(nounOf(f.Name)); (thing != "" || slices.Contains(spokenKeys, word) && !commonFields[word]) && len(in.called(whole)) > 0 {
		thing, word = whole, ""
	}
	if item.Def != nil { // a named type such as UserId says more than the field's name
		if named, key := splitKey(coreNoun(item.Def.Name)); slices.Contains(opaqueKeys, key) && in.pick(in.called(named), at) != nil {
			thing, word = named, key
		}
	}
	if thing == "" && slices.Contains(handleKeys, word) && at.isArgument && !creates(at.call) {
		thing = persons[0]
	}
	k := cmp.Or(in.kindCalled(thing, at), in.kindInRole(thing, f.Doc, at))
	isUnnamed := word == "" && (at.isArgument || len(in.called(lastWord(thing))) > 0) && !settings[lastWord(thing)] || slices.Contains(opaqueKeys, word)
	if k == nil && thing != "" && len(in.called(unqualified(thing))) == 0 && isUnnamed {
		if k = cmp.Or(in.described(f, at), in.describedHead(thing, word, f, at)); k != nil {
			word = model.DefaultKey
		}
	}
	switch {
	case k == nil, at.isArgument && at.lacksOuter(k) && len(at.call.keys) > 0:
		return nil
	case word != "":
		return k.keyCalled(word, f, at.isArgument)
	case holder != nil && fieldNamed(holder, naming.Plain(f.Name)+model.DefaultKey) != nil, at.lacksOuter(k):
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
	if !stated && slices.ContainsFunc(naming.LowerWords(f.Doc), func(word string) bool { return naming.Singular(word) == "email" }) {
		return nil
	}
	if isFar := len(k.home) > 1 && k.within == nil && at.call.route.shared(k.home) == 0; isFar && !stated && !strings.Contains(f.Name, "_") {
		return nil // a plain word such as "session" may mean something else in another part of the API
	}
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
		isID := key.name == model.DefaultKey && (own != nil || k.home == nil) && !plainWords[nounOf(f.Name)] &&
			(f.Doc == "" || k.isMentioned(f.Doc) || people[unqualified(nounOf(f.Name))] || !k.called(unqualified(nounOf(f.Name))))
		if isText := item.Base().Kind == model.String; stated || isID || isText && (isAsked || slices.Contains(handleKeys, key.name) || f.Type != item) {
			return key
		}
	}
	return nil
}

// described returns the kind whose id a field's description says that it holds: "the ID of a
// person", or "a list of person IDs". Only its opening counts, since later words are mostly about something else.
func (in *inference) described(f *model.Field, at scene) *kind {
	const opening, longest = 8, 3
	words := naming.LowerWords(f.Doc)
	thing, _ := splitKey(f.Name)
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
		// The noun may only say whose thing it is, as in "the ID of the job's state", or "of the job run state" for state_id.
		isOwner := slices.ContainsFunc(rest[1+n:min(len(rest), 3+n)], func(word string) bool { return word == "s" || word == lastWord(thing) })
		if kinds := in.called(unqualified(noun(rest[1 : 1+n]))); len(kinds) > 0 && !isOwner {
			return in.pick(kinds, at)
		}
	}
	return nil
}

// describedHead returns the kind that a name ends with, as training_file does, if the field's description
// confirms that it holds the id of such a thing. Without that, the first word could make it anything.
func (in *inference) describedHead(thing, word string, f *model.Field, at scene) *kind {
	for rest := afterFirstWord(thing); rest != ""; rest = afterFirstWord(rest) {
		if k := in.pick(in.called(rest), at); k != nil {
			if k.isMentioned(f.Doc) && (word != "" || mentionsID(f.Doc)) && isNumber(itemOf(f.Type)) == k.hasNumbers() {
				return k
			}
			break
		}
	}
	return nil
}

// isMentioned reports whether a description has the last word of one of a kind's nouns.
func (k *kind) isMentioned(doc string) bool {
	return slices.ContainsFunc(naming.LowerWords(doc), func(word string) bool {
		return slices.ContainsFunc(k.nouns, func(n string) bool { return endsWith(n, naming.Singular(word)) })
	})
}

// hasNumbers reports whether a kind's ids are numbers.
func (k *kind) hasNumbers() bool {
	id := k.shapeField(k.keyFields(model.DefaultKey))
	return id != nil && isNumber(id.Type)
}

// keyCalled returns the kind's key that a name such as order_id or shop_slug means. Only an
// argument that takes an id adds one, since a key that no call takes is of no use.
func (k *kind) keyCalled(word string, f *model.Field, isArgument bool) *key {
	for _, key := range k.keys {
		if key.name == word || key.name == model.DefaultKey && slices.Contains(opaqueKeys, word) && !k.fields[model.DefaultKey] || slices.Contains(key.asked, naming.Plain(f.Name)) && naming.Plain(f.Name) != word {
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
