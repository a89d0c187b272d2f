package typepath

import (
	"slices"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, source := range []string{"result.items[0].id", "a[*].job-id", `args["odd ] key"].名`, `a[""]`, "a[", "a..b", ""} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		steps, err := Parse(source)
		if err != nil {
			return
		}
		if again, err := Parse(Format(steps)); err != nil || !slices.Equal(again, steps) {
			t.Fatalf("%q is written as %q, which reads as %v, %v", source, Format(steps), again, err)
		}
	})
}
