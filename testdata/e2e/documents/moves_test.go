package documents

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/catalog"
	"github.com/waymark/waymark/testdata/imported"
	"github.com/waymark/waymark/testdata/need"
)

// TestRealDocuments bounds the entries, moves and tool list of an import. WAYMARK_TEST_OPENAPI names one more document.
func TestRealDocuments(t *testing.T) {
	files, extra := []string{"link-example.yaml", "firecracker.json", "discourse.json", "github.json"}, os.Getenv("WAYMARK_TEST_OPENAPI")
	if extra != "" {
		files = append(files, extra)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		t.Run(name, func(t *testing.T) {
			if file != extra {
				file = need.Shared(t, "openapi/"+file)
			}
			s := importOnce(t, file, name)
			tools := catalog.New(s).Size().Bytes
			var most, moves, paged int
			for _, spec := range s.Specs {
				most, moves = max(most, len(spec.Moves)), moves+len(spec.Moves)
				if spec.Page != nil {
					paged++
				}
			}
			t.Logf("%d operations, %d paged, %d entries, moves at most %d and %.1f on average, tools/list %d bytes",
				len(s.Specs), paged, len(imported.Entries(s)), most, float64(moves)/float64(len(s.Specs)), tools)
			if most > 8 {
				t.Error("want at most 8 moves")
			}
			if name == "github" && (tools > 4500 || tools < 1000) {
				t.Error("want a tools/list of at most 4,500 bytes")
			}
		})
	}
}
