package jsontree

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// Scan checks one JSON value as [Parse] does, with the same errors, and returns
// it as a lazy node. It shares memory with text if that is in the compact form,
// which is the one that [Node.Append] gives an eager tree, and otherwise makes one copy that is.
func Scan(text string, depth int) (Node, error) {
	s := scanner{text: text, depth: depth}
	if len(text) >= minIndexedText {
		const usual = 128 // bytes of text for each span
		s.spans = make([]span, 0, min(len(text)/usual, 4096))
	}
	start := skipSpace(text, len(text)-len(strings.TrimPrefix(text, "\ufeff")))
	s.copied, s.shift = start, -start
	end := s.value(start, 0)
	if end < 0 {
		return Node{}, s.err
	}
	if rest := skipSpace(text, end); rest < len(text) {
		return Node{}, &SyntaxError{Offset: rest}
	}
	compact := text[s.copied:end]
	if s.out.Cap() > 0 {
		s.out.WriteString(compact)
		compact = s.out.String()
	}
	w := walker{text: compact}
	if len(s.spans) > 0 {
		w.index = &index{s.spans}
	}
	var n Node
	w.read(&n, 0, len(compact))
	return n, nil
}

// scanner checks text. Each of its methods takes the offset at which something
// starts and returns the offset after it, or -1 with err set.
type scanner struct {
	text  string
	depth int
	err   error
	spans []span

	// Once text strays from the compact form, out holds that form of text[:copied].
	out    strings.Builder
	copied int
	shift  int // what to add to an offset in text to get the one in the compact form
}

func (s *scanner) fail(at int) int {
	s.err = &SyntaxError{Offset: at}
	return -1
}

// drop leaves text[from:to] out of the compact form. The caller may then write something else in its place.
func (s *scanner) drop(from, to int) {
	if s.out.Cap() == 0 {
		lengthened := strings.Count(s.text, `\r`) + strings.Count(s.text, `\b`) + strings.Count(s.text, `\f`)
		s.out.Grow(len(s.text) + lengthened*lengthening)
	}
	s.out.WriteString(s.text[s.copied:from])
	s.copied, s.shift = to, s.out.Len()-to
}

func skipSpace(text string, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\n' || text[i] == '\t' || text[i] == '\r') {
		i++
	}
	return i
}

func (s *scanner) space(i int) int {
	end := skipSpace(s.text, i)
	if end > i {
		s.drop(i, end)
	}
	return end
}

// next returns the first byte from i on that is not white space, or 0 at the end, and its offset.
func (s *scanner) next(i int) (byte, int) {
	if i = s.space(i); i < len(s.text) {
		return s.text[i], i
	}
	return 0, i
}

func (s *scanner) value(i, level int) int {
	var c byte
	if i < len(s.text) && s.text[i] > ' ' {
		c = s.text[i]
	} else {
		c, i = s.next(i)
	}
	word := "null"
	switch c {
	case '"':
		return s.string(i, i+1)
	case '{', '[':
		return s.container(i, level)
	case 't':
		word = "true"
	case 'f':
		word = "false"
	case 'n':
	default:
		end, ok := number(s.text, i)
		if !ok {
			return s.fail(end)
		}
		return end
	}
	if !strings.HasPrefix(s.text[i:], word) {
		return s.fail(i)
	}
	return i + len(word)
}

// container tests first for what compact text with plain strings would have, since a call costs as much as a short value.
func (s *scanner) container(i, level int) int {
	if level >= s.depth {
		s.err = ErrTooDeep
		return -1
	}
	text, start, slot := s.text, i+s.shift, len(s.spans)
	indexed := len(text) >= minIndexedText
	if indexed {
		s.spans = append(s.spans, span{start: uint32(start)})
	}
	closing := text[i] + 2 // in ASCII, each closing bracket is two after its opening one
	c, i := s.next(i + 1)
	var items uint32
	for more := c != closing; more; {
		if items++; closing == '}' {
			if i >= len(text) || text[i] != '"' {
				if c, i = s.next(i); c != '"' {
					return s.fail(i)
				}
			}
			if end := plainRun(text, i+1); end < len(text) && text[end] == '"' {
				i = end + 1
			} else if i = s.string(i, end); i < 0 {
				return -1
			}
			if i >= len(text) || text[i] != ':' {
				if c, i = s.next(i); c != ':' {
					return s.fail(i)
				}
			}
			i++
		}
		if i >= len(text) || text[i] != '"' {
			i = s.value(i, level+1)
		} else if end := plainRun(text, i+1); end < len(text) && text[end] == '"' {
			i = end + 1
		} else {
			i = s.string(i, end)
		}
		if i < 0 {
			return -1
		}
		if i >= len(text) || text[i] != ',' {
			if c, i = s.next(i); c == closing {
				break
			} else if c != ',' {
				return s.fail(i)
			}
		}
		i++
	}
	if end := i + 1 + s.shift; indexed && end-start >= minIndexed*(level+1) {
		s.spans[slot].end, s.spans[slot].items = uint32(end), items
	} else {
		s.spans = s.spans[:slot]
	}
	return i + 1
}

// plainRun returns the offset of the first byte from i on that does not stand
// for itself in a string. It tests eight bytes at a time.
func plainRun(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		b := text[i : i+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		if found := (w | (w - ones*' ') | ((w ^ ones*'"') - ones) | ((w ^ ones*'\\') - ones)) & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && plain[text[i]] {
		i++
	}
	return i
}

// string reads on from i in the string that opens at start.
func (s *scanner) string(start, i int) int {
	text, badEscape := s.text, false
	for {
		switch i = plainRun(text, i); {
		case i == len(text):
			return s.fail(i)
		case text[i] == '"' && badEscape:
			return s.fail(start)
		case text[i] == '"':
			return i + 1
		case text[i] == '\\' && i+1 < len(text) && (text[i+1] == 'n' || text[i+1] == '"'): // the usual escapes
			i += 2
		case text[i] == '\\':
			r, size := unescape(text[i:])
			if size == 0 {
				badEscape, size = true, min(2, len(text)-i)
			} else {
				s.respell(i, i+size, r)
			}
			i += size
		default:
			_, size := utf8.DecodeRuneInString(text[i:])
			if size == 1 { // a control character, or not UTF-8
				return s.fail(i)
			}
			i += size
		}
	}
}

// respell writes the rune that text[from:to] escapes as [AppendString] would.
func (s *scanner) respell(from, to int, r rune) {
	var room [len(`\u0000`)]byte
	if spelt := appendRune(room[:0], r); string(spelt) != s.text[from:to] {
		s.drop(from, to)
		s.out.Write(spelt)
		s.shift = s.out.Len() - to
	}
}
