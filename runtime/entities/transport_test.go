package entities_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/entities/plain"
	"github.com/waymark/waymark/testdata/fixtures/loopback"
)

func TestUsesAreServedAndExplainedOverHTTP(t *testing.T) {
	url := loopback.Serve(t, plain.Start(t).Server)
	send := func(method, path, body string) string {
		req := caller.Must(http.NewRequestWithContext(t.Context(), method, url+path, strings.NewReader(body)))
		req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		reply, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = reply.Body.Close() }()
		return string(caller.Must(io.ReadAll(reply.Body)))
	}
	rpc := func(method, params string) string {
		return send(http.MethodPost, "/mcp", `{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":`+params+`}`)
	}
	const (
		uses      = `"uses":[{"entity":"shelf","bind":{"shelf_id":"result.ids[*]"},"calls":["library_list_books"]}]`
		explained = "says what the ids in an answer are good for"
	)
	caller.Contains(t, send(http.MethodGet, "/api/list_shelves", ""), uses)
	caller.Contains(t, rpc("tools/call", `{"name":"library_list_shelves"}`), uses)
	caller.Contains(t, rpc("tools/list", `{}`), `"uses":{"type":"array"`)
	caller.Contains(t, rpc("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`), explained)
	caller.Contains(t, send(http.MethodGet, "/api/agent", ""), explained)
}
