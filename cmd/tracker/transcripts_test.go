package main

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
)

var updateGoldens = flag.Bool("update", false, "write the goldens of testdata/tracker")

func TestTranscripts(t *testing.T) {
	transcript.Run(t, transcript.Params{
		Script:          testscript.Params{Dir: "../../testdata/tracker"},
		Package:         ".",
		Update:          *updateGoldens,
		RequireCoverage: true,
	})
}
