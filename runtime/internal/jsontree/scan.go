package jsontree

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
	"unsafe"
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

// container tests first for what compact text of plain strings and integers would have, since a call costs as much as a short value.
func (s *scanner) container(i, level int) int {
	if level >= s.depth {
		s.err = ErrTooDeep
		return -1
	}
	text, start, slot := s.text, i+s.shift, len(s.spans)
	data, indexed := bytesOf(text), len(text) >= minIndexedText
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
			if end := plainWords(data, i+1); end < len(text) && text[end] == '"' {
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
		if i < len(text) && text[i]-'1' < 9 {
			end, _ := digits(text, i)
			if end < len(text) && (text[end] == ',' || text[end] == closing) {
				i = end
			} else {
				i = s.value(i, level+1)
			}
		} else if i >= len(text) || text[i] != '"' {
			i = s.value(i, level+1)
		} else if end := plainWords(data, i+1); end < len(text) && text[end] == '"' {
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

// bytesOf returns text as bytes, to be read only.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// plainWords is [plainRun] eight bytes at a time, so it may stop early in the last seven. It is small enough to be inlined.
func plainWords(data []byte, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i < len(data)-7; i += 8 {
		// With one bit flipped, a quote and the control characters are the bytes below 0x21.
		w := binary.LittleEndian.Uint64(data[i : i+8 : i+8])
		if w = (w | ((w ^ ones*2) - ones*0x21) | ((w ^ ones*'\\') - ones)) & highs; w != 0 {
			return i + bits.TrailingZeros64(w)>>3
		}
	}
	return i
}

// plainRun returns the offset of the first byte from i on that does not stand for itself in a string.
func plainRun(text string, i int) int {
	i = plainWords(bytesOf(text), i)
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
