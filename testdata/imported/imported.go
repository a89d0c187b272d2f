// Package imported gives a test the surface that an OpenAPI document becomes.
package imported

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/waymark/waymark/schema/audit"
	"github.com/waymark/waymark/schema/importer"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// Surface imports a document and loads the CUE, which checks every binding and example.
// It fails the test if the audit finds an unsafe write, or no entry. A PUT that no read leads to
// is let pass: it is destructive but not staged, and an import lists it in the baseline.
func Surface(t testing.TB, file, name string) *model.Surface {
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
	puts := map[string]bool{}
	for _, spec := range s.Specs {
		request, ok := spec.Handler.(*model.Upstream)
		puts[spec.ID] = ok && request.Method == "PUT"
	}
	for _, f := range audit.Check(s) {
		if f.Rule == "unguarded-write" && puts[f.Spec] {
			continue
		}
		if slices.Contains([]string{"write-before-read", "unguarded-write", "no-entry"}, f.Rule) {
			t.Errorf("the audit finds %+v", f)
		}
	}
	return s
}

// Entries returns the specs at which an agent may begin.
func Entries(s *model.Surface) []*model.Spec {
	return slices.DeleteFunc(slices.Clone(s.Specs), func(spec *model.Spec) bool { return !spec.Entry })
}
