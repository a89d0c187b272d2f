package navigate_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/audit"
	"github.com/waymark/waymark/schema/catalog"
	"github.com/waymark/waymark/schema/importer"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// imported imports a document and loads the CUE, which checks every binding and example.
func imported(t *testing.T, file, name string) *model.Surface {
	t.Helper()
	r, err := importer.Import(t.Context(), importer.Options{File: file, Name: name, Marker: "Imported.", Progress: func(string) {}})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	r.Imported["surface.cue"] = r.Surface
	for name, data := range r.Imported {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, diags, err := load.Dir(dir)
	if err != nil || s == nil {
		t.Fatalf("the CUE does not load: %v %v", err, diags[:min(len(diags), 10)])
	}
	for _, f := range audit.Check(s) {
		if slices.Contains([]string{"write-before-read", "unguarded-write", "no-entry"}, f.Rule) {
			t.Errorf("the audit finds %+v", f)
		}
	}
	return s
}

// reach counts the specs to which moves that pass a test lead from the entries.
func reach(s *model.Surface, counts func(from *model.Spec, m *model.Move) bool) int {
	queue := entries(s)
	seen := map[*model.Spec]bool{}
	for _, entry := range queue {
		seen[entry] = true
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, m := range queue[0].Moves {
			if !seen[m.To] && counts(queue[0], m) {
				seen[m.To], queue = true, append(queue, m.To)
			}
		}
	}
	return len(seen)
}

func entries(s *model.Surface) []*model.Spec {
	return slices.DeleteFunc(slices.Clone(s.Specs), func(spec *model.Spec) bool { return !spec.Entry })
}

// meaningful is the rule of docs/inference.md: a move fills a required argument from the call or its
// answer, or the two paths are the same up to the end of their first segment.
func meaningful(from *model.Spec, m *model.Move) bool {
	resource := func(s *model.Spec) string {
		return strings.TrimSuffix(strings.Split(s.Upstream.Path, "/")[1], ".json")
	}
	return resource(from) == resource(m.To) || slices.ContainsFunc(m.Args, func(b *model.Binding) bool {
		return b.Path != nil && m.To.Args.Field(b.Name).Required()
	})
}

// complete also wants every parameter of the destination's path filled.
func complete(from *model.Spec, m *model.Move) bool {
	return meaningful(from, m) && !slices.ContainsFunc(m.To.Upstream.Params, func(p model.Param) bool {
		return p.In == "path" && slices.Contains(m.Needs, p.Arg)
	})
}

// TestRealDocuments logs the figures of docs/inference.md. WAYMARK_TEST_OPENAPI names one more document.
func TestRealDocuments(t *testing.T) {
	var files []string
	for _, name := range []string{"link-example.yaml", "firecracker.json", "discourse.json", "github.json"} {
		files = append(files, filepath.Join("../../../../../shared/openapi", name))
	}
	if file := os.Getenv("WAYMARK_TEST_OPENAPI"); file != "" {
		files = append(files, file)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(file); err != nil {
				t.Skipf("%s is not there", file)
			}
			s := imported(t, file, name)
			tools := catalog.New(s).Size().Bytes
			var most, moves, paged int
			for _, spec := range s.Specs {
				most, moves = max(most, len(spec.Moves)), moves+len(spec.Moves)
				if spec.Page != nil {
					paged++
				}
			}
			reached := reach(s, meaningful)
			t.Logf("%d operations, %d paged, %d entries, %d reached, %d with whole paths, moves at most %d and %.1f on average, tools/list %d bytes",
				len(s.Specs), paged, len(entries(s)), reached, reach(s, complete), most, float64(moves)/float64(len(s.Specs)), tools)
			if most > 8 || len(entries(s)) > 30 {
				t.Error("want at most 8 moves and 30 entries")
			}
			if name == "github" && (reached*10 < len(s.Specs)*9 || tools > 24_000 || tools < 1000) {
				t.Error("want 90% reached, and a tools/list of at most 24,000 bytes")
			}
		})
	}
}
