package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestUpstream runs the scripts that import a document and serve it. At $ECHO
// is an API that answers each request with its own line, body and credentials.
func TestUpstream(t *testing.T) {
	if testing.Short() {
		t.Skip("builds projects")
	}
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]string{"line": r.Method + " " + r.RequestURI, "body": string(body), "key": r.Header.Get("X-Key")})
	}))
	t.Cleanup(echo.Close)
	settings := goSettings(t)
	runScripts(t, "../../testdata/cli/upstream", func(env *testscript.Env) error {
		useGo(env, settings)
		env.Setenv("ECHO", echo.URL)
		return nil
	})
}
