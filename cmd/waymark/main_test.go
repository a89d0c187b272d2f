package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/testdata/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"waymark": main})
}

// TestCLI runs the scripts that need nothing but the command.
func TestCLI(t *testing.T) {
	cli.Run(t, "../../testdata/cli")
}
