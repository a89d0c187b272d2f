package projects

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
)

func TestBareStartRunsThePackageAtTheModulesRoot(t *testing.T) {
	const script = "! start\nstderr 'the root ran'\n! exec shop\nstderr 'the root ran'\n"
	for source, want := range map[string]string{
		`package main; func main() { panic("the root ran") }`: "passed on stdio, http, routes",
		`package shop`: "is not a main package",
	} {
		root := t.TempDir()
		scripts := filepath.Join(root, "testdata", "deep")
		if err := errors.Join(
			os.MkdirAll(scripts, 0o700),
			os.WriteFile(filepath.Join(root, "go.mod"), []byte("module example.com/shop/v2\n\ngo 1.26\n"), 0o600),
			os.WriteFile(filepath.Join(root, "shop.go"), []byte(source), 0o600),
			os.WriteFile(filepath.Join(scripts, "bare.txtar"), []byte(script), 0o600),
		); err != nil {
			t.Fatal(err)
		}
		var report strings.Builder
		err := transcript.Check(&report, transcript.Params{Script: testscript.Params{Dir: scripts}})
		if (err == nil) != strings.HasPrefix(want, "passed") || !strings.Contains(report.String(), want) {
			t.Errorf("with %s: %v\n%s", source, err, &report)
		}
	}
}
