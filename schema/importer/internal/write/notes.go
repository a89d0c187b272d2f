package write

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/waymark/waymark/schema/diag"
)

// NotesFile lists the notes of an import. No group's file has this name, since theirs have no underscore.
const NotesFile = "import_notes" + Suffix

// Notes returns a file with a comment for each note. Places are relative to
// the document's folder, so that the file is the same wherever the import runs.
func Notes(notes diag.List, document, marker, pkg string) []byte {
	var b strings.Builder
	b.WriteString("// " + marker + "\n// What the document says and the spec does not, each with its place in the document.\n\npackage " + pkg + "\n\n")
	for _, note := range notes {
		if relative, err := filepath.Rel(filepath.Dir(document), note.Pos.File); err == nil && !strings.Contains(note.Pos.File, "://") {
			note.Pos.File = filepath.ToSlash(relative)
		}
		b.WriteString("// " + strings.Map(printable, note.Pos.String()+": "+note.Message+" ("+note.Rule+")") + "\n")
	}
	return []byte(b.String())
}

// printable keeps a document's text from ending a comment, or from holding what CUE refuses in one.
func printable(r rune) rune {
	if !unicode.IsPrint(r) {
		return ' '
	}
	return r
}
