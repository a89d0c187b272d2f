package load_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/waymark/waymark/schema/load"
)

var update = flag.Bool("update", false, "rewrite the want sections in testdata/errors")

// extract writes an archive's files into a new folder.
func extract(t testing.TB, archive *txtar.Archive) string {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Each archive holds a surface and, last, every diagnostic that it must give.
func TestDiagnostics(t *testing.T) {
	paths, _ := filepath.Glob("testdata/errors/*.txtar")
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir := extract(t, archive)
			surface, diags, err := load.Dir(dir)
			if err != nil || len(diags) == 0 || (surface == nil) != diags.HasErrors() {
				t.Fatalf("surface %v, diagnostics %v, error %v", surface, diags, err)
			}
			got := ""
			for _, d := range diags {
				got += strings.ReplaceAll(d.String(), dir+string(filepath.Separator), "") + "\n"
			}
			want := &archive.Files[len(archive.Files)-1]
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

func TestEveryRuleIsTestedAndDocumented(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	manual := read("../../docs/language.md")
	for _, match := range regexp.MustCompile(`= "(.+)"`).FindAllStringSubmatch(read("rules.go"), -1) {
		rule := match[1]
		if !strings.Contains(read("testdata/errors/"+rule+".txtar"), "("+rule+")") {
			t.Errorf("the case for %s does not give it", rule)
		}
		if !strings.Contains(manual, "`"+rule+"`") {
			t.Errorf("docs/language.md does not list %s", rule)
		}
	}
}
