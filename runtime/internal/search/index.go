package search

import (
	"maps"
	"math"
	"slices"
)

// Document describes one thing that can be done.
type Document struct {
	Title      string // says what it does, at best with the verb first
	Fields     []Field
	Effect     Effect
	Deprecated bool
	Ties       Ties
}

// Field is a part of a document beside its title. A word that it repeats counts once.
type Field struct {
	Text   string
	Weight float64 // how much a word counts here, where one in the title counts 1
}

// Effect is a set of the things that a call may do. The empty set says nothing.
type Effect uint8

// A call that destroys something Removes, and any other change Writes.
const (
	Reads Effect = 1 << iota
	Writes
	Removes
)

// Index ranks documents. It is safe for concurrent use.
type Index struct {
	docs     []entry
	terms    map[string]*term
	pairs    map[[2]string][]int // the documents whose title has two terms side by side
	verbs    map[string]Effect   // of the documents whose title starts with a term
	sorted   []string            // every term
	initials map[string][]string // the words that two letters may stand for
	entities map[string]*entity
}

type entry struct {
	effect     Effect
	deprecated bool
	ties
}

// term is a stem, and the documents that hold it.
type term struct {
	postings []posting // by document
	spread   float64   // how many documents hold it, where one that barely does counts for a part
}

type posting struct {
	doc      int32
	strength float32 // below 1, before the term's rarity
	share    float32 // how much of the title the term is
}

const (
	saturation = 0.6 // how soon repeats of a term stop counting
	plain      = 0.3 // the strength from which a document wholly counts as holding a term
	shortField = 8   // terms, past which each one in a field counts less
)

// presence says how plainly the document holds the term, up to 1.
func (p posting) presence() float64 { return min(1, float64(p.strength)/plain) }

// New indexes documents, which are then known by their places in docs.
func New(docs []Document) *Index {
	x := &Index{terms: map[string]*term{}, pairs: map[[2]string][]int{}, verbs: map[string]Effect{}, entities: map[string]*entity{}}
	known, fields := stems{}, map[string][]*term{} // many documents share the text of a field
	titles := make([][]string, len(docs))
	for i, doc := range docs {
		x.docs = append(x.docs, entry{doc.Effect, doc.Deprecated, x.tie(i, doc, known)})
		titles[i] = tokenize(doc.Title)
		count(i, x.intern(known.of(titles[i])), 1)
		for _, field := range doc.Fields {
			terms, ok := fields[field.Text]
			if !ok {
				words := known.terms(field.Text)
				slices.Sort(words)
				terms = x.intern(slices.Compact(words))
				fields[field.Text] = terms
			}
			count(i, terms, field.Weight)
		}
	}
	for _, t := range x.terms {
		for i := range t.postings {
			p := &t.postings[i]
			p.strength /= p.strength + saturation
			t.spread += p.presence()
		}
	}
	for i, title := range titles {
		x.addTitle(i, known.of(title))
	}
	x.initials = learnInitials(titles)
	x.sorted = slices.Sorted(maps.Keys(x.terms))
	return x
}

// intern returns the term for each stem, and adds those that are new.
func (x *Index) intern(stems []string) []*term {
	terms := make([]*term, len(stems))
	for i, stem := range stems {
		if terms[i] = x.terms[stem]; terms[i] == nil {
			terms[i] = &term{}
			x.terms[stem] = terms[i]
		}
	}
	return terms
}

// count adds the terms of a field to the newest document. Until [New] has read them all, a strength is a sum of weights.
func count(doc int, terms []*term, weight float64) {
	weight *= min(1, math.Sqrt(shortField/float64(len(terms))))
	for _, t := range terms {
		if len(t.postings) == 0 || int(t.postings[len(t.postings)-1].doc) != doc {
			t.postings = append(t.postings, posting{doc: int32(doc)})
		}
		t.postings[len(t.postings)-1].strength += float32(weight)
	}
}

// addTitle records a title's verb and pairs, and shares it out among its terms by their rarity.
func (x *Index) addTitle(doc int, title []string) {
	total := 0.0
	for i, stem := range title {
		total += x.rarity(x.terms[stem])
		if i == 0 {
			x.verbs[stem] |= x.docs[doc].effect
		} else if pair := pairOf(title[i-1], stem); len(x.pairs[pair]) == 0 || x.pairs[pair][len(x.pairs[pair])-1] != doc {
			x.pairs[pair] = append(x.pairs[pair], doc)
		}
	}
	for _, stem := range title {
		t := x.terms[stem]
		t.in(doc).share += float32(x.rarity(t) / total)
	}
}

// in returns the term's posting for a document, or nil.
func (t *term) in(doc int) *posting {
	if at, ok := slices.BinarySearchFunc(t.postings, doc, func(p posting, doc int) int { return int(p.doc) - doc }); ok {
		return &t.postings[at]
	}
	return nil
}

// pairOf ignores order, since "comments on an order" are "order comments".
func pairOf(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

func (x *Index) rarity(t *term) float64 {
	n := max(t.spread, 1)
	return math.Log(1 + (float64(len(x.docs))-n+0.5)/(n+0.5))
}
