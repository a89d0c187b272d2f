package prefect

import (
	"testing"

	"github.com/waymark/waymark/testdata/e2e"
	"github.com/waymark/waymark/testdata/need"
)

// TestPrefect uses a real server through the import of its document. The server
// has more flows than the 200 that it gives in one reply.
func TestPrefect(t *testing.T) {
	document := need.Shared(t, "openapi/prefect.json")
	server := Start(t)
	server.SeedFlows(237)
	e2e.Scripts(t, e2e.Vars("DOCUMENT="+document, "API="+server.API))
}
