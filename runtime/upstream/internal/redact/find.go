package redact

import (
	"html"
	"iter"
	"strings"
)

// escapeStarts holds the bytes that start an escape of JSON, a URL, HTML and a form.
const escapeStarts = `\%&+`

// occurrences gives the start and the end of each place where text holds the
// secret: as it is or, with escapable, with any of its characters escaped. It jumps
// from one escape to the next, so text that has few costs little more than a plain search.
func occurrences(text, secret string, escapable bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for at := range indexes(text, secret) {
			if !yield(at, at+len(secret)) {
				return
			}
		}
		hasQuote := strings.Contains(secret, `"`)
		for _, start := range escapeStarts {
			if !escapable || start == '+' && !strings.Contains(secret, " ") {
				continue
			}
			for at := range indexes(text, string(start)) {
				if start == '\\' && at+1 < len(text) && (text[at+1] == 'n' || text[at+1] == '"' && !hasQuote) {
					continue // the usual escapes of JSON, which cannot be the secret's
				}
				if from, to := around(text, secret, at); to > 0 && !yield(from, to) {
					return
				}
			}
		}
	}
}

// indexes gives each offset at which text holds part. It looks for the byte of
// part that is rarest in usual text, which is several times as fast as [strings.Index].
func indexes(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		rare := rarest(part)
		for at := 0; at+len(part) <= len(text); at++ {
			i := strings.IndexByte(text[at+rare:], part[rare])
			if at += i; i < 0 || strings.HasPrefix(text[at:], part) && !yield(at) {
				return
			}
		}
	}
}

func rarest(part string) (at int) {
	const commonFirst = `"e:,tasior/nl _0c1dpmuh2.g-3456789bfywvkTZASECIRDMNPLOxjzq`
	best := 0
	for i := range len(part) {
		rank := strings.IndexByte(commonFirst, part[i])
		if rank < 0 {
			return i
		}
		if rank > best {
			at, best = i, rank
		}
	}
	return at
}

// around returns the occurrence whose first escape is at an offset, or zeros if there is none.
func around(text, secret string, at int) (from, to int) {
	meant, size := unescape(text[at:])
	if size == 0 {
		return 0, 0
	}
	if from, to = aroundAs(text, secret, at, meant); to == 0 && (size > len("%25") && text[at] == '%' || size > len(`\\`) && text[at] == '\\') {
		return aroundAs(text, secret, at, text[at:at+1]) // what looks escaped twice may be the secret's own % or backslash
	}
	return from, to
}

// aroundAs is [around] for one meaning of the escape.
func aroundAs(text, secret string, at int, meant string) (from, to int) {
	for i := range indexes(secret, meant) {
		if strings.HasSuffix(text[:at], secret[:i]) {
			if size := new(speller).spelled(text[at:], secret[i:]); size >= 0 {
				return at - i, at + size
			}
		}
	}
	return 0, 0
}

// selfEscapes are the ways to write each byte that itself starts an escape, the longest first.
var selfEscapes = map[byte][]string{'%': {"%252525", "%2525", "%25", "%"}, '\\': {`\\`, `\`}, '&': {"&"}}

// speller matches a secret against text. A byte of the secret that starts an escape can be read
// in several ways: %2541 is an A escaped twice, or the secret's own %41 escaped once.
type speller struct {
	failed map[[2]int]bool // by the lengths left of the text and the secret, so that none is tried twice
}

// spelled returns how many bytes at the start of text spell want, or -1 if they do not.
func (s *speller) spelled(text, want string) int {
	at := 0
	for want != "" {
		switch meant, size := unescape(text[at:]); {
		case size > 0 && text[at] == want[0] && selfEscapes[want[0]] != nil:
			if rest := s.eitherWay(text[at:], want, meant, size); rest >= 0 {
				return at + rest
			}
			return -1
		case size > 0 && strings.HasPrefix(want, meant):
			at, want = at+size, want[len(meant):]
		case at < len(text) && text[at] == want[0]:
			at, want = at+1, want[1:]
		default:
			return -1
		}
	}
	return at
}

// eitherWay is [speller.spelled] where text starts with an escape, and want with the byte that starts it.
func (s *speller) eitherWay(text, want, meant string, size int) int {
	left := [2]int{len(text), len(want)}
	if s.failed[left] {
		return -1
	}
	if strings.HasPrefix(want, meant) {
		if rest := s.spelled(text[size:], want[len(meant):]); rest >= 0 {
			return size + rest
		}
	}
	for _, written := range selfEscapes[want[0]] {
		if strings.HasPrefix(text, written) {
			if rest := s.spelled(text[len(written):], want[1:]); rest >= 0 {
				return len(written) + rest
			}
		}
	}
	if s.failed == nil {
		s.failed = map[[2]int]bool{}
	}
	s.failed[left] = true
	return -1
}

// unescape returns what the escape at the start of text stands for, and its size, which is 0 if
// there is none. An escape may be escaped again, as in a URL within a URL or JSON within a string.
func unescape(text string) (meant string, size int) {
	const longest = 10
	if text == "" {
		return "", 0
	}
	switch head := text[:min(len(text), longest)]; text[0] {
	case '+':
		return " ", 1
	case '%':
		at := 1
		for at < 5 && strings.HasPrefix(head[at:], "25") && hex(head[at+2:], 2) >= 0 {
			at += 2
		}
		if b := hex(head[at:], 2); b >= 0 {
			return string([]byte{byte(b)}), at + 2
		}
	case '&':
		if end := strings.IndexByte(head, ';') + 1; end > 0 {
			return html.UnescapeString(head[:end]), end
		}
	case '\\':
		rest := strings.TrimLeft(head, `\`)
		slashes := len(head) - len(rest)
		if digits, ok := strings.CutPrefix(rest, "u"); ok {
			if r := hex(digits, 4); r >= 0 {
				return string(rune(r)), slashes + 5
			}
		}
		if strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, `"`) && slashes%2 == 1 {
			return rest[:1], slashes + 1
		}
		if slashes > 1 {
			return `\`, 2
		}
	}
	return "", 0
}

// hex returns the value of the first n digits of text, or -1.
func hex(text string, n int) int {
	if len(text) < n {
		return -1
	}
	value := 0
	for _, c := range []byte(text[:n]) {
		digit := strings.IndexByte("0123456789abcdefABCDEF", c)
		if digit < 0 {
			return -1
		}
		if digit >= 16 {
			digit -= len("abcdef")
		}
		value = value<<4 | digit
	}
	return value
}
