package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const specsPerFile = 100

const bigSurface = `package big

surface: {
	name:    "big"
	summary: "A synthetic surface."
	catalog: {maxTools: %d, maxBytes: %d}
}
`

const bigSpec = `
#Item%[1]d: {
	id:      int
	title:   string
	state:   "open" | "closed"
	parent:  int
	updated: int
	tags: [...string] & list.MaxItems(20)
	note?: string
}

specs: item_%[1]d: {
	%[2]s
	group: "area_%[3]d"
	args: {
		// The item's number.
		id:     int & >=1
		state?: "open" | "closed"
		label?: string & =~"^[a-z][a-z0-9-]*$"
		depth:  *1 | int & >=1 & <=5
	}
	result: #Item%[1]d
	say:    "Item {result.id}, {result.title}, has {result.tags, plural, one {one tag} other {# tags}}."
	nextMoves: [
		{query: "item_%[4]d", when: "for its first part", bind: id: "result.id"},
		{query: "item_%[5]d", when: "for its second part", bind: {id: "result.id", state: "result.state"}},
		{query: "item_%[6]d", when: "for its third part", bind: id: "args.id", args: depth: 2},
		{%[7]s, when: "if it is still open", bind: id: "result.id", only: result: state: "open"},
		{query: "item_%[8]d", when: "to go back up", bind: id: "result.parent"},
	]
}
`

// writeSpecs writes the surface "big" into dir: n specs, item_0 and on, each with
// a tool of its own. Moves form a tree from the entry, item_0, with ways across and
// back. Every fourth spec is an op that comes after the query before it.
func writeSpecs(dir string, n int) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "surface.cue"), fmt.Appendf(nil, bigSurface, n, n*8192), 0o644); err != nil {
		return err
	}
	isOp := func(i int) bool { return i%4 == 3 }
	query := func(i int) int {
		if i %= n; isOp(i) {
			return i - 1
		}
		return i
	}
	for first := 0; first < n; first += specsPerFile {
		var file strings.Builder
		file.WriteString("package big\n\nimport \"list\"\n")
		for i := first; i < min(first+specsPerFile, n); i++ {
			head := fmt.Sprintf("kind: \"query\"\n\tentry: %t\n\tsummary: \"Read an item of kind %d.\"", i == 0, i)
			if isOp(i) {
				head = fmt.Sprintf("kind: \"op\"\n\tafter: [\"item_%d\"]\n\tsummary: \"Change an item of kind %d.\"", i-1, i)
			}
			across := fmt.Sprintf(`query: "item_%d"`, query(i+5))
			if i+1 < n && isOp(i+1) {
				across = fmt.Sprintf(`op: "item_%d"`, i+1)
			}
			fmt.Fprintf(&file, bigSpec, i, head, i/specsPerFile, query(3*i+1), query(3*i+2), query(3*i+3), across, query(i/3))
		}
		name := fmt.Sprintf("items_%03d.cue", first/specsPerFile)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(file.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}
