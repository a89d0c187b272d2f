// Package markdown escapes users' text, so that it stays text in CommonMark and
// in GitHub's dialect.
package markdown

import (
	"regexp"
	"strings"
	"unicode"
)

// blockStart matches what would open a list or underline a heading.
var blockStart = regexp.MustCompile(`^(?:[-+=]|\d+[.)](?: |$))`)

// Text returns s on one line, safe in a paragraph, a heading, a list or a table.
func Text(s string) string {
	runes := []rune(strings.Join(strings.Fields(oneLine(s)), " "))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var b strings.Builder
	for i, r := range runes {
		if strings.ContainsRune("\\`*[]<>|&#~$", r) || r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	s = b.String()
	if start := strings.TrimSpace(blockStart.FindString(s)); start != "" {
		s = s[:len(start)-1] + `\` + s[len(start)-1:]
	}
	return s
}

// Code returns s as a code span on one line. In a table, use [Cell].
func Code(s string) string {
	s = oneLine(s)
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if s == "" || len(fence) > 1 || strings.TrimSpace(s) != "" && strings.TrimSpace(s) != s {
		s = " " + s + " "
	}
	return fence + s + fence
}

// Cell returns s as a code span in a table.
func Cell(s string) string { return strings.ReplaceAll(Code(s), "|", `\|`) }

func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}
