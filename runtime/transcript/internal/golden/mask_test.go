package golden

import (
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// FuzzMasks holds that a cursor is hidden, whatever it is, and that replacing a word by itself changes no sentence.
func FuzzMasks(f *testing.F) {
	f.Add("abcd", "Go on from abcd, not xabcd, at 2030-01-01T00:00:00Z.")
	f.Fuzz(func(t *testing.T, cursor, sentence string) {
		if cursor == "" {
			return
		}
		n := jsontree.Node{Kind: jsontree.Object, Items: []jsontree.Node{
			{Kind: jsontree.String, Key: "nextCursor", Text: cursor}, {Kind: jsontree.String, Key: "say", Text: sentence},
		}}
		m := NewMasks()
		m.learn(&n)
		if m.hide(&n); n.Items[0].Text != "<cursor:1>" || replaceWord(sentence, cursor, cursor) != sentence {
			t.Fatalf("it became %s", n.Append(nil))
		}
	})
}
