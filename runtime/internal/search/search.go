// Package search ranks short documents, such as the specs of a surface, against
// a few words in any language.
package search

import (
	"cmp"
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
}

// Field is a part of a document beside its title.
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
	postings map[string][]posting // by term
	pairs    map[[2]string][]int  // the documents whose title has two terms side by side
	verbs    map[string]Effect    // of the documents whose title starts with a term
	sorted   []string             // every term
}

type entry struct {
	effect     Effect
	deprecated bool
}

type posting struct {
	doc      int
	strength float64 // below 1, before the term's rarity
	share    float64 // how much of the title the term is
}

const (
	saturation = 0.6 // how soon repeats of a term stop counting
	shortField = 8   // terms, past which each one in a field counts less

	pairBonus      = 0.5 // for two words of the query that are neighbours in the title too
	titleBonus     = 0.6 // the gain when the query covers the whole title
	coverageBonus  = 1.0 // the gain when a document has every word of the query
	wrongEffect    = 0.55
	likelyWrong    = 0.8 // the same, when the query has no verb to tell by
	whenDeprecated = 0.8
)

// New indexes documents, which are then known by their places in docs.
func New(docs []Document) *Index {
	x := &Index{postings: map[string][]posting{}, pairs: map[[2]string][]int{}, verbs: map[string]Effect{}}
	known, counts := stems{}, map[string]float64{}
	count := func(terms []string, weight float64) {
		weight *= min(1, math.Sqrt(shortField/float64(len(terms))))
		for _, term := range terms {
			counts[term] += weight
		}
	}
	titles := make([][]string, len(docs))
	for i, doc := range docs {
		x.docs = append(x.docs, entry{doc.Effect, doc.Deprecated})
		clear(counts)
		titles[i] = known.terms(doc.Title)
		count(titles[i], 1)
		for _, field := range doc.Fields {
			count(known.terms(field.Text), field.Weight)
		}
		for term, n := range counts {
			x.postings[term] = append(x.postings[term], posting{doc: i, strength: n / (n + saturation)})
		}
	}
	for i, title := range titles {
		x.addTitle(i, title)
	}
	x.sorted = slices.Sorted(maps.Keys(x.postings))
	return x
}

// addTitle records a title's verb and pairs, and shares it out among its terms by their rarity.
func (x *Index) addTitle(doc int, title []string) {
	total := 0.0
	for i, term := range title {
		total += x.rarity(term)
		if i == 0 {
			x.verbs[term] |= x.docs[doc].effect
		} else if pair := pairOf(title[i-1], term); len(x.pairs[pair]) == 0 || x.pairs[pair][len(x.pairs[pair])-1] != doc {
			x.pairs[pair] = append(x.pairs[pair], doc)
		}
	}
	for _, term := range title {
		postings := x.postings[term]
		at, _ := slices.BinarySearchFunc(postings, doc, func(p posting, doc int) int { return p.doc - doc })
		postings[at].share += x.rarity(term) / total
	}
}

// pairOf ignores order, since "comments on an issue" are "issue comments".
func pairOf(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

func (x *Index) rarity(term string) float64 {
	n := float64(len(x.postings[term]))
	return math.Log(1 + (float64(len(x.docs))-n+0.5)/(n+0.5))
}

// tally is what a query has found in one document.
type tally struct {
	score, title float64
	words        float64 // how many of the query's it has

	// The best sense so far of the word in hand.
	word                        int // counted from 1
	wordScore, share, closeness float64
}

// Search returns the documents that hold a word of the query or one like it, best first.
func (x *Index) Search(text string) []int {
	q := x.read(text)
	tallies := make([]tally, len(x.docs))
	var found []int
	for i, w := range q.words {
		for _, s := range w.senses {
			rarity := min(x.rarity(s.term), w.maxRarity)
			for _, p := range x.postings[s.term] {
				t := &tallies[p.doc]
				if t.word == 0 {
					if w.implied {
						continue
					}
					found = append(found, p.doc)
				}
				if t.word != i+1 {
					t.word, t.wordScore, t.share, t.closeness = i+1, 0, 0, 0
				}
				if score := s.closeness * rarity * p.strength; score > t.wordScore {
					t.score, t.title, t.words = t.score+score-t.wordScore, t.title+p.share-t.share, t.words+s.closeness-t.closeness
					t.wordScore, t.share, t.closeness = score, p.share, s.closeness
				}
			}
		}
	}
	for _, pair := range q.pairs {
		for _, doc := range x.pairs[pair] {
			tallies[doc].score += pairBonus
		}
	}
	for _, doc := range found {
		t := &tallies[doc]
		t.score *= (1 + titleBonus*min(t.title, 1)) * (1 + coverageBonus*t.words/float64(len(q.words))) * q.fit(x.docs[doc])
	}
	slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(tallies[b].score, tallies[a].score), a-b) })
	return found
}

// fit says how much of its score a document keeps.
func (q query) fit(e entry) float64 {
	fit := 1.0
	switch {
	case e.effect == 0:
	case q.effect == 0 && e.effect != Reads:
		fit = likelyWrong
	case q.effect != 0 && q.effect&e.effect == 0:
		fit = wrongEffect
	}
	if e.deprecated {
		fit *= whenDeprecated
	}
	return fit
}
