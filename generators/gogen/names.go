package gogen

import (
	"fmt"
	"go/token"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/waymark/waymark/schema/naming"
)

// scope hands out identifiers that are unique within it.
type scope map[string]int

func newScope(reserved ...string) scope {
	s := scope{}
	for _, name := range reserved {
		s[name] = 1
	}
	return s
}

// claim returns name or, if that is taken, name with the first free number after it.
func (s scope) claim(name string) string {
	free := name
	for s[free] > 0 {
		s[name]++
		free = fmt.Sprintf("%s%d", name, s[name])
	}
	s[free] = 1
	return free
}

var initialisms = newScope(strings.Fields(`ACL API ASCII CPU CSS DNS EOF GUID HTML HTTP HTTPS ID IP JSON LHS QPS RAM RHS
	RPC SLA SMTP SQL SSH TCP TLS TTL UDP UI UID URI URL UTF8 UUID VM XML XMPP XSRF XSS`)...)

// camel joins the words of a name, each with a capital.
func camel(name string) string {
	var b strings.Builder
	for _, word := range naming.Words(name) {
		upper := strings.ToUpper(word)
		switch {
		case initialisms[upper] > 0:
			b.WriteString(upper)
		case upper == "IDS" || upper == "URLS":
			b.WriteString(upper[:len(upper)-1] + "s")
		default:
			if word == upper {
				word = strings.ToLower(word)
			}
			runes := []rune(word)
			runes[0] = unicode.ToUpper(runes[0])
			b.WriteString(string(runes))
		}
	}
	return b.String()
}

var symbolNames = map[rune]string{
	'+': "Plus", '-': "Minus", '#': "Hash", '*': "Star", '/': "Slash", '<': "Less", '>': "Greater",
	'=': "Equal", '!': "Not", '@': "At", '$': "Dollar", '%': "Percent", '&': "And", '|': "Or",
	'~': "Tilde", '^': "Caret", '?': "Question", '.': "Dot", ',': "Comma", ':': "Colon",
}

// spelled is [camel] with the symbols that tell values apart written as words:
// "-tag" is MinusTag and "c++" CPlusPlus, but "read-only" is ReadOnly.
func spelled(value string) string {
	var b strings.Builder
	for i, r := range value {
		joins := strings.ContainsRune("-/.:,", r) && i > 0 && i < len(value)-1
		if name := symbolNames[r]; name != "" && !joins {
			b.WriteString(" " + name + " ")
		} else {
			b.WriteRune(r)
		}
	}
	switch name := camel(b.String()); {
	case name != "":
		return name
	case value == "":
		return "Empty"
	}
	return "Value"
}

// exported returns an exported identifier for any name.
func exported(name string) string {
	id := spelled(name)
	if !token.IsExported(id) {
		return "X" + id
	}
	return id
}

// PackageName returns a Go package name for a folder or a surface's name.
func PackageName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, filepath.Base(name))
	switch {
	case name == "" || unicode.IsDigit(rune(name[0])):
		return "api" + name
	case token.IsKeyword(name) || name == "main" || name == "init":
		return name + "api"
	}
	return name
}
