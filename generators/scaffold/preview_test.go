package scaffold

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/generators"
	"github.com/waymark/waymark/schema/load"
)

func TestAPreviewComesAndGoes(t *testing.T) {
	run := func(keys string, file generators.File) Result {
		dir, source := t.TempDir(), "surface: name: \"s\"\nspecs: ship: {kind: \"op\", summary: \"Ship.\", staged: true, "+keys+"}"
		if err := os.WriteFile(filepath.Join(dir, "s.cue"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		s, problems, err := load.Dir(dir)
		if s == nil {
			t.Fatal(problems, err)
		}
		p, err := Parse("example.com/s", []generators.File{file})
		if err != nil {
			t.Fatal(err)
		}
		result, err := Generate(s, p, Options{API: API{Path: "example.com/s/api", Name: "api"}, Type: "service"})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	first := run("preview: cost: int", generators.File{Name: NewFile, Data: []byte("package main\n")})
	if !slices.Equal(first.Added, []string{"Ship", "PreviewShip"}) ||
		!strings.Contains(string(first.File.Data), "PreviewShip(ctx context.Context, args api.ShipArgs) (api.ShipPreview, error)") {
		t.Errorf("added %v:\n%s", first.Added, first.File.Data)
	}
	if again := run("preview: cost: int", first.File); len(again.Added)+len(again.Findings) > 0 {
		t.Errorf("a second run gave %v and %v", again.Added, again.Findings)
	}
	if found := run("", first.File).Findings; len(found) != 1 || !strings.HasPrefix(found[0].Message, "PreviewShip handles no spec") {
		t.Errorf("without the preview: %v", found)
	}
}
