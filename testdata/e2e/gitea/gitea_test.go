//go:build unix

// Package gitea tests an import against a real Gitea server.
package gitea

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/waymark/waymark/testdata/e2e"
	"github.com/waymark/waymark/testdata/gitea"
	"github.com/waymark/waymark/testdata/need"
)

// smallPages is lower than the limits that the transcript asks for.
const smallPages = "[api]\nMAX_RESPONSE_ITEMS = 3\n"

// TestGitea imports the document of a real server, and then uses that server through the import.
func TestGitea(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server, err := gitea.Install(gitea.Options{Program: need.Program(t, "gitea"), Settings: smallPages, Log: t.Output()})
	check(err)
	t.Cleanup(server.Close)
	token, err := server.AddUser("tester")
	check(err)
	swagger, err := server.Start()
	check(err)
	document := filepath.Join(t.TempDir(), "swagger.json")
	check(os.WriteFile(document, swagger, 0o666))
	e2e.Scripts(t, e2e.Vars("DOCUMENT="+document, "API="+server.URL+"/api/v1", "TOKEN="+token))
}
