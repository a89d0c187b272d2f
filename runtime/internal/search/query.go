package search

import (
	"math"
	"slices"
	"strings"
)

// query is a phrase as the index understands it.
type query struct {
	words  []word
	pairs  [][2]string
	effect Effect // that its verb asks for
}

// word is a word or an idiom of a query. A document scores by the best of its senses.
type word struct {
	senses    []sense
	maxRarity float64 // keeps a rare synonym from outranking a common word itself
	implied   bool    // it was not typed, so it only ranks what the others find
}

type sense struct {
	term      string
	closeness float64 // 1 for the word itself
}

const (
	usualVerb   = 0.9 // the first that the vocabulary gives for a common verb
	synonym     = 0.7
	misspelling = 0.6
	verbRarity  = 2.5 // a common verb says little, however seldom this API uses it
)

func (x *Index) read(text string) query {
	var q query
	typed, known := tokenize(text), stems{}
	if len(typed) > 0 && questions[typed[0]] {
		q.effect = Reads
	}
	for len(typed) > 1 && preamble[typed[0]] {
		if typed = typed[1:]; typed[0] == "do" || typed[0] == "to" { // "how do I", "how to"
			q.effect = 0
		}
	}
	plural, before, seen := false, "", map[string]bool{}
	for first := q.effect == 0; len(typed) > 0; first = false {
		key, n := idiom(typed, known)
		own := known.of(typed[:n])
		plural = plural || len(own) > 0 && strings.HasSuffix(typed[n-1], "s") && own[len(own)-1] != typed[n-1]
		typed = typed[n:]
		likes := vocabulary().nouns[key]
		v, common := vocabulary().verbs[key]
		if first && len(own) > 0 {
			if q.effect = v.effect | x.verbs[key]; common {
				likes = slices.Concat(likes, v.likes)
			}
		}
		for _, term := range own {
			if before != "" && !slices.Contains(q.pairs, pairOf(before, term)) {
				q.pairs = append(q.pairs, pairOf(before, term))
			}
			before = term
		}
		if !seen[key] {
			seen[key] = true
			q.words = append(q.words, x.meanings(own, likes, first && common)...)
		}
	}
	if q.effect == 0 || q.effect == Reads {
		senses := []sense{{"get", synonym}}
		if plural {
			senses = []sense{{"list", synonym}, {"all", synonym}}
		}
		q.words = append(q.words, word{senses: senses, maxRarity: verbRarity, implied: true})
	}
	return q
}

// idiom returns the key in the vocabulary of the first word or two, and how many it took.
func idiom(typed []string, known stems) (key string, n int) {
	if len(typed) > 1 {
		key = known.stem(typed[0]) + " " + known.stem(typed[1])
		if _, verb := vocabulary().verbs[key]; verb || vocabulary().nouns[key] != nil {
			return key, 2
		}
	}
	return known.stem(typed[0]), 1
}

// meanings makes a word of each term, any of which its likes can stand for.
func (x *Index) meanings(own, likes []string, commonVerb bool) []word {
	var all []word
	for i, term := range own {
		w := word{senses: []sense{{term, 1}}, maxRarity: math.Inf(1)}
		switch {
		case commonVerb:
			w.maxRarity = verbRarity
		case x.postings[term] != nil:
			w.maxRarity = x.rarity(term)
		case likes == nil:
			w.senses = x.nearby(term)
		}
		if i == 0 {
			for _, like := range likes {
				w.senses = append(w.senses, sense{like, synonym})
			}
			if commonVerb {
				w.senses = append(w.senses, sense{likes[0], usualVerb})
			}
		}
		all = append(all, w)
	}
	return all
}

// nearby returns the indexed terms that an unknown one starts, or is one slip away from.
func (x *Index) nearby(term string) []sense {
	const minPrefix, minSlip, most = 4, 5, 8
	var found []sense
	if len(term) < minPrefix || term[0] < 'a' || term[0] > 'z' {
		return nil
	}
	from, _ := slices.BinarySearch(x.sorted, term[:1])
	for _, other := range x.sorted[from:] {
		if other[0] != term[0] || len(found) == most {
			break
		}
		if strings.HasPrefix(other, term) || len(term) >= minSlip && oneSlip(term, other) {
			found = append(found, sense{other, misspelling})
		}
	}
	return found
}

// oneSlip reports whether a letter added, dropped, changed or swapped with the next makes a into b.
func oneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) == 1
	}
	return a[1:] == b || a == b[1:] || a[1:] == b[1:] ||
		len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}
