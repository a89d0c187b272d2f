package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// DidYouMean returns `; did you mean "x"?` for the candidate nearest to word,
// ready to end a message, or "" when none is near.
func DidYouMean(word string, candidates []string) string {
	folded := strings.ToLower(word)
	best, limit := "", max(2, utf8.RuneCountInString(word)/3)+1
	for _, c := range candidates {
		d := levenshtein.ComputeDistance(folded, strings.ToLower(c))
		if c != word && d < limit && d < utf8.RuneCountInString(c) {
			best, limit = c, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
