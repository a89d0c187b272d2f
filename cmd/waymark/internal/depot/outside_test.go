package depot

import (
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/explore"
	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/transcript"
)

var update = flag.Bool("update", false, "rewrite the goldens")

// listen serves the fixture's routes and MCP, and returns their URL.
func (f fixture) listen() string {
	mux := http.NewServeMux()
	mux.Handle("/mcp", mcpserver.Handler(f.server))
	mux.Handle("/", httpserver.Handler(f.server))
	server := httptest.NewServer(mux)
	f.Cleanup(server.Close)
	return server.URL
}

func holds(t *testing.T, report string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !strings.Contains(report, line) {
			t.Errorf("the report lacks %q:\n%s", line, report)
		}
	}
}

func TestTranscripts(t *testing.T) {
	url := start(t).listen()
	var report strings.Builder
	err := transcript.Check(&report, transcript.Params{Update: *update, Manifest: "api/manifest.json", Script: testscript.Params{
		Dir:   "testdata",
		Setup: func(env *testscript.Env) error { env.Setenv("SERVER", url); return nil },
	}})
	if err != nil {
		t.Error(err)
	}
	holds(t, report.String(), "walk.txtar (passed on http, routes", "took 4 of 7 specs and 3 of 6 moves", "spec not taken: ship_crate")
}

func TestExplore(t *testing.T) {
	f := start(t)
	p := explore.Params{URL: f.listen(), RequireAll: true}
	var reads, all strings.Builder
	if err := explore.Check(t.Context(), &reads, p); !errors.Is(err, explore.ErrFailed) || f.writes.Load() != 0 {
		t.Errorf("without writes: %v after %d writes", err, f.writes.Load())
	}
	holds(t, reads.String(), "and 2 of 5 specs", "FAIL depot_run_op scrap_crate: a write", "weigh_crate: not implemented")
	p.Writes = true
	if err := explore.Check(t.Context(), &all, p); err != nil {
		t.Error(err)
	}
	holds(t, all.String(), "reached 6 of 6 tools and 5 of 5 specs", "depot_list_crates → get_crate → scrap_crate → scrap_crate")
}
