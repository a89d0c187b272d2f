// Package search ranks short documents, such as the specs of a surface, against
// a few words or a whole task in any language.
//
// It works in two stages. This file scores each document by the words that it shares
// with the query. A task often takes several calls, so way.go then orders the first
// documents to hold them all.
package search

import (
	"cmp"
	"slices"
)

const (
	pairBonus      = 0.5 // for two words of the query that are neighbours in the title too
	titleBonus     = 0.6 // the gain when the query covers the whole title
	coverageBonus  = 1.0 // the gain when a document has every word of the query
	wrongEffect    = 0.55
	likelyWrong    = 0.8 // the same, when the query has no verb to tell by
	whenDeprecated = 0.8
)

// tally is what a query has found in one document.
type tally struct {
	score, title float64
	words        float64 // how many of the query's it has

	// The best sense so far of the word in hand.
	word                        int // counted from 1
	wordScore, share, closeness float64
}

// Search returns the documents that match a text, best first. Where documents have
// [Ties], it also returns some that lead to those or follow them. It returns only
// those that wanted accepts.
func (x *Index) Search(text string, wanted func(doc int) bool) []int {
	q := x.read(text)
	found, tallies := x.match(q)
	found = slices.DeleteFunc(found, func(doc int) bool { return !wanted(doc) })
	slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(tallies[b].score, tallies[a].score), a-b) })
	if len(x.entities) == 0 {
		return found
	}
	return x.arrange(q, found, tallies, wanted)
}

// match returns the documents that hold a word of the query or one like it, and a tally for every document.
func (x *Index) match(q query) (found []int, tallies []tally) {
	tallies = make([]tally, len(x.docs))
	for i, w := range q.words {
		for _, s := range w.senses {
			for _, p := range s.term.postings {
				t := &tallies[p.doc]
				if t.word == 0 {
					if w.implied {
						continue
					}
					found = append(found, int(p.doc))
				}
				if t.word != i+1 {
					t.word, t.wordScore, t.share, t.closeness = i+1, 0, 0, 0
				}
				if score := s.worth * float64(p.strength); score > t.wordScore {
					share, closeness := float64(p.share), s.closeness*p.presence()
					t.score, t.title, t.words = t.score+score-t.wordScore, t.title+share-t.share, t.words+closeness-t.closeness
					t.wordScore, t.share, t.closeness = score, share, closeness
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
	return found, tallies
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
