package transcript_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
)

// ownParams runs text against a running server that has only routes, with a setup, a command and a condition of the test's own.
func ownParams(t *testing.T, text string) transcript.Params {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"ok": true, "result": {"path": %q, "auth": %q}, "affordances": [
			{"args": {}, "needs": ["name"], "http": {"method": "GET", "path": "/files/{name}"}}]}`, r.RequestURI, r.Header.Get("Authorization"))
	}))
	t.Cleanup(server.Close)
	file := filepath.Join(t.TempDir(), "script.txtar")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return transcript.Params{Token: "first", Script: testscript.Params{
		Files:     []string{file},
		Setup:     func(env *testscript.Env) error { env.Setenv("SERVER", server.URL); return nil },
		Condition: func(name string) (bool, error) { return name == "own", nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"pick": func(ts *testscript.TestScript, _ bool, args []string) { ts.Setenv("picked", args[0]) },
		},
	}}
}

func TestATeamsOwnParams(t *testing.T) {
	transcript.Run(t, ownParams(t, `start -url $SERVER
request GET /files
expect result.auth == 'Bearer first'
[own] pick a/b
token second
follow 0 name=$picked
expect result == '{"auth": "Bearer second", "path": "/files/a%2Fb"}'
`))
}

func TestUpdateKeepsHowAFileWasSaved(t *testing.T) {
	const script = "\uFEFFstart -url $SERVER\r\nrequest GET /files\r\ngolden files.golden\r\n"
	p := ownParams(t, script)
	var report strings.Builder
	if err := transcript.Check(&report, p); !errors.Is(err, transcript.ErrFailed) || !strings.Contains(report.String(), p.Script.Files[0]+":3: the script has no file") {
		t.Fatalf("without a golden: %v\n%s", err, &report)
	}
	for _, p.Update = range []bool{true, false} {
		report.Reset()
		if err := transcript.Check(&report, p); err != nil || !strings.Contains(report.String(), "passed on http, routes; skipped on stdio") {
			t.Fatalf("with Update %t: %v\n%s", p.Update, err, &report)
		}
	}
	if saved, _ := os.ReadFile(p.Script.Files[0]); !strings.HasPrefix(string(saved), script+"-- files.golden --\r\n> GET /files\r\n") {
		t.Errorf("the script became %q", saved)
	}
	p.RequireCoverage = true
	if err := transcript.Check(&report, p); !errors.Is(err, transcript.ErrFailed) {
		t.Errorf("requiring coverage with no manifest gave %v", err)
	}
}
