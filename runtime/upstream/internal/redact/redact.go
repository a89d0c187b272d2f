// Package redact hides credentials in text that may echo them, however it escapes them.
//
// A long credential is hidden wherever it stands. A short one, such as "test"
// or "1", also occurs in honest data, so it is hidden only where it stands as a
// word of its own and, if it is very short, after a label such as "token=".
package redact

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Mark stands where a credential was.
const Mark = "[token]"

// Secrets is a set of credentials. The zero value is empty.
type Secrets struct {
	secrets []secret
	labels  []string
}

type secret struct {
	text   string
	reach  reach
	base64 bool // text is a credential in base64, whose last characters depend on what follows it
}

// reach says where an occurrence of a secret is taken for the secret.
type reach int

const (
	afterLabel reach = iota
	asWord
	anywhere
)

func reachOf(text string) reach {
	const letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	plain := strings.Trim(strings.ToLower(text), letters) == "" || strings.Trim(text, digits) == ""
	switch {
	case len(text) >= 12, len(text) >= 8 && !plain:
		return anywhere
	case len(text) >= 6, len(text) >= 4 && !plain:
		return asWord
	}
	return afterLabel
}

// Add adds a credential.
func (s *Secrets) Add(text string) {
	if text == "" || slices.ContainsFunc(s.secrets, func(known secret) bool { return known.text == text }) {
		return
	}
	s.secrets = append(s.secrets, secret{text: text, reach: reachOf(text)})
	if spaced := strings.ReplaceAll(text, "+", " "); spaced != text && reachOf(text) == anywhere { // as a server reads it from a form
		s.secrets = append(s.secrets, secret{text: spaced, reach: anywhere})
	}
	s.addBase64(text)
	if _, rest, ok := strings.Cut(text, " "); ok && !strings.Contains(rest, " ") { // as in "Bearer abc"
		s.Add(rest)
	}
}

// addBase64 adds what a credential becomes within a value in base64, in either alphabet. Base64
// writes three bytes at a time, so that depends on which of its first three bytes starts a group.
func (s *Secrets) addBase64(text string) {
	const group, shortest = 3, 9
	for skip := 0; skip < group && len(text)-skip >= shortest; skip++ {
		whole := []byte(text[skip : len(text)-(len(text)-skip)%group])
		for _, encoded := range slices.Compact([]string{base64.StdEncoding.EncodeToString(whole), base64.URLEncoding.EncodeToString(whole)}) {
			s.secrets = append(s.secrets, secret{encoded, anywhere, true})
		}
	}
}

// AddLabel adds the name of a header or a parameter that holds a credential.
func (s *Secrets) AddLabel(name string) {
	if name != "" {
		s.labels = append(s.labels, strings.ToLower(name))
	}
}

// Data hides the credentials in a reply's body or header. JSON stays valid JSON.
func (s *Secrets) Data(text string) string { return s.hide(text, false) }

// Message hides them in the words of an error, where even the shortest needs no label.
func (s *Secrets) Message(text string) string { return s.hide(text, true) }

// span is the place of one occurrence.
type span struct {
	from, to int
	reach    reach
}

func (s *Secrets) hide(text string, message bool) string {
	var spans []span
	for _, secret := range s.secrets {
		for from, to := range occurrences(text, secret.text, !secret.base64 || strings.ContainsAny(secret.text, "+/")) {
			if secret.base64 {
				to = endOfBase64(text, to)
			}
			if at := (span{from, to, secret.reach}); s.counts(text, at, message) {
				spans = append(spans, at)
			}
		}
	}
	if spans == nil {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	return replace(text, spans, !message && strings.IndexAny(strings.TrimSpace(text), "{[\"\x1e") == 0)
}

func endOfBase64(text string, at int) int {
	const group = 4
	for end := min(at+group, len(text)); at < end && (inWord(text[at]) || strings.IndexByte("+/=", text[at]) >= 0); {
		at++
	}
	return at
}

func inWord(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '-' }

var (
	usualLabels = []string{"token", "apikey", "api_key", "api-key", "secret", "password", "authorization", "bearer", "basic", "credential", "credentials"}
	endOfEscape = regexp.MustCompile(`(%[[:xdigit:]]{2}|\\u[[:xdigit:]]{4}|\\[nrt])$`)
)

func endsInEscape(text string) bool {
	tail := text[max(0, len(text)-len(`\u0000`)):]
	return strings.ContainsAny(tail, `\%`) && endOfEscape.MatchString(tail)
}

// counts reports whether an occurrence is the credential, and not data that looks like it.
func (s *Secrets) counts(text string, at span, message bool) bool {
	const longestLabel = 48
	before, after := text[max(0, at.from-longestLabel):at.from], text[at.to:]
	switch {
	case at.reach == anywhere:
		return true
	case after != "" && inWord(after[0]), before != "" && inWord(before[len(before)-1]) && !endsInEscape(before):
		return false
	case message:
		return true
	case strings.HasPrefix(after, `":`): // the name of a member
		return false
	case at.reach == asWord:
		return true
	}
	label := strings.TrimRight(strings.TrimSuffix(strings.ToLower(before), "%3d"), `"\:= [`)
	ends := func(name string) bool { return strings.HasSuffix(label, name) }
	return len(label) < len(before) && (slices.ContainsFunc(usualLabels, ends) || slices.ContainsFunc(s.labels, ends))
}

// replace puts the mark in place of each span. The spans are in order, and may overlap.
func replace(text string, spans []span, isJSON bool) string {
	var out strings.Builder
	out.Grow(len(text))
	var copied, read int
	var quoted bool
	for _, at := range spans {
		if at.from < copied {
			if at.to > copied && (!isJSON || withinToken(text[copied:at.to], quoted)) {
				copied = at.to
			}
			continue
		}
		for isJSON && read < at.from {
			size := 1
			if text[read] == '"' {
				quoted = !quoted
			} else if text[read] == '\\' && quoted {
				if size = 2; strings.HasPrefix(text[read:], `\u`) {
					size = 6
				}
			}
			if read+size > at.from { // the span starts inside this escape, which must go with it
				at.from = max(read, copied)
			}
			read += size
		}
		if isJSON && !withinToken(text[at.from:at.to], quoted) {
			continue
		}
		mark := Mark
		if found := text[at.from:at.to]; isJSON && !quoted && isLiteral(found) {
			if at.reach != anywhere || at.to == len(text) || strings.IndexByte(":[, \n\t", text[at.from-1]) < 0 || strings.IndexByte("]}, \r\n", text[at.to]) < 0 {
				continue
			}
			mark = `"` + Mark + `"`
		}
		out.WriteString(text[copied:at.from])
		out.WriteString(mark)
		copied = at.to
	}
	out.WriteString(text[copied:])
	return out.String()
}

// withinToken reports whether a part of JSON can be replaced whole: it
// neither ends nor starts a string, and does not stop inside an escape.
func withinToken(part string, quoted bool) bool {
	if !quoted {
		return strings.Trim(part, `{}[],: `) != "" && !strings.Contains(part, `"`)
	}
	_, err := jsontree.Scan(`"`+part+`"`, 1)
	return err == nil
}

// isLiteral reports whether text could be a word of JSON, or a part of a number.
func isLiteral(text string) bool {
	return text == "true" || text == "false" || text == "null" || strings.Trim(text, "0123456789.eE+-") == ""
}
