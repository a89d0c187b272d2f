package search

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word of a query, as [tokenize] gives it.
type token struct {
	text     string
	named    bool // it is part of a name, such as that of a customer, so it says little of the call
	initials bool // it is written in capitals
	clause   bool // it opens a sentence or a clause, where a verb would stand
}

// chunks matches a quotation, or else a run of anything but spaces.
var chunks = regexp.MustCompile(`"[^"]+"\S*|“[^”]+”\S*|'[^']+'\B\S*|\S+`)

// scan splits a query into tokens. A name is a quotation, a handle such as @ana or
// #sales, a mail address, or a word with a capital that does not open a sentence.
func scan(text string) []token {
	var all []token
	parts := chunks.FindAllString(text, -1)
	prose := false // capitals mean nothing in a heading, or in a quotation that stands alone
	for _, part := range parts {
		first, _ := utf8.DecodeRuneInString(part)
		prose = prose || unicode.IsLower(first) && !stopWords[part]
	}
	sentence, clause := true, true
	for _, part := range parts {
		first, _ := utf8.DecodeRuneInString(part)
		capital := unicode.IsUpper(first) && !isAcronym(part) && !sentence
		named := prose && (capital || strings.ContainsRune(`"“'#`, first) || strings.Contains(part, "@"))
		for _, word := range tokenize(part) {
			all = append(all, token{text: word, named: named, initials: isAcronym(part), clause: clause})
			clause = !named && conjunctions[word]
		}
		sentence = strings.ContainsAny(part[len(part)-1:], ".?!")
		clause = clause || sentence || strings.ContainsAny(part[len(part)-1:], ",;")
	}
	return all
}

// isAcronym reports whether a word is written as URL, URLs and I'm are.
func isAcronym(word string) bool {
	word, _, _ = strings.Cut(strings.ReplaceAll(word, "’", "'"), "'")
	return !strings.ContainsFunc(strings.TrimRight(word, "s.,;:?!"), unicode.IsLower)
}

// spellOut replaces initials that no title has with the words that they most often stand for in titles, as PO does for "purchase order".
func (x *Index) spellOut(typed []token, known stems) []token {
	var all []token
	for _, t := range typed {
		words := x.initials[t.text]
		if words == nil && t.initials {
			words = x.initials[strings.TrimSuffix(t.text, "s")]
		}
		own := x.terms[known.stem(t.text)]
		if words == nil || t.named || stopWords[t.text] || vocabulary().nouns[t.text] != nil || !t.initials && own != nil || own != nil && own.spread >= 1 {
			all = append(all, t)
			continue
		}
		for _, word := range words {
			all = append(all, token{text: word})
		}
		if len(t.text) > len(words) {
			all[len(all)-1].text += "s"
		}
	}
	return all
}

// learnInitials finds the pair of neighbouring words that the titles most often have for each two initials.
func learnInitials(titles [][]string) map[string][]string {
	const least = 3 // fewer make no set phrase
	counts, most, phrases := map[[2]string]int{}, map[string]int{}, map[string][]string{}
	for _, words := range titles {
		for i := 2; i < len(words); i++ { // the first word is a verb
			if stopWords[words[i-1]] || stopWords[words[i]] {
				continue
			}
			pair, initials := [2]string(words[i-1:]), words[i-1][:1]+words[i][:1]
			if counts[pair]++; counts[pair] >= least && counts[pair] > most[initials] {
				most[initials], phrases[initials] = counts[pair], pair[:]
			}
		}
	}
	return phrases
}
