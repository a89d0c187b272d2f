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
