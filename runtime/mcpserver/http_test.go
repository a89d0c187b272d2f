package mcpserver_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestHTTPAnswers(t *testing.T) {
	srv, _ := newSurface(t, "a")
	all := mcpserver.Handler(srv, mcpserver.WithAllowedHosts("https://app.example"))
	newest := mcpserver.Handler(srv, mcpserver.WithProtocols("2026-07-28"))
	callEcho, list := stateless("tools/call", "a_echo"), stateless("tools/list", "")
	for _, c := range []struct {
		name    string
		handler http.Handler
		body    string
		headers []string
		status  int
		want    string
	}{
		{"call", all, "\ufeff" + echo(1, "9007199254740993") + "\r\n", callEcho, 200, `"result":9007199254740993`},
		{"handshake", all, initialize, nil, 200, `"protocolVersion":"2025-11-25"`},
		{"client that takes only JSON", all, request(1, "tools/list"), []string{"Accept", "application/json"}, 200, "a_echo"},
		{"alias", all, request(1, "tools/call", `"name":"a_old","arguments":{"n":1}`), nil, 200, `"ok":true`},
		{"mis-scoped", all, request(1, "tools/call", `"name":"a_wipe"`), nil, 200, `"isError":true`},
		{"unknown tool", all, request(1, "tools/call", meta, `"name":"a_ecko"`), stateless("tools/call", "a_ecko"), 400,
			`"code":-32602,"message":"unknown tool \"a_ecko\"; did you mean \"a_echo\"?"`},
		{"unknown method", all, request(1, "x", meta), stateless("x", ""), 404, "-32601"},
		{"unknown method after a handshake", all, request(1, "x"), nil, 200, "-32601"},
		{"no params", all, `{"jsonrpc":"2.0","id":1,"method":"tools/call"}`, nil, 400, "-32600"},
		{"no _meta", all, request(1, "tools/list"), list, 400, "-32602"},
		{"other name in the header", all, echo(1, "1"), stateless("tools/call", "a_wait"), 400, "-32020"},
		{"other version in the header", all, echo(1, "1"), []string{"Mcp-Protocol-Version", "2025-11-25"}, 400, "-32020"},
		{"unknown version", all, request(1, "ping"), []string{"Mcp-Protocol-Version", "1999-01-01"}, 400, "-32022"},
		{"empty", all, "", nil, 400, "-32700"},
		{"malformed", all, "{", nil, 400, "-32700"},
		{"deep", all, echo(1, nested(64)), callEcho, 400, "nests over 64"},
		{"large", all, echo(1, `"`+strings.Repeat("x", 4<<20)+`"`), callEcho, 413, "over 4 MiB"},
		{"form", all, initialize, []string{"Content-Type", "text/plain"}, 415, "application/json"},
		{"foreign origin", all, initialize, []string{"Origin", "https://other.example"}, 403, "forbidden"},
		{"allowed origin", all, initialize, []string{"Origin", "https://app.example"}, 200, "serverInfo"},
		{"newest: call", newest, echo(1, "1"), callEcho, 200, `"ok":true`},
		{"newest: initialize", newest, initialize, nil, 404, `-32601,"message":"this server speaks MCP 2026-07-28`},
		{"newest: no _meta", newest, request(1, "tools/list"), nil, 400, "-32602"},
		{"newest: no version header", newest, request(1, "tools/list", meta), list[2:], 400, "-32020"},
		{"newest: no method header", newest, request(1, "tools/list", meta), list[:2], 400, "-32020"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := post(t.Context(), c.handler, c.body, c.headers...)
			if w.Code != c.status {
				t.Errorf("status %d, want %d", w.Code, c.status)
			}
			contains(t, w.Header().Get("Content-Type"), "application/json")
			contains(t, w.Body.String(), c.want)
		})
	}
}

func TestHTTPCallerComesFromTheContext(t *testing.T) {
	srv, _ := newSurface(t, "a")
	h := mcpserver.Handler(srv)
	admin := waymark.WithCaller(t.Context(), waymark.Caller{ID: "root", Scopes: []string{"admin"}})
	list := request(1, "tools/list", meta)
	contains(t, post(admin, h, list, stateless("tools/list", "")...).Body.String(), "a_wipe", `"cacheScope":"private"`)
	contains(t, post(admin, h, request(1, "tools/call", `"name":"a_wipe"`)).Body.String(), `"ok":true`)
	for _, body := range []string{request(1, "tools/list"), initialize, request(1, "tools/call", `"name":"a_wipee"`)} {
		if got := post(t.Context(), h, body).Body.String(); strings.Contains(got, `a_wipe\"`) || strings.Contains(got, `a_wipe"`) || strings.Contains(got, "a_wipe.") {
			t.Errorf("an admin's tool is shown to the local caller: %s", got)
		}
	}
}

func TestHTTPStreamsProgress(t *testing.T) {
	srv, p := newSurface(t, "a")
	close(p.release)
	w := post(t.Context(), mcpserver.Handler(srv), request(1, "tools/call", `"name":"a_wait","_meta":{"progressToken":7}`))
	contains(t, w.Header().Get("Content-Type"), "text/event-stream")
	progress, answer, _ := strings.Cut(w.Body.String(), "\n\n")
	contains(t, progress, `"progressToken":7`, `"progress":1`, `"total":2`)
	contains(t, answer, `"ok":true`)
}

func TestHTTPCancelsWhenTheClientLeaves(t *testing.T) {
	srv, p := newSurface(t, "a")
	ctx, leave := context.WithCancel(t.Context())
	go post(ctx, mcpserver.Handler(srv), request(1, "tools/call", meta, `"name":"a_wait"`), stateless("tools/call", "a_wait")...)
	await(t, p.started)
	leave()
	await(t, p.cancelled)
}

func TestHTTPCancelsOnlyTheSendersCall(t *testing.T) {
	srv, p := newSurface(t, "a")
	h := mcpserver.Handler(srv)
	start := func() (session []string, answer chan *httptest.ResponseRecorder) {
		session = []string{"Mcp-Session-Id", post(t.Context(), h, initialize).Header().Get("Mcp-Session-Id")}
		answer = make(chan *httptest.ResponseRecorder, 1)
		go func() { answer <- post(t.Context(), h, request(1, "tools/call", `"name":"a_wait"`), session...) }()
		await(t, p.started)
		return session, answer
	}
	session, cancelled := start()
	_, other := start()
	if w := post(t.Context(), h, cancellation(1), session...); w.Code != http.StatusAccepted {
		t.Errorf("status %d", w.Code)
	}
	contains(t, await(t, cancelled).Body.String(), `"code":"timeout"`)
	close(p.release)
	contains(t, await(t, other).Body.String(), `"ok":true`)
}

func BenchmarkHTTPCall(b *testing.B) {
	srv, _ := newSurface(b, "a")
	h, body := mcpserver.Handler(srv), echo(1, "1")
	for b.Loop() {
		if w := post(b.Context(), h, body, stateless("tools/call", "a_echo")...); w.Code != http.StatusOK {
			b.Fatal(w.Body)
		}
	}
}
