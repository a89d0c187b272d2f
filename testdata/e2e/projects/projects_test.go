// Package projects tests the projects that the waymark command makes, by building them against this checkout.
package projects

import (
	"path/filepath"
	"testing"

	"github.com/waymark/waymark/testdata/e2e"
)

// TestProjects gives each script the folder of the built tracker in $BUNDLED.
func TestProjects(t *testing.T) {
	e2e.Scripts(t, e2e.Vars("BUNDLED="+filepath.Dir(e2e.Binary(t, "tracker"))))
}
