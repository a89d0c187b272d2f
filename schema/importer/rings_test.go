package importer

import (
	"testing"

	"github.com/waymark/waymark/schema/model"
)

func TestRingOfNullableTypes(t *testing.T) {
	r, err := Import(t.Context(), Options{File: "testdata/nullable-ring.json", Name: "t"})
	if err != nil || len(r.Skipped) > 0 {
		t.Fatal(err, r)
	}
	at := r.Loaded.Specs[0].Result
	for _, name := range []string{"user", "team", "org", "team", "project", "milestone", "issue"} {
		if at = at.Field(name).Type; at.Kind != model.Ref || !at.Nullable {
			t.Fatalf("%s is %+v, not a named type or null", name, at)
		}
	}
}
