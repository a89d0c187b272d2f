package identify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

const half = 0.5

// A scene is where a struct or a field is met.
type scene struct {
	call       *call
	outer      []*kind // of the structs around it, the nearest last; nil for one that is no known thing
	isArgument bool
	without    *kind // a kind that it is known not to be
}

func (at scene) inside(k *kind) scene {
	at.outer = append(slices.Clip(at.outer), k)
	return at
}

// has reports whether the call, or a struct around the scene, names a thing of a kind.
func (at scene) has(k *kind) bool {
	for _, key := range at.call.keys {
		if key.kind.lies(k) {
			return true
		}
	}
	return slices.ContainsFunc(at.outer, func(outer *kind) bool { return outer.lies(k) }) || k.home != nil && at.call.route.shared(k.home) == len(k.home)
}

// lacksOuter reports whether a kind's things exist only inside another's, and no such thing is at hand.
func (at scene) lacksOuter(k *kind) bool {
	isInside := slices.ContainsFunc(k.home, func(s step) bool { return s.arg != nil })
	return isInside && k.within != nil && !at.has(k.within)
}

// pick chooses among kinds of one name. It takes those whose outer thing is at hand, and then the
// one whose home lies along the call's own route. If that leaves several it chooses none.
func (in *inference) pick(kinds []*kind, at scene) *kind {
	kinds = slices.DeleteFunc(slices.Clone(kinds), func(k *kind) bool { return k == at.without })
	if len(kinds) > 1 {
		kinds = slices.DeleteFunc(kinds, func(k *kind) bool { return at.lacksOuter(k) })
	}
	if len(kinds) <= 1 {
		return append(kinds, nil)[0]
	}
	nearness := func(k *kind) int {
		n := at.call.route.shared(k.home)
		if n > 0 && k.home[n-1].arg == nil { // the routes share a word beyond the outer thing
			return 3 + n
		}
		if len(k.home) == 1 && len(at.call.route) > 0 && sharePrefix(k.home[0].word, at.call.route[0].word) {
			return 2
		}
		if len(k.home) == 1 {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(kinds, func(a, b *kind) int { return cmp.Compare(nearness(b), nearness(a)) })
	if nearness(kinds[0]) == nearness(kinds[1]) {
		return nil
	}
	return kinds[0]
}

// sharePrefix reports whether two names of several words begin with the same one, as sales_orders and sales_templates do.
func sharePrefix(a, b string) bool {
	first, _, isCompound := strings.Cut(a, "_")
	return isCompound && strings.HasPrefix(b, first+"_")
}

// learnShapes adds to the shapes that the paths have given those that names give:
// the rows of /search/orders are orders, and so is a type called OrderSummary.
func (in *inference) learnShapes() {
	for _, k := range slices.Clone(in.kinds) {
		for _, shape := range k.shapes {
			if shape.Def != nil && len(in.byShape[shape.Base()]) == 1 && slices.ContainsFunc(k.nouns, func(n string) bool { return related(coreNoun(shape.Def.Name), n) }) {
				in.alias(k, coreNoun(shape.Def.Name))
			}
		}
	}
	in.countHolders()
	for _, c := range in.calls {
		for _, s := range c.subjects {
			if k := in.kindByName(s.t, in.subjectNoun(c, s), scene{call: c}); k != nil && len(in.byShape[s.t.Base()]) == 0 {
				in.learn(k, s.t)
			}
			for _, f := range s.t.Base().Fields { // a reply such as {ok, channel} wraps its thing under its name
				if k := in.kindCalled(nounOf(f.Name), scene{call: c}); k != nil && k.home == nil && hasID(itemOf(f.Type), k.nouns[0]) && in.kindOf(itemOf(f.Type), "", scene{call: c, without: k}) == nil {
					in.learn(k, itemOf(f.Type))
				}
			}
		}
	}
	in.countHolders()
}

// related reports whether a type's noun is a fuller form of a kind's: pull_request of pull, or workflow_run of run.
func related(typeNoun, kindNoun string) bool {
	return endsWith(typeNoun, kindNoun) || strings.HasPrefix(typeNoun, kindNoun)
}

func (in *inference) countHolders() {
	in.holders = map[string]int{}
	for _, k := range in.kinds {
		for name := range k.fields {
			in.holders[name]++
		}
	}
}

// subjectNoun returns what a route calls its reply. A last word that names no kind may only
// pick some of the things before it, as in /movies/popular; their shape must then agree.
func (in *inference) subjectNoun(c *call, s subject) string {
	if name := nounOf(s.name); len(in.called(name)) > 0 {
		return name
	}
	r := c.route.withoutVerb()
	if topic := r.topic(); len(r) < 2 || topic == "" || len(in.called(topic)) > 0 || r[len(r)-2].arg != nil {
		return cmp.Or(topic, nounOf(s.name))
	}
	before := r[:len(r)-1].topic()
	if k := in.pick(in.called(before), scene{call: c}); k != nil && (len(k.shapes) > 0 && in.likeness(s.t, k) >= half || isFree(s.t) && finders[naming.LowerWords(r[len(r)-1].word)[0]]) {
		return before
	}
	return r.topic()
}

// kindOf returns the kind of thing that a struct is, or nil. name is the noun of the field or the route that holds it.
func (in *inference) kindOf(t *model.Type, name string, at scene) *kind {
	if k, tells := in.kindByTag(t, at); tells {
		return k
	}
	if kinds := in.byShape[t.Base()]; len(kinds) > 1 { // one type serves several kinds, so the name must agree too
		named := slices.DeleteFunc(slices.Clone(kinds), func(k *kind) bool { return !k.called(nounOf(name)) })
		return cmp.Or(in.pick(named, at), in.pick(kinds, at))
	} else if len(kinds) == 1 && !isBare(t) {
		return kinds[0]
	}
	return cmp.Or(in.kindByName(t, nounOf(name), at), in.kindByShape(t, at))
}

// A tagged kind is one that a value of an enum names.
type tagged struct {
	value string
	kind  *kind
}

// kindsAmong returns the kinds that the values of an enum name.
func (in *inference) kindsAmong(enum *model.Type, at scene) (kinds []tagged) {
	for _, value := range enum.Enum() {
		text, _ := strconv.Unquote(string(value))
		if k := in.pick(in.called(nounOf(text)), at); k != nil {
			kinds = append(kinds, tagged{text, k})
		}
	}
	return kinds
}

// tagOf returns the field by which a struct says what it is, such as type: "folder", and the kinds that this may name.
func (in *inference) tagOf(t *model.Type, at scene) (field string, kinds []tagged) {
	for _, f := range t.Base().Fields {
		if words := naming.LowerWords(f.Name); len(words) > 0 && len(words) <= 2 && tagWords[words[0]] && tagWords[words[len(words)-1]] {
			if kinds := in.kindsAmong(f.Type, at); len(kinds) > 0 {
				return f.Name, kinds
			}
		}
	}
	return "", nil
}

// kindByTag returns the kind that a struct says it is. If it may be several, it is none of them for sure.
func (in *inference) kindByTag(t *model.Type, at scene) (_ *kind, tells bool) {
	field, kinds := in.tagOf(t, at)
	own := in.byShape[t.Base()]
	switch {
	case len(kinds) > 1 && (len(own) != 1 || slices.ContainsFunc(kinds, func(t tagged) bool { return t.kind == own[0] })):
		return nil, true
	case len(kinds) == 1 && len(t.Field(field).Type.Enum()) == 1 && len(own) == 0:
		return kinds[0].kind, true
	}
	return nil, false
}

// kindByName goes by the name of the struct's type, and then by that of its field or route.
func (in *inference) kindByName(t *model.Type, name string, at scene) *kind {
	if t.Def != nil {
		if k := in.pick(in.called(coreNoun(t.Def.Name)), at); k != nil && in.mayBe(t, k) {
			return k
		}
	}
	for rest := name; rest != ""; rest = afterFirstWord(rest) {
		kinds := slices.DeleteFunc(slices.Clone(in.called(rest)), func(k *kind) bool {
			return k == at.without || !in.mayBe(t, k) || rest != unqualified(name) && rest != name && (len(k.shapes) == 0 || in.likeness(t, k) < 1.5*half)
		})
		if len(kinds) > 0 {
			return in.pick(kinds, at)
		}
	}
	doc := ""
	if id := fieldNamed(t, opaqueKeys...); id != nil {
		doc = id.Doc
	}
	if k := in.kindInRole(name, doc, at); k != nil && in.mayBe(t, k) {
		return k
	}
	if at.isArgument && isBare(t) { // the description of a lone id is all that there is to go by
		return in.mentioned(doc, at)
	}
	return nil
}

func afterFirstWord(name string) string {
	_, rest, _ := strings.Cut(name, "_")
	return rest
}

// mayBe reports whether a struct's fields leave it open that it is of a kind.
func (in *inference) mayBe(t *model.Type, k *kind) bool {
	const least = 0.3
	isNamedOnly := k.home == nil && hasID(t, k.nouns[0]) // its shapes came from names too, and are no surer than this one
	return len(k.shapes) == 0 || isNamedOnly || len(t.Base().Fields) == 0 || isBare(t) || in.likeness(t, k) >= least
}

// isBare reports whether a struct has only fields that any thing might have.
func isBare(t *model.Type) bool {
	return !slices.ContainsFunc(t.Base().Fields, func(f *model.Field) bool { return !commonFields[naming.Plain(f.Name)] })
}

// likeness returns the share of a struct's fields that the kind's shapes have too. Common fields count for little.
func (in *inference) likeness(t *model.Type, k *kind) float64 {
	const common = 0.25
	var shared, all float64
	for _, f := range t.Base().Fields {
		name, weight := naming.Plain(f.Name), 1.0
		if commonFields[name] {
			weight = common
		}
		if all += weight; k.fields[name] {
			shared += weight
		}
	}
	return shared / max(all, common)
}

// kindByShape returns the kind whose telling fields a struct has, if one clearly has
// more of them than any other. A field tells more the fewer kinds have it.
func (in *inference) kindByShape(t *model.Type, at scene) *kind {
	const leastEvidence, leastLikeness, lead = 1.4, 0.33, 2.0
	var named []string
	for _, f := range t.Base().Fields {
		if thing, key := splitKey(f.Name); thing != "" && (key == model.DefaultKey || key == "" && f.Type.Base().Kind == model.Struct) {
			named = append(named, thing)
		}
	}
	hasOwnID := fieldNamed(t, opaqueKeys...) != nil
	var best *kind
	var most, second float64
	for _, k := range in.kinds {
		if hasOwnID && slices.ContainsFunc(named, k.called) {
			continue // it names such a thing beside itself, and so is none
		}
		var evidence float64
		for _, f := range t.Base().Fields {
			if name := naming.Plain(f.Name); k.fields[name] && !commonFields[name] && k != at.without {
				evidence += 1 / float64(in.holders[name]*in.holders[name])
			}
		}
		if evidence > most {
			best, most, second = k, evidence, most
		} else {
			second = max(second, evidence)
		}
	}
	if most < leastEvidence || most < lead*second || in.likeness(t, best) < leastLikeness {
		return nil
	}
	return best
}

// sameThing reports whether two types describe one kind of thing. Types that the document names must be named alike.
func sameThing(a, b *model.Type) bool {
	if a.Def != nil && b.Def != nil {
		return a.Def == b.Def || akin(coreNoun(a.Def.Name), coreNoun(b.Def.Name))
	}
	return max(overlap(a, b), overlap(b, a)) >= 1.5*half
}

// overlap returns the share of the fields of a that b has too.
func overlap(a, b *model.Type) float64 {
	shared := 0
	for _, f := range a.Base().Fields {
		if b.Field(f.Name) != nil {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a.Base().Fields)))
}
