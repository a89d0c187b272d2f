package value

import (
	"strings"
	"testing"
)

// FuzzAt holds that a path finds the same part of a value when both are put one level deeper.
func FuzzAt(f *testing.F) {
	f.Add(`{"items":[{"id":1},{}]}`, "items[*].id")
	f.Add(`{"items":[1,2]}`, "items[-1]")
	f.Fuzz(func(t *testing.T, text, path string) {
		root, outer := Word(text), Word("{}")
		found, err := At(&root, path)
		if err != nil || path == "." {
			return
		}
		outer.Set("outer", root)
		if again, err := At(&outer, "outer."+strings.TrimPrefix(path, ".")); err != nil || Text(again) != Text(found) {
			t.Fatalf("one level deeper, it does not find %s: %v", Text(found), err)
		}
	})
}
