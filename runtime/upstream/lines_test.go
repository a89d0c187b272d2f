package upstream

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Lines of JSON are read only if encoding/json takes each of them, and then give one item each.
func FuzzLines(f *testing.F) {
	for _, seed := range []string{"{\"a\":1}\r\n\n[2]\n", "\x1e1\n\x1e\"\xff\"\n", "1,2\n", "[1\n2]", "{\"a\":"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, err := readJSON(text, true, true)
		if err != nil {
			return
		}
		values := 0
		for line := range strings.Lines(text) {
			if line = strings.Trim(line, " \t\r\n\x1e"); line != "" {
				if values++; !json.Valid([]byte(line)) {
					t.Fatalf("the line %q was taken", line)
				}
			}
		}
		if list.Kind != jsontree.List || list.Len() != values || !json.Valid(list.JSON()) {
			t.Fatalf("%d lines gave %s", values, list.JSON())
		}
	})
}
