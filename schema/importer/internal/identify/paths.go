package identify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/schema/naming"
)

// A slot is one parameter of the paths that begin alike, such as the id in /pets/{id} and /pets/{id}/photos.
type slot struct {
	route      route // up to and with the parameter
	collection route
	thing, key string // the two parts of the parameter's name; see splitKey
	calls      []*call
	before     *slot // the parameter before it, in the first of its calls
	kind       *kind

	shapes  []*model.Type // of the replies at its collection, and at the parameter itself
	creates bool          // its collection has a call that makes one
	adopts  bool          // its collection has a call that adds one by its key, so the things exist elsewhere
}

// isOuter reports whether another parameter always follows at once, as in /repos/{owner}/{repo}.
func (s *slot) isOuter() bool {
	return !slices.ContainsFunc(s.calls, func(c *call) bool { return len(c.route) == len(s.route) || c.route[len(s.route)].arg == nil })
}

// refers reports whether the parameter is named for another thing than its collection
// holds, as in /members/{user_id}. The replies there then say nothing of that thing.
func (s *slot) refers() bool {
	topic := s.topic()
	return s.thing != "" && !endsWith(s.thing, topic) && !endsWith(topic, s.thing)
}

// topic returns the noun of the slot's collection. For one such as /t, the group of its calls says more.
func (s *slot) topic() string {
	if topic := s.collection.topic(); len(topic) > 1 || topic == "" {
		return topic
	}
	return nounOf(s.calls[0].Group)
}

func (s *slot) follows(k *kind) bool {
	for outer := s.before; outer != nil; outer = outer.before {
		if outer.kind == k {
			return true
		}
	}
	return false
}

// kindsFromPaths gives each path parameter its kind, the shortest paths first.
func (in *inference) kindsFromPaths() []*slot {
	slots := in.slots()
	at := map[string][]*call{}
	for _, c := range in.calls {
		at[c.route.withoutVerb().String()] = append(at[c.route.withoutVerb().String()], c)
	}
	byPosition, byCollection := map[string]*kind{}, map[string]*kind{}
	for _, s := range slots {
		if !s.isOuter() { // what /repos/search answers with is no {owner} of /repos/{owner}/{repo}
			s.observe(at)
		}
		collection := s.collection.String()
		if s.kind = byPosition[s.route.String()]; s.kind == nil || s.refers() && len(in.called(s.thing)) > 0 {
			s.kind = in.existingKind(s)
		}
		if s.kind == nil && !s.isOuter() {
			s.kind = byCollection[collection]
		}
		isOwn := s.kind == nil || !s.refers()
		if s.kind == nil {
			s.kind = in.newKindAt(s)
		}
		byPosition[s.route.String()] = cmp.Or(byPosition[s.route.String()], s.kind)
		if isOwn && !s.isOuter() {
			s.kind.created = s.kind.created || s.creates
			byCollection[collection] = cmp.Or(byCollection[collection], s.kind)
			for _, shape := range s.shapes {
				in.learn(s.kind, shape)
			}
		}
	}
	return slots
}

