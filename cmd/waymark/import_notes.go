package main

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark/cmd/waymark/internal/report"
	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/importer"
)

// shownNotes is how many notes of one rule an import prints. The notes file has them all.
const shownNotes = 3

// printNotes prints the first notes of each rule, and counts the rest.
func (o importOptions) printNotes(w io.Writer, notes diag.List) error {
	byRule := map[string]diag.List{}
	for _, note := range notes {
		byRule[note.Rule] = append(byRule[note.Rule], note)
	}
	for _, rule := range slices.Sorted(maps.Keys(byRule)) {
		all := byRule[rule]
		if err := report.Text.Write(w, all[:min(len(all), shownNotes)]); err != nil {
			return err
		}
		if len(all) > shownNotes {
			fmt.Fprintf(w, "  and %d more (%s), listed in %s\n", len(all)-shownNotes, rule, filepath.Join(o.out, importer.NotesFile))
		}
	}
	return nil
}
