package search

import (
	"cmp"
	"math"
	"slices"
)

const (
	leading    = 6   // the best matches keep their places, which is all that a short query wants
	arranged   = 30  // the most documents that are chosen one by one
	considered = 100 // the most matches that compete for those places

	// How likely a task is to involve an entity, where one that its best match needs counts 1.
	whenMentioned = 0.8
	whenNamed     = 0.5  // the query has a name, and such things can be searched for
	whenOptional  = 0.5  // the part that is left when no call is known to need it
	whenAside     = 0.16 // the same, when an answer holds it but is about something else
	unlikely      = 0.2  // below this, an entity brings in no documents

	// What a read gains by its ties, where the best match of the words counts 1.
	ownRead  = 0.4  // it gives the details of a thing in hand
	nextRead = 0.2  // it takes a thing in hand; shared among all that do
	supplier = 0.4  // it lists things that are sought
	oneOnly  = 0.5  // the part of that which is left if it gives a single thing
	gift     = 0.5  // the part of a source's value that a row gains by naming it
	spending = 0.3  // the part of a word's worth that a chosen document with that word uses up
	renewal  = 0.7  // how far the words that are left make up for those that are used up
	named    = 0.3  // the part that a document keeps once a chosen one names it as a source
	supplied = 0.7  // the part of supplier that is left after each chosen one of the same entity
	crowded  = 0.85 // the part that a document keeps for each chosen one that needs the same entity
)

// A way chooses the first documents of an answer one by one, so that together they
// hold all the calls of a task: some for each of its words, those that supply
// what these need, and those that take what they yield.
type way struct {
	*Index
	query      query
	best       float64 // the highest score of a match, or 1 if there is none
	candidates []candidate
	values     []float64 // by document, for the choice in hand
	unspent    []float64 // by word: the part of its worth that is left
	roles      []role    // by entity
	named      []bool    // by document: a chosen one names it as a source
}

// role is the part that an entity plays in a task.
type role struct {
	held, sought      float64 // how likely the task is to get hold of such a thing, and to need one
	supplied, crowded float64 // the factors that the chosen documents have left, from 1 down
}

type candidate struct {
	doc   int
	match float64   // its score, as a part of the best
	parts []float64 // by word: what it gave to match
}

// arrange reorders the head of the matches, which are sorted by score, and adds documents that are tied to them.
func (x *Index) arrange(q query, found []int, tallies []tally, wanted func(int) bool) []int {
	w := way{
		Index: x, query: q, best: 1, values: make([]float64, len(x.docs)), named: make([]bool, len(x.docs)),
		unspent: slices.Repeat([]float64{1}, len(q.words)), roles: slices.Repeat([]role{{supplied: 1, crowded: 1}}, len(x.entities)),
	}
	if len(found) > 0 {
		w.best = tallies[found[0]].score
	}
	seen := make([]bool, len(x.docs))
	consider := func(docs []int) {
		for _, doc := range docs[:min(len(docs), considered)] {
			if !seen[doc] && wanted(doc) {
				seen[doc], w.candidates = true, append(w.candidates, w.candidate(doc, tallies[doc].score))
			}
		}
	}
	consider(found)
	w.castRoles()
	for _, e := range x.entities {
		if w.roles[e.number].held >= unlikely {
			consider(e.readers)
		}
		if w.roles[e.number].sought >= unlikely {
			consider(e.suppliers)
		}
	}

	var order []int
	for len(order) < arranged {
		at := 0
		if len(order) >= min(leading, len(found)) {
			if at = w.pick(); at < 0 {
				break
			}
		}
		order = append(order, w.choose(at))
	}
	return append(order, slices.DeleteFunc(found, func(doc int) bool { return seen[doc] && slices.Contains(order, doc) })...)
}

func (w *way) candidate(doc int, score float64) candidate {
	c, sum := candidate{doc: doc, match: score / w.best, parts: make([]float64, len(w.query.words))}, 0.0
	for i, word := range w.query.words {
		c.parts[i] = word.scoreIn(doc)
		sum += c.parts[i]
	}
	for i := range c.parts {
		c.parts[i] *= c.match / cmp.Or(sum, 1)
	}
	return c
}

