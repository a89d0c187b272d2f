package entity_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/waymark/waymark/schema/entity"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

var update = flag.Bool("update", false, "rewrite the want sections in testdata")

// Each archive holds a surface, and then the uses of each spec and the sources of each key.
func TestWays(t *testing.T) {
	const start = `surface: name: "shop"
specs: [string]: {kind: *"query" | "op", summary: "A call."}
`
	paths, _ := filepath.Glob("testdata/*.txtar")
	if paths == nil {
		t.Fatal("testdata has no archives")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			surface, diags, err := load.Files(map[string][]byte{"spec.cue": append([]byte(start), archive.Files[0].Data...)})
			if err != nil || len(diags) > 0 {
				t.Fatal(diags, err)
			}
			got, want := describe(surface), &archive.Files[1]
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got\n%swant\n%s", got, want.Data)
			}
		})
	}
}

func describe(s *model.Surface) string {
	var b strings.Builder
	x := entity.New(s)
	for _, spec := range s.Specs {
		for _, use := range x.Uses(spec) {
			var bindings, calls []string
			for _, binding := range use.Bindings {
				var bound []string
				for _, one := range binding {
					bound = append(bound, one.To.Argument()+"="+one.From.Path.Source)
					if tag := one.From.When; tag != nil {
						bound = append(bound, "if "+tag.Path+"="+tag.Value)
					}
				}
				bindings = append(bindings, strings.Join(bound, " "))
			}
			for _, call := range use.Calls() {
				calls = append(calls, call.ID)
			}
			fmt.Fprintf(&b, "%s: %s → %s\n", spec.ID, strings.Join(bindings, " or "), strings.Join(calls, " "))
		}
	}
	for _, e := range s.Entities {
		for _, name := range e.Keys {
			key := model.Key{Entity: e, Name: name}
			fmt.Fprintf(&b, "%s from", key)
			for _, source := range x.Sources(key) {
				fmt.Fprintf(&b, " %s(%d)", source.Spec.ID, source.Steps)
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}
