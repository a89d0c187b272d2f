package scaffold

import (
	"fmt"
	"strings"
	"testing"
)

// FuzzDirective holds that quoted folders are read back as they were written.
func FuzzDirective(f *testing.F) {
	f.Add("my spec", `a "b"\c`)
	f.Fuzz(func(t *testing.T, spec, out string) {
		line := fmt.Sprintf("//go:generate go tool waymark gen %q --check --out %q", spec, out)
		if got := parseDirective(line); !strings.HasPrefix(spec, "-") && got != (Directive{Spec: spec, Out: out}) {
			t.Fatalf("%s reads as %+v", line, got)
		}
	})
}
