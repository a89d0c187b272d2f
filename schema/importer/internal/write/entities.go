package write

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/model"
)

// entities declares the inferred entities. Their keys are defaults, so that a file of the team's own can set others.
func entities(b *strings.Builder, all []*model.Entity) {
	if len(all) == 0 {
		return
	}
	var declared fields
	for _, e := range all {
		var own fields
		if e.Within != nil {
			own.raw("within", "*"+quote(e.Within.Name)+" | string")
		}
		if len(e.Known) > 0 {
			own.raw("known", "*"+list(e.Known, quote)+" | [...string]")
		}
		own.text("excludedSource", e.ExcludedSource)
		declared.raw(label(e.Name), cmp.Or(own.inline(), "{}"))
	}
	fmt.Fprintf(b, "// The things that the API is about. These, and every mark of one, are inferred.\nentities: %s\n\n", declared.block())
}

// attribute returns what follows a field that has a mark, or "" for nil.
func attribute(mark *model.Mark) string {
	if mark == nil {
		return ""
	}
	return " @entity(" + mark.String() + ")"
}

func marks(all []draft.PathMark) string {
	var written fields
	for len(all) > 0 {
		first, n := all[0], 1
		if first.By == "" {
			written.text(quote(first.Path), first.Mark.String())
		} else {
			var cases fields
			for n = 0; n < len(all) && all[n].Path == first.Path; n++ {
				cases.text(quote(all[n].Case), all[n].Mark.String())
			}
			written.raw(quote(first.Path), fmt.Sprintf("{by: %s, cases: %s}", quote(first.By), cases.inline()))
		}
		all = all[n:]
	}
	return written.block()
}
