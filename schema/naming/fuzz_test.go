package naming_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/naming"
)

// FuzzWords holds that splitting a name loses no letter or digit, and gives no empty word.
func FuzzWords(f *testing.F) {
	f.Add("getHTTPServer_v2-工单")
	f.Fuzz(func(t *testing.T, name string) {
		if words := naming.Words(name); slices.Contains(words, "") || strings.ToLower(strings.Join(words, "")) != naming.Plain(name) {
			t.Fatalf("its words are %q", words)
		}
	})
}
