package transcript_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/loopback"
)

var update = flag.Bool("update", false, "rewrite the goldens")

func TestGenericAndStagedCalls(t *testing.T) {
	url := loopback.Serve(t, catalog.Start(t).Server)
	var report strings.Builder
	err := transcript.Check(&report, transcript.Params{Update: *update, Manifest: "../../testdata/fixtures/catalog/api/manifest.json", Script: testscript.Params{
		Dir:   "testdata/generic",
		Setup: func(env *testscript.Env) error { env.Setenv("SERVER", url); return nil },
	}})
	if err != nil {
		t.Error(err)
	}
	caller.Contains(t, report.String(), "walk.txtar (passed on http, routes", "took 4 of 7 specs and 3 of 6 moves", "spec not taken: ship_crate")
}
