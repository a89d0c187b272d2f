// Package search ranks short documents, such as the specs of a surface, against
// a few words in any language.
package search

import (
	"cmp"
	"math"
	"slices"
)

// Field is a part of a document.
type Field struct {
	Text   string
	Weight float64 // how much a word counts here
}

// Index ranks documents by BM25 over their weighted fields.
type Index struct {
	size     int
	postings map[string][]posting
}

type posting struct {
	doc   int
	score float64 // before the term's rarity
}

// The usual constants of BM25: how soon repeats stop counting, and how much length matters.
const (
	saturation = 1.2
	lengthBias = 0.75
)

// New indexes documents, which are then known by their places in docs.
func New(docs [][]Field) *Index {
	index := &Index{size: len(docs), postings: map[string][]posting{}}
	lengths, total := make([]float64, len(docs)), 0.0
	for i, fields := range docs {
		counts := map[string]float64{}
		for _, field := range fields {
			for _, term := range terms(field.Text) {
				counts[term] += field.Weight
				lengths[i] += field.Weight
			}
		}
		for term, count := range counts {
			index.postings[term] = append(index.postings[term], posting{i, count})
		}
		total += lengths[i]
	}
	for _, postings := range index.postings {
		for i, p := range postings {
			relative := lengths[p.doc] * float64(len(docs)) / total
			postings[i].score = p.score / (p.score + saturation*(1-lengthBias+lengthBias*relative))
		}
	}
	return index
}

// Search returns the documents that hold any word of the query, best first.
func (x *Index) Search(query string) []int {
	scores := make([]float64, x.size)
	var found []int
	for _, term := range slices.Compact(slices.Sorted(slices.Values(terms(query)))) {
		postings := x.postings[term]
		rarity := math.Log(1 + (float64(x.size-len(postings))+0.5)/(float64(len(postings))+0.5))
		for _, p := range postings {
			if scores[p.doc] == 0 {
				found = append(found, p.doc)
			}
			scores[p.doc] += rarity * p.score
		}
	}
	slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	return found
}
