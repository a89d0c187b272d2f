// Package naming splits names such as list_pets, listPets and ListPets into
// their words. Users' Go names and imported ids are built from these words, so
// a change here renames things in their code.
//
// It is the toolchain's own, and no part of the API offered to users.
package naming

import (
	"regexp"
	"strings"
	"unicode"
)

// Words splits a name at whatever is neither a letter nor a digit, and where
// lower case turns to upper case. The words keep their case.
func Words(name string) []string {
	var words []string
	for part := range strings.FieldsFuncSeq(name, isSeparator) {
		start, lower := 0, false
		for i, r := range part {
			if lower && unicode.IsUpper(r) {
				words, start = append(words, part[start:i]), i
			}
			lower = unicode.IsLower(r)
		}
		words = append(words, part[start:])
	}
	return words
}

// wordStart matches a capital that follows a small letter or a digit, or that ends an acronym.
var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)

// LowerWords returns the words of a name from someone else's API, in lower case.
// It also finds the word that follows a digit or an acronym, as in v2Pets and HTTPServer.
func LowerWords(name string) []string {
	if strings.ContainsFunc(name, unicode.IsUpper) {
		name = wordStart.ReplaceAllString(name, "$1$3 $2$4")
	}
	return Words(strings.ToLower(name))
}

// Plain returns a name in lower case and without separators, so that per_page,
// perPage and PerPage are one name.
func Plain(name string) string {
	return strings.Map(func(r rune) rune {
		if isSeparator(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// plurals are the endings of English plurals, each with that of its singular. The first that fits applies.
var plurals = [][2]string{
	{"series", "series"}, {"species", "species"}, {"movies", "movie"}, {"cookies", "cookie"}, {"caches", "cache"}, {"aliases", "alias"},
	{"alias", "alias"}, {"analyses", "analysis"}, {"people", "person"}, {"children", "child"}, {"indices", "index"},
	{"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"}, {"ches", "ch"}, {"shes", "sh"}, {"xes", "x"}, {"ss", "ss"}, {"us", "us"}, {"sis", "sis"}, {"s", ""},
}

// Singular returns the singular of an English word in lower case.
func Singular(word string) string {
	for _, rule := range plurals {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && stem+rule[1] != "" {
			return stem + rule[1]
		}
	}
	return word
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
