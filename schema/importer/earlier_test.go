package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// toolsAfter imports a list and a read of each of n collections into a folder, and returns the specs that then have a tool.
func toolsAfter(t *testing.T, dir string, n int) (ids []string) {
	t.Helper()
	const reply = "responses: {200: {content: {application/json: {schema: %s}}}}"
	const thing = "{properties: {id: {type: integer}}}"
	document := "openapi: 3.0.0\npaths:\n"
	for i := range n {
		name := fmt.Sprintf("%c%cbin", 'a'+i/26, 'a'+i%26)
		document += fmt.Sprintf("  /%ss: {get: {operationId: list_%[1]s, "+reply+"}}\n", name, "{items: "+thing+"}")
		document += fmt.Sprintf("  /%ss/{id}: {get: {operationId: get_%[1]s, "+reply+"}}\n", name, thing)
	}
	earlier, err := load.Declarations(dir)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Import(t.Context(), Options{File: saveText(t, document), Name: "depot", Earlier: earlier})
	if err != nil {
		t.Fatal(err)
	}
	if earlier == nil {
		r.Imported[SurfaceFile] = r.Surface
	}
	for name, data := range r.Imported {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	surface, diags, err := load.Dir(dir)
	if surface == nil {
		t.Fatal(diags, err)
	}
	for _, spec := range surface.Specs {
		if spec.Expose == model.ExposeTool {
			ids = append(ids, spec.ID)
		}
	}
	return ids
}

func rewrite(t *testing.T, file string, pairs ...string) {
	t.Helper()
	text, err := os.ReadFile(file)
	changed := strings.NewReplacer(pairs...).Replace(string(text))
	if err != nil || changed == string(text) {
		t.Fatalf("%s was not changed: %v", file, err)
	}
	if err := os.WriteFile(file, []byte(changed), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAnotherImportKeepsTheTools(t *testing.T) {
	dir := t.TempDir()
	if first := toolsAfter(t, dir, 35); first != nil {
		t.Fatalf("a first import gave tools to %v", first)
	}
	// The earlier import gave tools to a read and to two lists, and the team chose three more and took one away.
	rewrite(t, filepath.Join(dir, "aabins"+Suffix), "specs: get_aabin: {", "specs: get_aabin: {\nentry: true")
	for _, group := range []string{"acbins", "adbins"} {
		rewrite(t, filepath.Join(dir, group+Suffix), `"generic"`, `"tool"`)
	}
	rewrite(t, filepath.Join(dir, SurfaceFile), "edits: {}",
		`edits: {get_abbin: entry: true, list_bibin: tool: name: "last", list_bhbin: expose: "tool", list_acbin: expose: "generic"}`)
	want := []string{"get_aabin", "get_abbin", "list_adbin", "list_bhbin", "list_bibin"}
	for _, collections := range []int{35, 35, 38} {
		if got := toolsAfter(t, dir, collections); !slices.Equal(got, want) {
			t.Errorf("with %d collections the tools are\n%v, not\n%v", collections, got, want)
		}
	}
	rewrite(t, filepath.Join(dir, SurfaceFile), "_imported.generic", "false", `, list_acbin: expose: "generic"`, "")
	if got := toolsAfter(t, dir, 38); len(got) != 76 {
		t.Errorf("without the generic tools, %d of 76 specs have a tool", len(got))
	}
}
