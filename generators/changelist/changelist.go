// Package changelist prints the changes between two surfaces, for a terminal, a
// pull request or a program.
package changelist

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/waymark/waymark/schema/diff"
)

// section is the changes of one class.
type section struct {
	title, counted string
	changes        []diff.Change
}

// sections returns the classes that have changes, the most pressing first.
func sections(changes []diff.Change) []section {
	all := []section{
		diff.Breaking:   {title: "Breaking", counted: "breaking"},
		diff.Stranding:  {title: "Newly stranded", counted: "stranded"},
		diff.Navigation: {title: "Navigation", counted: "of navigation"},
		diff.Compatible: {title: "Compatible", counted: "compatible"},
	}
	for _, c := range changes {
		all[c.Class].changes = append(all[c.Class].changes, c)
	}
	var used []section
	for _, s := range all {
		if len(s.changes) > 0 {
			used = append(used, s)
		}
	}
	return used
}

func summary(changes []diff.Change) string {
	if len(changes) == 0 {
		return "No changes."
	}
	var counts []string
	if !diff.Breaks(changes) {
		counts = append(counts, "none breaking")
	}
	for _, s := range sections(changes) {
		counts = append(counts, fmt.Sprintf("%d %s", len(s.changes), s.counted))
	}
	noun := "changes"
	if len(changes) == 1 {
		noun = "change"
	}
	return fmt.Sprintf("%d %s: %s.", len(changes), noun, strings.Join(counts, ", "))
}

// Text lists the changes one a line, under their classes, and ends with their counts.
func Text(changes []diff.Change) []byte {
	var out bytes.Buffer
	for _, s := range sections(changes) {
		fmt.Fprintf(&out, "%s:\n", s.title)
		for _, c := range s.changes {
			fmt.Fprintf(&out, "  %s: %s (%s)\n", cmp.Or(c.Spec, "surface"), c.Message, c.Rule)
		}
		out.WriteByte('\n')
	}
	fmt.Fprintln(&out, summary(changes))
	return out.Bytes()
}

// JSON returns {"changes": [{rule, breaking, spec, message}]}.
func JSON(changes []diff.Change) []byte {
	type row struct {
		Rule     string `json:"rule"`
		Breaking bool   `json:"breaking"`
		Spec     string `json:"spec"`
		Message  string `json:"message"`
	}
	rows := make([]row, len(changes))
	for i, c := range changes {
		rows[i] = row{c.Rule, c.Class == diff.Breaking, c.Spec, c.Message}
	}
	var out bytes.Buffer
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	if err := e.Encode(map[string][]row{"changes": rows}); err != nil {
		panic(err) // strings and booleans always encode
	}
	return out.Bytes()
}
