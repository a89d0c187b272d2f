package browser

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/auth"
	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/catalog/api"
)

const (
	root   = "../../../.."
	checks = root + "/testdata/clients"
)

func TestInChromium(t *testing.T) {
	t.Setenv("CHROMIUM", requireBrowser(t))
	dir := t.TempDir()
	run(t, root, "go", "build", "-o", dir+string(filepath.Separator), "./cmd/waymark", "./cmd/tracker")
	tool, tracker := filepath.Join(dir, "waymark"), filepath.Join(dir, "tracker")
	t.Run("offline", func(t *testing.T) {
		run(t, ".", tool, "gen", "testdata/wide", "--out", filepath.Join(dir, "wide"))
		run(t, checks, "node", "map.ts", filepath.Join(dir, "wide", "map.html"))
	})
	t.Run("console", func(t *testing.T) {
		script := filepath.Join(dir, "way.txtar")
		run(t, checks, "node", "console.ts", serveTracker(t, tracker), serveDepot(t), script)
		run(t, root, tool, "test", "--package", "./cmd/tracker", script, "--update")
		if data, err := os.ReadFile(script); err != nil || !strings.Contains(string(data), "-- way.golden --") {
			t.Errorf("no answers were recorded (%v):\n%s", err, data)
		}
	})
}

// requireBrowser returns the path of Chromium.
func requireBrowser(t *testing.T) string {
	missing := t.Skip
	if os.Getenv("WAYMARK_REQUIRE_TOOLS") == "1" {
		missing = t.Fatal
	}
	if exec.CommandContext(t.Context(), "node", "-e", "process.exit(process.features.typescript ? 0 : 1)").Run() != nil {
		missing("needs Node 22.18 or later on PATH")
	}
	if _, err := os.Stat(checks + "/node_modules/playwright-core"); err != nil {
		missing("needs `npm ci` in testdata/clients")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing("needs Chromium on PATH")
	return ""
}

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Fatal(program, args, err)
	}
}

// serveTracker serves an empty store, with no setting of the caller's, until the test ends.
func serveTracker(t *testing.T, binary string) string {
	cmd := exec.CommandContext(t.Context(), binary, "serve", "--addr", "127.0.0.1:0")
	cmd.Env = []string{"TRACKER_STORE=" + filepath.Join(t.TempDir(), "tracker.db")}
	stderr, err := cmd.StderrPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for log := bufio.NewScanner(stderr); log.Scan(); {
		if _, url, ok := strings.Cut(log.Text(), "url="); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return url + "/"
		}
		t.Log(log.Text())
	}
	t.Fatal("the tracker ended before it served")
	return ""
}

// depot has the handlers that console.ts calls.
type depot struct{ api.Service }

func (depot) GetCrate(_ context.Context, args api.GetCrateArgs) (api.Crate, error) {
	return api.Crate{ID: args.ID, Label: "pears"}, nil
}

func (depot) ScrapCrate(_ context.Context, args api.ScrapCrateArgs) (api.ScrapCrateResult, error) {
	return api.ScrapCrateResult{Scrapped: args.ID}, nil
}

// serveDepot serves generic and staged specs, under a prefix and behind tokens.
func serveDepot(t *testing.T) string {
	srv, err := waymark.NewServer[api.Service](api.Surface, depot{})
	if err != nil {
		t.Fatal(err)
	}
	tokens, err := auth.ParseTokens(srv.Definition(), []byte(`{"format": 1, "tokens": [
		{"token": "token-of-the-clerk", "caller": "clerk", "scopes": ["clerk"]},
		{"token": "token-of-a-visitor", "caller": "visitor", "scopes": []}]}`))
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/mcp", mcpserver.Handler(srv))
	mux.Handle("/", httpserver.Handler(srv))
	gate, err := auth.Require(srv, mux, auth.Config{Verifiers: []auth.Verifier{tokens}})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.StripPrefix("/v1", gate))
	t.Cleanup(server.Close)
	return server.URL + "/v1/"
}
