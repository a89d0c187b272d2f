package changelist

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/diff"
)

func TestMarkdownIsCappedAndInert(t *testing.T) {
	var changes []diff.Change
	for i := range 4000 {
		changes = append(changes, diff.Change{Rule: "r", Class: diff.Class(i / 1000), Spec: "a", Message: strings.Repeat("</details> @team [x](https://x)\n# ", 50)})
	}
	got := string(Markdown(changes))
	if len(got) > maxBytes || strings.Count(got, "\n### ") != 4 || strings.Count(got, "left out for size") != 4 {
		t.Errorf("%d bytes, or a class is hidden:\n%s", len(got), got)
	}
	if opened := strings.Count(got, "\n<details>"); opened == 0 || opened != strings.Count(got, "</details>") {
		t.Errorf("%d folds are opened, and %d closed", opened, strings.Count(got, "</details>"))
	}
	for _, live := range []string{"@team", "[x]", "https://", "\n# "} {
		if strings.Contains(got, live) {
			t.Errorf("%q is not escaped", live)
		}
	}
}
