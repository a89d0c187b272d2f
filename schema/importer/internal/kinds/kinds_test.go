package kinds_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/importer/internal/convert"
	"github.com/waymark/waymark/schema/importer/internal/ids"
	"github.com/waymark/waymark/schema/importer/internal/kinds"
	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// shapes are the pieces of YAML that a row of testdata/kinds.txt can name.
var shapes = strings.NewReplacer(
	"ROWS", "content: {application/json: {schema: {type: array, items: {type: object}}}}",
	"THING", "content: {application/json: {schema: {properties: {id: {type: string}}}}}",
	"BODY(", "requestBody: {content: {application/json: {schema: {properties: {", ")", "}}}}}",
)

// judge returns what the one operation of a document is taken for. A doubt adds a question mark.
func judge(t *testing.T, method, path, operation, otherPaths string) string {
	file := filepath.Join(t.TempDir(), "api.yaml")
	text := fmt.Sprintf("openapi: 3.2.0\npaths:\n  %q: {additionalOperations: {%s: {%s}}}\n  %s", path, method, shapes.Replace(operation), otherPaths)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	doc, err := source.Open(t.Context(), file, false)
	if err != nil {
		t.Fatal(err)
	}
	api := convert.Document(doc, "t", ids.Folder{}, nil, func(int, int) {})
	if len(api.Skipped) > 0 {
		t.Fatal(api.Skipped)
	}
	doubts, op := kinds.Judge(api, nil), api.Operations[0]
	got := string(op.Kind)
	switch {
	case op.Staged && op.Destructive:
		got = "staged"
	case op.Destructive:
		got = "destructive"
	}
	if unusual := op.Kind == model.Query && method == "POST" || op.Kind == model.Op && method == "GET"; unusual && !op.Inferred["kind"] {
		t.Errorf("%s %s: the guess is not marked", method, path)
	}
	return got + strings.Repeat("?", len(doubts))
}

func TestJudge(t *testing.T) {
	table, err := os.ReadFile("testdata/kinds.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		cells := append(strings.Split(line, " | "), "", "")
		head := strings.Fields(cells[0])
		for _, path := range head[2:] {
			if got := judge(t, head[1], path, cells[1], cells[2]); got != head[0] {
				t.Errorf("%s %s {%s}: got %s, want %s", head[1], path, cells[1], got, head[0])
			}
		}
	}
}
