package search

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// terms splits text into what is indexed: the stems of its words, and for the
// scripts that are written without spaces, each character and each pair of them.
func terms(text string) []string {
	var all []string
	var word []rune
	var before rune
	flush := func() {
		if w := cases.Fold().String(string(word)); w != "" && !stopWords[w] {
			all = append(all, stem(w))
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

var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq("a an and are as at be by can do does for from how i in is it its of on or s that the this to with") {
		set[word] = true
	}
	return set
}()

// stem strips the commonest English endings, so that "closing", "closed" and "closes" meet "close".
func stem(word string) string {
	const shortest = 3
	for _, rule := range [][2]string{{"ies", "y"}, {"ied", "y"}, {"ss", "ss"}, {"us", "us"}, {"ing", ""}, {"ed", ""}, {"s", ""}} {
		if base, ok := strings.CutSuffix(word, rule[0]); ok && len(base)+len(rule[1]) >= shortest {
			word = base + rule[1]
			break
		}
	}
	if n := len(word); n > shortest && (word[n-1] == 'e' || word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z') {
		word = word[:n-1]
	}
	return word
}
