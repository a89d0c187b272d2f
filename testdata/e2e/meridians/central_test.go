// Package meridians tests Meridians and its central plane as two processes.
package meridians

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
	"github.com/waymark/waymark/testdata/e2e"
	"github.com/waymark/waymark/testdata/served"
)

// TestRemoteCentral runs the central plane's transcripts again with that plane
// in a process of its own, along with those that need one.
func TestRemoteCentral(t *testing.T) {
	binary := e2e.Binary(t, "meridians-central")
	scripts, err := filepath.Glob("../../meridians/central_*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found no scripts: %v", err)
	}
	transcript.Run(t, transcript.Params{
		Package:    "../../../cmd/meridians",
		Transports: []string{"http"},
		Script: testscript.Params{
			Files: append(scripts, "../../meridians-central/relayed"),
			Setup: func(env *testscript.Env) error { return useRemoteCentral(t, env, binary) },
		},
	})
}

// useRemoteCentral points a script at a seeded central plane, through a proxy that logs each request.
func useRemoteCentral(t *testing.T, env *testscript.Env, binary string) error {
	target, err := serveCentral(t, env, binary)
	if err != nil {
		return err
	}
	requests, err := os.Create(filepath.Join(env.WorkDir, "requests"))
	if err != nil {
		return err
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(requests, r.Method, r.URL.Path, r.Header.Get("Authorization"))
		forward.ServeHTTP(w, r)
	}))
	env.Defer(func() {
		proxy.Close()
		requests.Close()
	})
	env.Setenv("MERIDIANS_CENTRAL_URL", proxy.URL)
	env.Setenv("MERIDIANS_CENTRAL_TOKEN", "test-token-of-local-desk")
	return nil
}

func serveCentral(t *testing.T, env *testscript.Env, binary string) (*url.URL, error) {
	var tokens []string
	for caller, scope := range map[string]string{
		"local-desk": "director", "atlas-desk": "director", "harbour-desk": "director", "ledger-desk": "admin", "tundra-desk": "owner",
	} {
		tokens = append(tokens, fmt.Sprintf(`{"token": "test-token-of-%s", "caller": %[1]q, "scopes": [%q]}`, caller, scope))
	}
	file := filepath.Join(env.WorkDir, "central-tokens.json")
	if err := os.WriteFile(file, []byte(`{"format": 1, "tokens": [`+strings.Join(tokens, ",")+`]}`), 0o600); err != nil {
		return nil, err
	}
	seed := exec.Command(binary, "seed")
	seed.Env = []string{"MERIDIANS_CENTRAL_STORE=" + filepath.Join(env.WorkDir, "central.db"), "MERIDIANS_CENTRAL_TOKENS=" + file}
	if out, err := seed.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, out)
	}
	server := served.Start(t, binary, seed.Env...)
	env.Defer(func() { _ = server.Kill() })
	return url.Parse(server.URL)
}
