package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
)

var updateGoldens = flag.Bool("update", false, "write the goldens of testdata/driftless")

func TestTranscripts(t *testing.T) {
	dir := t.TempDir()
	large := sync.OnceValues(func() ([]byte, error) {
		file := filepath.Join(dir, "large.db")
		s := serviceAt(t, file)
		if err := s.seed(t.Context(), 50_000); err != nil {
			return nil, err
		}
		if err := s.db.Close(); err != nil {
			return nil, err
		}
		return os.ReadFile(file)
	})
	transcript.Run(t, transcript.Params{
		Script: testscript.Params{
			Dir: "../../testdata/driftless",
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"github": fakeGitHub,
				"small":  answerIsSmall,
				// largeworkspace gives the script a copy of what seed --scale 50000 makes.
				"largeworkspace": func(ts *testscript.TestScript, _ bool, _ []string) {
					data, err := large()
					ts.Check(err)
					ts.Check(os.WriteFile(ts.MkAbs("large.db"), data, 0o600))
					ts.Setenv("DRIFTLESS_STORE", ts.MkAbs("large.db"))
				},
			},
		},
		Package:         ".",
		Update:          *updateGoldens,
		RequireCoverage: true,
	})
}

func answerIsSmall(ts *testscript.TestScript, _ bool, _ []string) {
	answer, err := json.Marshal(json.RawMessage(ts.ReadFile("stdout")))
	ts.Check(err)
	if len(answer) > 50_000 {
		ts.Fatalf("the answer has %d bytes", len(answer))
	}
}

// fakeGitHub configures the connection github as a local server. That adds each
// request to requests.log, and has issue 42 alone.
func fakeGitHub(ts *testscript.TestScript, _ bool, _ []string) {
	log, err := os.Create(ts.MkAbs("requests.log"))
	ts.Check(err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintln(log, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", r.Method, r.RequestURI, r.Header["Authorization"], body)))
		if !strings.Contains(r.URL.Path, "/issues/42") {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprintf(w, `{"title": "The printer jams", "seen": %q}`, r.Header.Get("Authorization"))
	}))
	ts.Defer(func() {
		server.Close()
		log.Close()
	})
	file := fmt.Sprintf(`{"format": 1, "connections": [{"provider": "github", "title": "GitHub", "base_url": %q,
		"credential": {"env": "FAKE_TOKEN"}, "operations": %s}]}`, server.URL, toJSON(seedConnection.Operations))
	ts.Check(os.WriteFile(ts.MkAbs("connections.json"), []byte(file), 0o600))
	ts.Setenv("DRIFTLESS_CONNECTIONS", ts.MkAbs("connections.json"))
	ts.Setenv("FAKE_TOKEN", "made-up-secret")
}