func (in *inference) slots() []*slot {
	var slots []*slot
	byName := map[string]*slot{}
	for _, c := range in.calls {
		var before *slot
		for i, step := range c.route {
			if step.arg == nil {
				continue
			}
			name := c.route[:i].String() + " " + naming.Plain(step.name)
			s := byName[name]
			if s == nil {
				s = &slot{route: c.route[:i+1], collection: c.route.collection(i), before: before}
				if s.thing, s.key = splitKey(step.name); akin(nounOf(step.name), s.collection.topic()) {
					s.thing, s.key = nounOf(step.name), "" // the noun only ends like a key, as promotion_code does
				} else if topic := s.collection.topic(); topic != "" && s.key == "" && naming.Plain(step.name) == naming.Plain(topic)+"name" {
					s.thing, s.key = topic, "name"
				}
				if s.thing = unqualified(s.thing); s.thing == "" && slices.Contains(handleKeys, s.key) && !slices.Contains(persons[:3], s.collection.topic()) {
					s.thing = persons[0]
				}
				byName[name], slots = s, append(slots, s)
			}
			s.calls, before = append(s.calls, c), s
		}
	}
	parameters := func(s *slot) (n int) {
		for ; s != nil; s = s.before {
			n++
		}
		return n
	}
	referring := func(s *slot) int {
		if s.refers() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(slots, func(a, b *slot) int {
		return cmp.Or(cmp.Compare(parameters(a), parameters(b)), cmp.Compare(referring(a), referring(b)), cmp.Compare(len(a.route), len(b.route)), cmp.Compare(len(b.calls), len(a.calls)))
	})
	return slots
}

// observe notes what the calls at a slot, and at its collection, answer with.
func (s *slot) observe(at map[string][]*call) {
	for _, c := range at[s.route.String()] {
		if (c.Kind == model.Query || c.Upstream.Method == "PATCH") && len(c.subjects) == 1 && !c.subjects[0].many && slices.Contains(s.calls, c) {
			s.shapes = append(s.shapes, c.subjects[0].t)
		}
	}
	for _, c := range at[s.collection.String()] {
		creates := c.Kind != model.Query && c.Upstream.Method == "POST" && !c.Destructive && (len(c.subjects) != 1 || !c.subjects[0].many)
		adopts := slices.ContainsFunc(c.Args.Fields, func(f *model.Field) bool {
			thing, _ := splitKey(f.Name)
			return akin(thing, cmp.Or(s.thing, s.collection.topic())) && holdsKey(itemOf(f.Type)) && (f.Required() || len(c.Args.Fields) <= 2)
		})
		s.creates, s.adopts = s.creates || creates && !adopts, s.adopts || creates && adopts && s.before != nil
		if len(c.subjects) == 1 && (c.Kind == model.Query && c.subjects[0].many || creates) {
			// A list may hold something else than its parameter names, and a POST may answer with a receipt.
			if t := c.subjects[0].t; len(s.shapes) == 0 || sameThing(s.shapes[0], t) || !creates && overlap(t, s.shapes[0]) >= half {
				s.shapes = append(s.shapes, t)
			}
		}
	}
	s.shapes = slices.DeleteFunc(s.shapes, func(t *model.Type) bool { return t.Base().Kind != model.Struct })
}

// existingKind returns the kind that a shorter path has for the things at a slot, or nil. Two paths
// with one noun often hold different things: a project's hooks are not an account's.
func (in *inference) existingKind(s *slot) *kind {
	candidates := in.called(s.thing)
	if !s.refers() {
		candidates = slices.Concat(candidates, in.called(s.topic()))
	}
	if len(s.shapes) > 0 && s.shapes[0].Def != nil && len(s.collection) > 1 && (!s.refers() || len(candidates) == 0) {
		candidates = slices.Concat(candidates, in.byShape[s.shapes[0].Base()])
	}
	var best *kind
	for _, k := range candidates {
		if s.holds(k) && (best == nil || k.home.shared(s.route) > best.home.shared(s.route)) {
			best = k
		}
	}
	return best
}

// holds reports whether the things at a slot are those of a kind that has its noun or its type.
func (s *slot) holds(k *kind) bool {
	isTop, atHand := len(k.home) == 1, k.within == nil || s.follows(k.within)
	// The same collection of the same outer thing may have two routes, as when that has two keys.
	isTwin := s.before != nil && k.within == s.before.kind && k.home.afterParameters().String() == s.collection.afterParameters().String()
	// And a collection may be served again below a prefix.
	isTwin = isTwin || atHand && len(k.home) > 1 && strings.HasSuffix(s.collection.String(), k.home.String())
	switch {
	case s.refers(), k.home.String() == s.collection.String():
		return atHand
	case s.adopts && k.within == nil:
		return true
	case isTop && s.before == nil && k.called(s.topic()) && (len(s.shapes) == 0 || s.shapes[0].Def == nil):
		return true
	case len(s.shapes) == 0 || len(k.shapes) == 0:
		return isTwin || !s.creates && atHand && (isTop || k.within != nil && k.home.shared(s.route) >= len(k.home)-1)
	case slices.ContainsFunc(k.shapes, func(t *model.Type) bool { return sameThing(t, s.shapes[0]) }):
		// Where each of two collections makes its own things, they only share a type.
		return isTwin || isTop && !k.isForAdmins || atHand && (!s.creates || !k.created)
	}
	return isTop && !s.creates && slices.ContainsFunc(k.shapes, func(t *model.Type) bool { return max(overlap(t, s.shapes[0]), overlap(s.shapes[0], t)) > half })
}

func (in *inference) newKindAt(s *slot) *kind {
	topic := s.topic()
	nouns := []string{s.thing, topic}
	switch {
	case s.isOuter(), s.refers() && len(s.shapes) == 0 && s.key != "":
		nouns = []string{cmp.Or(s.thing, nounOf(s.route[len(s.route)-1].name))}
	case s.key == "" || endsWith(topic, s.thing):
		nouns = []string{topic, s.thing}
		if s.refers() { // a parameter such as {path} or {version} names the key, and not the thing
			nouns[1] = ""
		}
	}
	k := in.newKind(cmp.Or(nouns[0], nouns[len(nouns)-1], s.thing, "item"))
	in.alias(k, nouns...)
	k.isForAdmins = slices.Contains(s.calls[0].Segments(), "admin")
	if k.home = s.collection; s.before != nil {
		k.within = s.before.kind
	}
	return k
}

// resolveOuters settles the kinds of the parameters that only say where the next one lies.
func (in *inference) resolveOuters(slots []*slot) {
	in.countHolders()
	for _, s := range slots {
		if outer := s.before; outer != nil && outer.isOuter() && !outer.kind.lies(s.kind) && (s.kind.within == outer.kind || s.kind.within == nil && !s.refers()) {
			s.kind.within = outer.kind // its name needs the outer thing, even if another route takes it by its id alone
			in.resolveOuter(outer, s.kind, slots)
		}
	}
	for _, s := range slots { // other routes that name the inner thing name the same outer one
		if outer := s.before; outer != nil && outer.isOuter() && s.kind.within != nil && len(outer.kind.shapes) == 0 && !s.kind.within.lies(outer.kind) {
			if made := outer.kind; made != s.kind.within && made != s.kind {
				in.replace(made, s.kind.within, slots)
			}
		}
	}
}

// keysFromPaths settles which key of its kind each path parameter takes.
func (in *inference) keysFromPaths(slots []*slot) {
	// A parameter that is named only for its thing may mean the key that another names.
	slots = slices.Clone(slots)
	slices.SortStableFunc(slots, func(a, b *slot) int { return min(len(b.key), 1) - min(len(a.key), 1) })
	for _, s := range slots {
		for _, c := range s.calls {
			step := c.route[len(s.route)-1]
			c.keys[step.arg.Name] = s.kind.keyAsked(step.arg, step.name, s.key)
		}
	}
}

// resolveOuter finds what a parameter such as {owner} in /repos/{owner}/{repo} is, from the field of
// that name in the inner thing. If it is a known kind, that replaces the kind made for the parameter.
func (in *inference) resolveOuter(outer *slot, inner *kind, slots []*slot) {
	made := outer.kind
	if len(made.shapes) > 0 {
		return
	}
	for _, shape := range inner.shapes {
		for _, f := range shape.Base().Fields {
			if nounOf(f.Name) != outer.thing || f.Type.Base().Kind != model.Struct {
				continue
			}
			k := in.kindOf(f.Type, f.Name, scene{call: outer.calls[0], without: made})
			if k == nil || k.lies(made) {
				continue
			}
			in.replace(made, k, slots)
			return
		}
	}
}

// replace removes a kind that has turned out to be another.
func (in *inference) replace(old, by *kind, slots []*slot) {
	for _, s := range slots {
		if s.kind == old {
			s.kind = by
		}
	}
	in.kinds = slices.DeleteFunc(in.kinds, func(k *kind) bool { return k == old })
	for _, k := range in.kinds {
		if k.within == old {
			k.within = by
		}
	}
	for _, n := range old.nouns {
		in.byNoun[spelledOut(n)] = slices.DeleteFunc(in.byNoun[spelledOut(n)], func(k *kind) bool { return k == old })
	}
}
