// Package partstest joins the parts of a value as the manual tells a client to, and fails a test at any that does not fit.
package partstest

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Whole is the parts that have been read so far.
type Whole struct {
	root  jsontree.Node
	count int
}

// String returns the value as JSON.
func (w *Whole) String() string { return string(w.root.JSON()) }

// Add joins the next part to the earlier ones.
func (w *Whole) Add(t testing.TB, data []byte) {
	t.Helper()
	var part struct {
		Number int
		Pieces []struct {
			At    string
			From  int
			Value json.RawMessage
		}
		Cut []struct {
			At          string
			Read, Total int
		}
	}
	if w.count++; json.Unmarshal(data, &part) != nil || part.Number != w.count {
		t.Fatalf("this is not part %d: %.300s", w.count, data)
	}
	for i, piece := range part.Pieces {
		value, err := jsontree.Parse(string(piece.Value), 1000)
		switch n := w.find(piece.At); {
		case err == nil && w.count == 1 && i == 0:
			w.root = value
		case err != nil || n == nil || n.Kind != value.Kind || length(n) != piece.From:
			t.Fatalf("in part %d, the piece at %q from %d does not continue what was read", w.count, piece.At, piece.From)
		default:
			n.Text, n.Items = n.Text+value.Text, append(n.Items, value.Items...)
		}
	}
	for _, cut := range part.Cut {
		if n := w.find(cut.At); n == nil || length(n) != cut.Read || cut.Read >= cut.Total {
			t.Fatalf("in part %d, the cut %v is not true", w.count, cut)
		}
	}
}

func length(n *jsontree.Node) int { return utf8.RuneCountInString(n.Text) + len(n.Items) }

func (w *Whole) find(pointer string) *jsontree.Node {
	n := &w.root
	for _, name := range strings.Split(pointer, "/")[1:] {
		if i, err := strconv.Atoi(name); err == nil && n != nil && n.Kind == jsontree.List && i < len(n.Items) {
			n = &n.Items[i]
		} else {
			n = n.Get(strings.NewReplacer("~1", "/", "~0", "~").Replace(name))
		}
	}
	return n
}
