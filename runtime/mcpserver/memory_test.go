package mcpserver_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/bulk"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
)

const bulkSize = 1 << 20

// sendEveryWay sends one tool call on stdio, and to /mcp in forms that do and do not need the SDK.
// The members of _meta that it is given must each end in a comma.
func sendEveryWay(t *testing.T, srv *waymark.Server, what, tool, args, meta, want string) {
	t.Helper()
	message := func(meta string) string {
		return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + args + `,"_meta":{` + meta +
			`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
	}
	for way, text := range map[string]string{"/mcp": message(meta), "the SDK": message(`"progressToken":1,` + meta)} {
		r := httptest.NewRequest(http.MethodPost, "http://localhost/mcp", strings.NewReader(text))
		r.Header = http.Header{"Content-Type": {"application/json"}, "Mcp-Protocol-Version": {"2026-07-28"}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {tool}}
		w, handler := httptest.NewRecorder(), mcpserver.Handler(srv)
		bulk.InProportion(t, what+" by "+way, bulkSize, func() { handler.ServeHTTP(w, r) })
		caller.Contains(t, w.Body.String(), want)
	}
	var out bytes.Buffer
	in := strings.NewReader(message(meta))
	bulk.InProportion(t, what+" on stdio", bulkSize, func() {
		if err := mcpserver.ServeStdio(t.Context(), srv, in, &out); err != nil {
			t.Error(err)
		}
	})
	caller.Contains(t, out.String(), want)
}

func TestArgumentsTakeMemoryInProportion(t *testing.T) {
	const accepted, label = `"ok":true`, `{"action":"label","meta":{"owner":"","source":"","why":""},"ids":`
	for _, c := range []struct{ tool, frame, item, want string }{
		{"echo", `{"nope":[*]}`, `0`, "nope: is not a known"},
		{"echo", `{"free":[*],"nope":1}`, `[{}]`, "nope: is not a known"},
		{"echo", `{"grid":[*,0]}`, `[]`, "expected a list"},
		{"echo", `{"rows":[*],"nope":1}`, `"\n"`, "nope: is not a known"},
		{"echo", `{"tags":[*,"7"]}`, `"#"`, "repeats item 7"},
		{"echo", `{"counts":{*,"7":0}}`, `"#":0`, "counts.7: is given twice"},
		{"echo", `{*}`, `"":0`, "is not a known"},
		{"echo", `{"comment":{"text":"","replies":[*]}}`, `{}`, "is required"},
		{"echo", `{"nope":` + strings.Repeat("[", 60) + "*" + strings.Repeat("]", 60) + "}", `{ }`, "nope: is not a known"},
		{"echo", `"{\"nope\":[*]}"`, `0`, "nope: is not a known"},
		{"bulk", label + `[*]}`, `0`, accepted},
		{"bulk", label + `"[*]"}`, `\"1\"`, accepted},
	} {
		sendEveryWay(t, constructs.Start(t).Server, c.frame, "constructs_"+c.tool, bulk.Text(bulkSize, c.frame, c.item), "", c.want)
	}
}

func TestMetaTakesMemoryInProportion(t *testing.T) {
	for frame, item := range map[string]string{`"x":[*],`: `{}`, `*,`: `"#":0`, `"io.modelcontextprotocol/clientInfo":{"icons":[*],"name":"a","version":"1"},`: `{}`} {
		sendEveryWay(t, constructs.Start(t).Server, "_meta "+frame, "constructs_echo", `{"big":7}`, bulk.Text(bulkSize, frame, item), `"result":{"big":7}`)
	}
}

func TestGenericCallsAndRoutesTakeMemoryInProportion(t *testing.T) {
	srv := catalog.Start(t).Server
	for frame, item := range map[string]string{`{"id":"get_crate","args":{"nope":[*]}}`: `0`, `{"id":"get_crate","args":{*},"nope":1}`: `"#":0`, `{"id":"get_crate","args":{},*}`: `"#":0`} {
		args := bulk.Text(bulkSize, frame, item)
		sendEveryWay(t, srv, frame, "depot_query", args, "", "is not a known")
		r, w := httptest.NewRequest(http.MethodPost, "/api/depot_query?other=1", strings.NewReader(args)), httptest.NewRecorder()
		bulk.InProportion(t, frame+" on a route", bulkSize, func() { httpserver.Handler(srv).ServeHTTP(w, r) })
		caller.Contains(t, w.Body.String(), "is not a known")
	}
	r, w := httptest.NewRequest(http.MethodPost, "/api/depot_query?id=get_crate&"+strings.Repeat("a&", bulkSize/2), nil), httptest.NewRecorder()
	bulk.InProportion(t, "a long query", bulkSize, func() { httpserver.Handler(srv).ServeHTTP(w, r) })
	caller.Contains(t, w.Body.String(), "is not a known")
}
