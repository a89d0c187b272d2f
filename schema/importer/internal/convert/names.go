package convert

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/schema/naming"
)

var (
	notInArg = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)
	signs    = strings.NewReplacer("<=", "_lte", ">=", "_gte", "!=", "_ne", "<", "_lt", ">", "_gt", "!", "_not")
)

// argumentName returns a name that every client takes.
func argumentName(name string) string {
	if !notInArg.MatchString(name) && name != "" {
		return name
	}
	return cmp.Or(strings.Trim(notInArg.ReplaceAllString(signs.Replace(name), "_"), "_"), "arg")
}

// typeName returns the name of the definition that a reference leads to.
func typeName(ref string) string {
	last := ref[strings.LastIndexAny(strings.TrimRight(ref, "#/"), "/#")+1:]
	for _, extension := range []string{".json", ".yaml", ".yml"} {
		last = strings.TrimSuffix(last, extension)
	}
	if plain, err := url.PathUnescape(last); err == nil {
		last = plain
	}
	var name strings.Builder
	for _, w := range naming.LowerWords(last) {
		name.WriteString(capitalized(w))
	}
	if first, _ := utf8.DecodeRuneInString(name.String()); !unicode.IsLetter(first) {
		return "Type" + name.String()
	}
	return name.String()
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// spelledOut turns an operationId into a summary, for an operation that has no other.
func spelledOut(operationID string) string {
	if parts := naming.LowerWords(operationID); parts != nil {
		return capitalized(strings.Join(parts, " "))
	}
	return ""
}

// brief returns the first paragraph of a description on one line, cut to about limit runes.
func brief(text string, limit int) string {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n\n")
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r)
	}), " ")
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	text = string(runes[:limit])
	if end := strings.LastIndex(text, ". "); end > 0 {
		return text[:end+1]
	}
	return text + "…"
}
