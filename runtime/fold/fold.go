// Package fold makes the texts that people type comparable. Handlers use it to
// search and to match names, since SQLite and PostgreSQL each ignore case in a
// way of their own.
package fold

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Text returns one form for all texts that differ only in letter case, character
// width or white space: "Straße" and "STRASSE", or "ＡＢ  c" and "ab c".
// The form does not change between releases, so it may be stored.
func Text(text string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(text))), " ")
}
