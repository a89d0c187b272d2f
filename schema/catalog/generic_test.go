package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/load"
)

func TestAGenericCatalogDoesNotGrow(t *testing.T) {
	size := func(specs int, generic bool) Size {
		var source strings.Builder
		fmt.Fprintf(&source, "surface: {name: \"big\", catalog: generic: %t}\n", generic)
		for i := range specs {
			fmt.Fprintf(&source, "specs: call_%d: {kind: %q, summary: \"Do one thing.\", entry: %t, args: id: int}\n", i, []string{"query", "op"}[i%2], i == 0)
		}
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "big.cue"), []byte(source.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		s, problems, err := load.Dir(dir)
		if s == nil {
			t.Fatal(problems, err)
		}
		return New(s).Size()
	}
	few, many, plain := size(20, true), size(1000, true), size(20, false)
	t.Logf("20 generic specs: %+v; 1,000: %+v; 20 with tools of their own: %+v", few, many, plain)
	if many != few || many.Bytes > plain.Bytes {
		t.Error("1,000 generic specs cost more than 20")
	}
}