// castRoles judges each entity by what the query says, and by what the candidates take and yield.
func (w *way) castRoles() {
	said := map[string]float64{}
	for _, word := range w.query.words {
		for _, s := range word.senses {
			said[s.stem] = max(said[s.stem], s.closeness)
		}
	}
	for _, e := range w.entities {
		likely := partIf(len(e.name) == 0, 0) * whenMentioned
		for _, stem := range e.name {
			likely = min(likely, whenMentioned*said[stem])
		}
		if w.query.names && e.searchable {
			likely = max(likely, whenNamed)
		}
		w.roles[e.number].held, w.roles[e.number].sought = likely, likely
	}
	for _, c := range w.candidates {
		likely, d := c.match*c.match, &w.docs[c.doc]
		for _, e := range d.yields {
			w.roles[e.number].held = max(w.roles[e.number].held, likely*partIf(e != d.about, whenAside))
		}
		for _, e := range d.takes {
			w.roles[e.number].sought = max(w.roles[e.number].sought, likely*partIf(!slices.Contains(d.needs, e), whenOptional))
		}
	}
}

// pick returns the place of the candidate that adds most to those chosen, or -1 if none adds anything.
func (w *way) pick() int {
	top := 0.0
	for _, c := range w.candidates {
		left := 0.0
		for i, part := range c.parts {
			left += part * w.unspent[i]
		}
		w.values[c.doc], top = left, max(top, left)
	}
	scale := cmp.Or(math.Pow(top, renewal), 1)
	for _, c := range w.candidates {
		match, crowding := w.values[c.doc]/scale, 1.0
		for _, e := range w.docs[c.doc].needs {
			crowding = min(crowding, w.roles[e.number].crowded)
		}
		w.values[c.doc] = (match*match + w.tiesValue(c)) * crowding
	}
	at, most := -1, 0.0
	for i, c := range w.candidates {
		own, source := w.values[c.doc], 0.0
		for _, doc := range w.docs[c.doc].sources {
			source = max(source, w.values[doc]*partIf(w.named[doc], 0))
		}
		value := own*partIf(w.named[c.doc], named) + gift*min(source, own)
		if value > most || value == most && at >= 0 && c.doc < w.candidates[at].doc {
			at, most = i, value
		}
	}
	return at
}

// tiesValue returns what a candidate is worth as a step between others, whatever its words.
func (w *way) tiesValue(c candidate) (value float64) {
	d := &w.docs[c.doc]
	if d.effect != Reads || d.deprecated {
		return 0
	}
	ready := 1.0 // how likely the task is to have all that it needs
	for _, e := range d.needs {
		ready = min(ready, w.roles[e.number].held)
	}
	if d.about != nil && !d.supplies() && !d.many {
		return ownRead * min(ready, w.roles[d.about.number].held)
	}
	if len(d.needs) > 0 {
		value = nextRead * ready / math.Sqrt(float64(max(1, len(d.needs[len(d.needs)-1].readers))))
	}
	if d.supplies() {
		r, rivals := w.roles[d.about.number], math.Sqrt(float64(len(d.about.suppliers)))
		// One that needs another thing leads from that to this, which no list of them all does.
		value += supplier * r.sought * ready * (1 + c.match) * partIf(!d.many, oneOnly) * partIf(len(d.needs) == 0, r.supplied) * 4 / (3 + rivals)
	}
	return value
}

// choose takes the candidate at a place, notes what it covers, and returns its document.
func (w *way) choose(at int) int {
	doc := w.candidates[at].doc
	w.candidates, w.values[doc] = slices.Delete(w.candidates, at, at+1), 0
	for i, word := range w.query.words {
		most := slices.MaxFunc(word.senses, func(a, b sense) int { return cmp.Compare(a.worth, b.worth) })
		w.unspent[i] *= 1 - spending*word.scoreIn(doc)/most.worth
	}
	d := &w.docs[doc]
	for _, source := range d.sources {
		w.named[source] = true
	}
	if d.effect == Reads && d.supplies() {
		w.roles[d.about.number].supplied *= supplied
	}
	for _, e := range d.needs {
		w.roles[e.number].crowded *= crowded
	}
	return doc
}

// partIf returns a factor: part if a condition holds, and else 1.
func partIf(condition bool, part float64) float64 {
	if condition {
		return part
	}
	return 1
}
