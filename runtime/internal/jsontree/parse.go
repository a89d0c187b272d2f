package jsontree

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrTooDeep reports nesting past the limit given to [Parse] or [Scan].
var ErrTooDeep = errors.New("JSON is nested too deeply")

// SyntaxError reports text that is not JSON.
type SyntaxError struct{ Offset int }

func (e *SyntaxError) Error() string { return fmt.Sprintf("not valid JSON at byte %d", e.Offset) }

// Parse reads, as an eager tree, one JSON value whose lists and objects nest at most depth deep.
// It skips a leading byte order mark. The tree's strings share memory with text.
func Parse(text string, depth int) (Node, error) {
	p := parser{text: text}
	if strings.HasPrefix(text, "\ufeff") {
		p.at = len("\ufeff")
	}
	n, err := p.value(depth)
	if err != nil {
		return Node{}, err
	}
	if p.peek(); p.at < len(text) {
		return Node{}, p.unexpected()
	}
	return n, nil
}

type parser struct {
	text  string
	at    int
	stack []Node // the items of every list and object still open
}

func (p *parser) unexpected() error { return &SyntaxError{Offset: p.at} }

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (p *parser) value(depth int) (Node, error) {
	switch p.peek() {
	case '{':
		return p.container(Object, '}', depth)
	case '[':
		return p.container(List, ']', depth)
	case '"':
		s, err := p.string()
		return Node{Kind: String, Text: s}, err
	case 't':
		return p.word(Bool, "true")
	case 'f':
		return p.word(Bool, "false")
	case 'n':
		return p.word(Null, "null")
	}
	start, ok := p.at, false
	if p.at, ok = number(p.text, start); !ok {
		return Node{}, p.unexpected()
	}
	return Node{Kind: Number, Text: p.text[start:p.at]}, nil
}

func (p *parser) word(kind Kind, word string) (Node, error) {
	if !strings.HasPrefix(p.text[p.at:], word) {
		return Node{}, p.unexpected()
	}
	p.at += len(word)
	return Node{Kind: kind, Text: word}, nil
}

func (p *parser) container(kind Kind, end byte, depth int) (Node, error) {
	if depth <= 0 {
		return Node{}, ErrTooDeep
	}
	p.at++
	base := len(p.stack)
	for p.peek() != end {
		if len(p.stack) > base {
			if p.peek() != ',' {
				return Node{}, p.unexpected()
			}
			p.at++
		}
		item, err := p.item(kind, depth-1)
		if err != nil {
			return Node{}, err
		}
		p.stack = append(p.stack, item)
	}
	p.at++
	n := Node{Kind: kind}
	if base == 0 {
		n.Items, p.stack = p.stack, nil
	} else {
		n.Items, p.stack = slices.Clone(p.stack[base:]), p.stack[:base]
	}
	return n, nil
}

func (p *parser) item(in Kind, depth int) (Node, error) {
	if in == List {
		return p.value(depth)
	}
	if p.peek() != '"' {
		return Node{}, p.unexpected()
	}
	key, err := p.string()
	if err != nil {
		return Node{}, err
	}
	if p.peek() != ':' {
		return Node{}, p.unexpected()
	}
	p.at++
	n, err := p.value(depth)
	n.Key = key
	return n, err
}

func (p *parser) string() (string, error) {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text); {
		switch c := p.text[p.at]; {
		case plain[c]:
			p.at++
		case c == '"':
			p.at++
			if !escaped {
				return p.text[start+1 : p.at-1], nil
			}
			var s string
			if json.Unmarshal([]byte(p.text[start:p.at]), &s) != nil {
				return "", &SyntaxError{Offset: start}
			}
			return s, nil
		case c == '\\':
			p.at, escaped = min(p.at+2, len(p.text)), true
		default:
			_, size := utf8.DecodeRuneInString(p.text[p.at:])
			if size == 1 { // a control character, or not UTF-8
				return "", p.unexpected()
			}
			p.at += size
		}
	}
	return "", p.unexpected()
}
