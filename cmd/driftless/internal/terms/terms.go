// Package terms turns text into the terms of a full-text index. A term holds
// only letters, digits and marks, so nothing that a user types is FTS5 syntax.
package terms

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/runtime/fold"
)

// Index returns the terms to store for texts, separated by spaces.
// Chinese and Japanese give each character and each pair of neighbours.
func Index(texts ...string) string {
	return strings.Join(split(strings.Join(texts, " "), true), " ")
}

// Search returns the distinct terms to look for, in order.
func Search(text string) []string {
	var distinct []string
	for _, term := range split(text, false) {
		if !slices.Contains(distinct, term) {
			distinct = append(distinct, term)
		}
	}
	return distinct
}

// Label returns a term that stands for values, and that no text can give.
func Label(values ...any) string {
	// The last digit keeps the stemmer from taking a hexadecimal ending for English.
	return fmt.Sprintf("§%x0", fmt.Sprintln(values...))
}

// All returns the FTS5 expression for rows that have every one of terms.
func All(terms ...string) string { return `"` + strings.Join(terms, `" AND "`) + `"` }

func split(text string, everyCharacter bool) []string {
	var terms []string
	runes := []rune(fold.Text(text))
	for len(runes) > 0 {
		kind, n := kindOf(runes[0]), 1
		for n < len(runes) && kindOf(runes[n]) == kind {
			n++
		}
		switch kind {
		case spaced:
			terms = append(terms, string(runes[:n]))
		case unspaced:
			for i := range n {
				if everyCharacter || n == 1 {
					terms = append(terms, string(runes[i]))
				}
				if i+1 < n {
					terms = append(terms, string(runes[i:i+2]))
				}
			}
		case separator:
		}
		runes = runes[n:]
	}
	return terms
}

type kind int

const (
	separator kind = iota
	spaced         // part of a word that separators end
	unspaced       // of a script that runs its words together
)

func kindOf(r rune) kind {
	switch {
	case !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r):
		return separator
	case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return unspaced
	}
	return spaced
}
