package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word most likely misspells, or "" when none is near.
func Nearest(word string, candidates []string) string {
	folded := strings.ToLower(word)
	best, limit := "", max(2, utf8.RuneCountInString(word)/3)+1
	for _, c := range candidates {
		d := levenshtein.ComputeDistance(folded, strings.ToLower(c))
		if c != word && d < limit && d < utf8.RuneCountInString(c) {
			best, limit = c, d
		}
	}
	return best
}

// Suggest returns `; did you mean "x"?`, ready to end a message, or "" if meant is "".
func Suggest(meant string) string {
	if meant == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", meant)
}

// DidYouMean suggests the candidate nearest to word.
func DidYouMean(word string, candidates []string) string { return Suggest(Nearest(word, candidates)) }
