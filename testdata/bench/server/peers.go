package main

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"
	mcpgo "github.com/mark3labs/mcp-go/mcp"
	mcpgoserver "github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/bench/shop"
)

// The peers write by hand the answer that Waymark generates.

type envelope[R any] struct {
	OK          bool         `json:"ok"`
	Say         string       `json:"say"`
	WorkingSet  struct{}     `json:"working_set"`
	Result      R            `json:"result"`
	Affordances []affordance `json:"affordances"`
	NextAction  affordance   `json:"next_action"`
}

type affordance struct {
	Tool string           `json:"tool"`
	Args map[string]int64 `json:"args"`
	Kind string           `json:"kind"`
	When string           `json:"when"`
	HTTP *link            `json:"http,omitempty"`
}

type link struct {
	Method string `json:"method"`
	Path   string `json:"path"`
}

func itemAnswer(id int64, onRoutes bool) envelope[shop.Item] {
	found := item(id)
	number := strconv.FormatInt(found.ID, 10)
	next := affordance{Tool: "shop_list_items", Args: map[string]int64{"from": found.ID}, Kind: "query", When: "to see those after it"}
	if onRoutes {
		next.HTTP = &link{http.MethodGet, "/api/list_items?from=" + number}
	}
	return envelope[shop.Item]{OK: true, Say: "Item " + number + " is " + string(found.State) + ".", Result: found, Affordances: []affordance{next}, NextAction: next}
}

func listAnswer() envelope[shop.ListItemsResult] {
	next := affordance{Tool: "shop_get_item", Args: map[string]int64{"id": stock[0].ID}, Kind: "query", When: "to read the first"}
	return envelope[shop.ListItemsResult]{
		OK: true, Say: "Showing " + strconv.Itoa(len(stock)) + " items.", Result: shop.ListItemsResult{Items: stock},
		Affordances: []affordance{next}, NextAction: next,
	}
}

const (
	getSchema  = `{"type":"object","properties":{"id":{"type":"integer","minimum":1},"note":{"type":"string","maxLength":200}},"required":["id"],"additionalProperties":false}`
	listSchema = `{"type":"object","properties":{"from":{"type":"integer","minimum":1}},"required":["from"],"additionalProperties":false}`
)

// sdkHandler uses the typed AddTool. Its output type is any, which spares it
// validating results, as Waymark does not.
func sdkHandler() (http.Handler, error) {
	var get, list jsonschema.Schema
	if err := json.Unmarshal([]byte(getSchema), &get); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(listSchema), &list); err != nil {
		return nil, err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "0.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "shop_get_item", InputSchema: &get},
		func(_ context.Context, _ *mcp.CallToolRequest, args shop.GetItemArgs) (*mcp.CallToolResult, any, error) {
			return nil, itemAnswer(args.ID, false), nil
		})
	mcp.AddTool(server, &mcp.Tool{Name: "shop_list_items", InputSchema: &list},
		func(context.Context, *mcp.CallToolRequest, shop.ListItemsArgs) (*mcp.CallToolResult, any, error) {
			return nil, listAnswer(), nil
		})
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}), nil
}

func mcpGoHandler() (http.Handler, error) {
	server := mcpgoserver.NewMCPServer("shop", "0.0.0", mcpgoserver.WithInputSchemaValidation())
	server.AddTool(mcpgo.NewToolWithRawSchema("shop_get_item", "", json.RawMessage(getSchema)),
		func(_ context.Context, call mcpgo.CallToolRequest) (*mcpgo.CallToolResult, error) {
			return mcpgo.NewToolResultStructuredOnly(itemAnswer(int64(call.GetInt("id", 0)), false)), nil
		})
	server.AddTool(mcpgo.NewToolWithRawSchema("shop_list_items", "", json.RawMessage(listSchema)),
		func(context.Context, mcpgo.CallToolRequest) (*mcpgo.CallToolResult, error) {
			return mcpgo.NewToolResultStructuredOnly(listAnswer()), nil
		})
	return mcpgoserver.NewStreamableHTTPServer(server, mcpgoserver.WithStateLess(true)), nil
}

func bareHandler() (http.Handler, error) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/items/{id}", func(w http.ResponseWriter, r *http.Request) {
		id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
		if err != nil || id < 1 || utf8.RuneCountInString(r.URL.Query().Get("note")) > 200 {
			http.Error(w, "invalid arguments", http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(itemAnswer(id, true))
	})
	return mux, nil
}
