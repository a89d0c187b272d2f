package entities

import (
	"fmt"
	"strconv"
	"strings"
)

// path leads to a value. Its first step names the root, which is args or result.
type path []step

// step goes to a member of an object, or to the items of a list.
type step struct {
	text   string // as the path writes it
	name   string // of a member
	isList bool
	row    int // the one item that a list's step goes to, or everyRow
}

const everyRow = -1

// eachRow is the step [*].
var eachRow = step{text: "[*]", isList: true, row: everyRow}

// UnmarshalText reads a path such as result.items[*]["a name"].id.
func (p *path) UnmarshalText(text []byte) error {
	for rest := string(text); rest != ""; {
		s, ok := firstStep(rest)
		if !ok {
			return fmt.Errorf("%q is not a path", text)
		}
		*p, rest = append(*p, s), rest[len(s.text):]
	}
	return nil
}

func firstStep(text string) (_ step, ok bool) {
	inner, isBracket := strings.CutPrefix(text, "[")
	if !isBracket {
		if end := strings.IndexAny(text[1:], ".["); end >= 0 {
			text = text[:1+end]
		}
		return step{text: text, name: strings.TrimPrefix(text, ".")}, true
	}
	if quoted, err := strconv.QuotedPrefix(inner); err == nil {
		name, err := strconv.Unquote(quoted)
		return step{text: "[" + quoted + "]", name: name}, err == nil && strings.HasPrefix(inner[len(quoted):], "]")
	}
	inner, _, ok = strings.Cut(inner, "]")
	if inner == "*" {
		return eachRow, ok
	}
	row, err := strconv.Atoi(inner)
	return step{text: "[" + inner + "]", isList: true, row: row}, ok && err == nil && row >= 0
}

// shared counts the first steps that two paths have in common.
func (p path) shared(other path) (n int) {
	for n < len(p) && n < len(other) && p[n] == other[n] {
		n++
	}
	return n
}
