package upstream

import (
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

func TestAPathReachesTheLastRow(t *testing.T) {
	reply, err := jsontree.Parse(`{"data":[{"id":"a"},{"id":"b"}],"none":[]}`, 8)
	if err != nil {
		t.Fatal(err)
	}
	if got := at(&reply, "data.-1.id").Str(); got != "b" || at(&reply, "none.-1.id") != nil || at(&reply, "absent.-1.id") != nil {
		t.Errorf("got %q; want b, and nothing from a list that is empty or absent", got)
	}
}
