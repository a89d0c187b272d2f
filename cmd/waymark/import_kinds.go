package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/schema/importer"
	"github.com/waymark/waymark/schema/model"
)

// printDoubts lists the kinds that an import is unsure of, each as a line of CUE that overrides the guess.
func (o importOptions) printDoubts(w io.Writer, doubts []importer.Doubt) {
	if len(doubts) == 0 {
		return
	}
	fmt.Fprintf(w, "Doubtful kinds: %d. Where a guess is wrong, add its line to %s:\n", len(doubts), filepath.Join(o.out, importer.SurfaceFile))
	for _, d := range doubts {
		fmt.Fprintf(w, "  edits: %s: %s // %s is taken for %s: %s\n", d.ID, d.Edit, d.Request, d.Guess, d.Reason)
	}
}

// printKindChanges lists the specs that callers and moves must treat otherwise than after the import before.
func printKindChanges(w io.Writer, changes []importer.KindChange) {
	if len(changes) == 0 {
		return
	}
	fmt.Fprintf(w, "Changed kinds: %d. A spec's route, and the key that names it in a move, follow its kind. To keep one as it was, add its line and import again:\n", len(changes))
	for _, c := range changes {
		edit, news := fmt.Sprintf("kind: %q", c.Was), []string{}
		if c.Is == c.Was {
			edit = "staged: false"
		} else if news = append(news, "an op"); c.Is == model.Query {
			news[0] = "a query"
		}
		if c.Staged {
			news = append(news, "staged")
		}
		fmt.Fprintf(w, "  edits: %s: %s // it becomes %s\n", c.ID, edit, strings.Join(news, ", and "))
	}
}
