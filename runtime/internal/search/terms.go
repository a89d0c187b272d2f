package search

import (
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// tokenize splits text into folded words, with abbreviations spelt out, and for the
// scripts that are written without spaces, each character and each pair of them.
func tokenize(text string) []string {
	var all []string
	var word []rune
	var before rune
	fold := cases.Fold()
	flush := func() {
		if len(word) == 0 {
			return
		}
		w := string(word)
		if len(w) == len(word) { // ASCII, which is folded far more quickly so
			w = strings.ToLower(w)
		} else {
			w = fold.String(w)
		}
		short, plural := strings.CutSuffix(w, "s")
		if long, ok := abbreviations[short]; !ok {
			all = append(all, w)
		} else if all = append(all, strings.Fields(long)...); plural && !strings.HasSuffix(long, "s") {
			all[len(all)-1] += "s"
		}
		word = word[:0]
	}
	for _, r := range norm.NFKC.String(text) {
		switch {
		case unspaced(r):
			flush()
			if all = append(all, string(r)); unspaced(before) {
				all = append(all, string([]rune{before, r}))
			}
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			if unicode.IsUpper(r) && unicode.IsLower(before) {
				flush()
			}
			word = append(word, r)
		default:
			flush()
		}
		before = r
	}
	flush()
	return all
}

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// stems remembers the stem of each word, since an API repeats few words often.
type stems map[string]string

func (s stems) stem(word string) string {
	stem, ok := s[word]
	if !ok {
		stem = word
		if !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
			stem = english.Stem(word, true)
		}
		s[word] = stem
	}
	return stem
}

// of returns the terms of some words: the stems of those that say something.
func (s stems) of(words []string) []string {
	terms := make([]string, 0, len(words))
	for _, word := range words {
		if !stopWords[word] {
			terms = append(terms, s.stem(word))
		}
	}
	return terms
}

func (s stems) terms(text string) []string { return s.of(tokenize(text)) }
