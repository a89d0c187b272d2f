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
			hasID := slices.ContainsFunc(answered[thing], func(t *model.Type) bool { return isFree(t) || hasID(t, thing) })
			isID := slices.Contains(opaqueKeys, key)
			if isID && (hasID || f.Required() && !creates(c)) || key == "" && hasID && (!plainWords[thing] || mentionsID(f.Doc)) && (mentionsID(f.Doc) || akin(thing, c.rpcTopic()) && !creates(c) || f.Required() && f.Type.Base().Kind == model.String && !creates(c)) {
				in.newKind(thing)
			}
		}
	}
	for _, c := range in.calls {
		if c.Destructive && c.Upstream.Method != "PUT" {
			in.kindFromDeletion(c, answered)
		}
	}
}

// kindFromDeletion finds a thing that has no id, such as a message that is named by its time. What a
// deletion asks for must name its thing, so an argument is a key if its description
// mentions a thing that replies hold, and that thing has a field of the same name.
func (in *inference) kindFromDeletion(c *call, answered map[string][]*model.Type) {
	var outer *kind
	for _, f := range c.Args.Fields {
		thing, _ := splitKey(f.Name)
		outer = cmp.Or(outer, in.kindCalled(thing, scene{call: c}))
	}
	for _, f := range c.Args.Fields {
		name := naming.Plain(f.Name)
		if thing, _ := splitKey(f.Name); !holdsKey(f.Type) || len(c.keys) > 0 || c.Param(f.Name) == nil || c.Param(f.Name).In == "path" || len(in.called(thing)) > 0 {
			continue
		}
		for _, word := range naming.LowerWords(f.Doc) {
			shapes := slices.DeleteFunc(slices.Clone(answered[word]), func(t *model.Type) bool { return hasID(t, word) || fieldNamed(t, name) == nil })
			if len(shapes) == 0 || len(in.called(word)) > 0 || wrappers[word] {
				continue
			}
			k := in.newKind(word)
			k.within, k.keys = outer, []*key{{kind: k, name: strings.Join(naming.LowerWords(f.Name), "_"), isNatural: true}}
			for _, shape := range shapes {
				in.learn(k, shape)
			}
		}
	}
}

// naturalKey returns the key that kindFromDeletion found, if an argument ends with its name and is described as being of its thing.
func (in *inference) naturalKey(f *model.Field) *key {
	words, described := naming.LowerWords(f.Name), naming.LowerWords(f.Doc)
	for _, k := range in.kinds {
		if len(k.keys) > 0 && k.keys[0].isNatural && len(words) > 0 && akin(words[len(words)-1], k.keys[0].name) && slices.ContainsFunc(slices.Concat(words, described), k.called) {
			return k.keys[0]
		}
	}
	return nil
}

// answeredNouns returns the structs that lie near the top of some reply, by the nouns of their types and fields.
func (in *inference) answeredNouns() map[string][]*model.Type {
	const maxDepth = 3
	nouns := map[string][]*model.Type{}
	seen := map[*model.Type]bool{}
	var visit func(t *model.Type, name string, depth int)
	visit = func(t *model.Type, name string, depth int) {
		if t = itemOf(t); t.Base().Kind != model.Struct && (!isFree(t) || depth > 1) {
			return
		}
		if nouns[nounOf(name)] = append(nouns[nounOf(name)], t); t.Def != nil {
			nouns[coreNoun(t.Def.Name)] = append(nouns[coreNoun(t.Def.Name)], t)
		}
		if depth < maxDepth && !seen[t.Base()] {
			seen[t.Base()] = true
			for _, f := range t.Base().Fields {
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
