package mcpserver_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/waymark/waymark/runtime/mcpserver"
)

func TestMountBesideOtherTools(t *testing.T) {
	ctx := t.Context()
	sdk := mcp.NewServer(&mcp.Implementation{Name: "team"}, &mcp.ServerOptions{Instructions: "Be brief.", PageSize: 1})
	for _, name := range []string{"a_echo", "own_1", "own_2"} {
		mcp.AddTool(sdk, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "the team's"}}}, nil, nil
		})
	}
	sdk.AddTool(&mcp.Tool{Name: "own_3", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "the team's refusal"}
		})
	for _, name := range []string{"a", "b"} {
		srv, _ := newSurface(t, name)
		mcpserver.Mount(sdk, srv)
	}
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := sdk.Connect(ctx, serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "t"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	contains(t, client.InitializeResult().Instructions, "Be brief.", "All about a.", "All about b.")

	var names []string
	for tool, err := range client.Tools(ctx, nil) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	if want := []string{"a_echo", "a_wait", "b_echo", "b_wait", "own_1", "own_2", "own_3"}; !slices.Equal(names, want) {
		t.Errorf("listed %v, want %v", names, want)
	}

	for name, want := range map[string]string{"own_1": "the team's", "a_echo": "invalid_argument", "b_wipe": "forbidden"} {
		result, err := client.CallTool(ctx, &mcp.CallToolParams{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		contains(t, result.Content[0].(*mcp.TextContent).Text, want)
	}
	if _, err := client.CallTool(ctx, &mcp.CallToolParams{Name: "own_3"}); err == nil || !strings.Contains(err.Error(), "the team's refusal") {
		t.Errorf("a tool of the team's that refuses its arguments gave %v", err)
	}
	for _, surface := range []string{"a", "b"} {
		_, err := client.CallTool(ctx, &mcp.CallToolParams{Name: surface + "_ecko"})
		if err == nil {
			t.Fatal("an unknown tool answered")
		}
		contains(t, err.Error(), `did you mean "`+surface+`_echo"?`)

		manual, err := client.ReadResource(ctx, &mcp.ReadResourceParams{URI: "waymark://" + surface + "/manual"})
		if err != nil {
			t.Fatal(err)
		}
		contains(t, manual.Contents[0].Text, "# Manual of "+surface)
	}
}
