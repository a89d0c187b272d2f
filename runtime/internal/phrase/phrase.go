// Package phrase words the runtime's own messages, in English and Chinese.
package phrase

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Phrase is one message as two fmt formats that take the same arguments.
type Phrase struct{ En, Zh string }

// In formats the phrase in Chinese for any "zh" language tag, else in English.
func (p Phrase) In(lang string, args ...any) string {
	format := p.En
	if IsChinese(lang) {
		format = p.Zh
	}
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}

// IsChinese reports whether a language tag names a form of Chinese.
func IsChinese(lang string) bool { return lang == "zh" || strings.HasPrefix(lang, "zh-") }

// Comma returns what stands between the items of a list.
func Comma(lang string) string { return Phrase{", ", "、"}.In(lang) }

// List joins items as the language does.
func List(lang string, items []string) string { return strings.Join(items, Comma(lang)) }

// maxEcho is how many runes of a caller's text a message repeats.
const maxEcho = 64

// Clip shortens a caller's text so that a message can repeat it.
func Clip(s string) string {
	n := 0
	for i := range s {
		if n++; n > maxEcho {
			return s[:i] + "…"
		}
	}
	return s
}

var didYouMean = Phrase{"; did you mean %q?", "；是不是想写 %q？"}

// DidYouMean returns a clause that names the candidate nearest to word, ready
// to end a message, or "" when none is near.
func DidYouMean(lang, word string, candidates []string) string {
	if best := Nearest(word, candidates); best != "" {
		return Meant(lang, best)
	}
	return ""
}

// Meant returns the clause that asks whether a word was meant.
func Meant(lang, word string) string { return didYouMean.In(lang, word) }

// Nearest returns the candidate that is spelt most like word, or "" when none is near.
func Nearest(word string, candidates []string) string {
	word = strings.ToLower(Clip(word))
	best, limit := "", max(2, utf8.RuneCountInString(word)/3)+1
	for _, c := range candidates {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(c)); d < limit && d < utf8.RuneCountInString(c) {
			best, limit = c, d
		}
	}
	return best
}
