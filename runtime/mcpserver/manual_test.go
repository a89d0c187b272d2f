package mcpserver_test

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/entities"
)

func TestInstructionsTellOfUsesOnlyWithEntities(t *testing.T) {
	without, _ := newSurface(t, "a")
	for srv, want := range map[*waymark.Server]bool{without: false, entities.Start(t).Server: true} {
		sdk := mcp.NewServer(&mcp.Implementation{Name: "team"}, nil)
		mcpserver.Mount(sdk, srv)
		serverEnd, clientEnd := mcp.NewInMemoryTransports()
		if _, err := sdk.Connect(t.Context(), serverEnd, nil); err != nil {
			t.Fatal(err)
		}
		client, err := mcp.NewClient(&mcp.Implementation{Name: "t"}, nil).Connect(t.Context(), clientEnd, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = client.Close() })
		if text := client.InitializeResult().Instructions; strings.Contains(text, `"uses"`) != want {
			t.Errorf("the instructions of %s are %s", srv.Definition().Name, text)
		}
	}
}
