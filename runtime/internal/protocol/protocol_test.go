package protocol_test

import (
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/waymark/waymark/runtime/internal/protocol"
)

func TestAllAreThoseOfTheSDK(t *testing.T) {
	if got, want := protocol.All(), mcp.SupportedProtocolVersions(); !slices.Equal(got, want) {
		t.Errorf("got %v, but the SDK speaks %v", got, want)
	}
}
