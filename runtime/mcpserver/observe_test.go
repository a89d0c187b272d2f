package mcpserver_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/waymark/waymark/runtime/auth"
	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/limit"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
)

// auditLog receives each observation as "caller|transport|tool|spec|code".
type auditLog chan string

func newAuditLog() auditLog { return make(auditLog, 256) }

func (l auditLog) option() waymark.Option {
	return waymark.WithObserver(func(ctx context.Context, o waymark.Observation) {
		line := fmt.Sprintf("%s|%s|%s|%s|%s", o.Caller.ID, o.Transport, o.Tool, o.Spec, o.Code)
		if ctx.Err() != nil || o.Duration < 0 || o.Duration > time.Minute {
			line += fmt.Sprintf(" after %v, with %v", o.Duration, ctx.Err())
		}
		l <- line
	})
}

// expect checks all that has been observed since it was last called. An empty want stands for nothing.
func (l auditLog) expect(t *testing.T, want string) {
	t.Helper()
	var got []string
	for len(l) > 0 {
		got = append(got, <-l)
	}
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("observed %q, want %q", got, want)
	}
}

const token = "a-token-of-some-length"

// guardedMux serves both HTTP transports behind the checks of Origin and of the token.
func guardedMux(t *testing.T, srv *waymark.Server) http.Handler {
	tokens, err := auth.ParseTokens(srv.Definition(), []byte(`{"format":1,"tokens":[{"token":"`+token+`","caller":"ann"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/mcp", mcpserver.Handler(srv))
	mux.Handle("/", httpserver.Handler(srv))
	h, err := auth.Require(srv, mux, auth.Config{Verifiers: []auth.Verifier{tokens}})
	if err != nil {
		t.Fatal(err)
	}
	return httpserver.Guard(srv, h)
}

func TestObserverOverHTTP(t *testing.T) {
	log := newAuditLog()
	panics := waymark.WithObserver(func(context.Context, waymark.Observation) { panic("a broken observer") })
	srv, _ := newSurfaceWith(t, "a", nil, panics, log.option())
	h := guardedMux(t, srv)
	call := func(tool string, more ...string) string {
		return request(1, "tools/call", append(more, `"name":"`+tool+`","arguments":{"n":1}`)...)
	}
	direct, huge := []string{"Mcp-Protocol-Version", "2025-11-25"}, strings.Repeat(" ", 4<<20+1)
	for _, c := range []struct {
		name, path, body string
		headers          []string
		status           int
		want             string
	}{
		{"route", "/echo", `{"n":1}`, nil, 200, "ann|http||echo|"},
		{"route: not JSON", "/echo", `{`, nil, 400, "ann|http||echo|invalid_argument"},
		{"route: too large", "/echo", huge, nil, 413, "ann|http||echo|too_large"},
		{"route: scope", "/wipe", ``, nil, 403, "ann|http||wipe|forbidden"},
		{"route: unknown", "/nope", ``, nil, 404, "ann|http|||not_found"},
		{"route: wrong method", "/healthz", ``, nil, 405, "ann|http|||invalid_argument"},
		{"route: no token", "/echo", ``, []string{"Authorization", ""}, 401, "|http||echo|unauthenticated"},
		{"route: origin", "/echo", ``, []string{"Origin", "https://other.example"}, 403, "|http||echo|forbidden"},
		{"direct", "/mcp", call("a_echo"), direct, 200, "ann|mcp|a_echo|echo|"},
		{"direct: scope", "/mcp", call("a_wipe"), direct, 403, "ann|mcp|a_wipe|wipe|forbidden"},
		{"SDK", "/mcp", call("a_old"), nil, 200, "ann|mcp|a_old|echo|"},
		{"SDK: scope", "/mcp", call("a_wipe"), nil, 403, "ann|mcp|a_wipe|wipe|forbidden"},
		{"stream", "/mcp", call("a_echo", `"_meta":{"progressToken":1}`), nil, 200, "ann|mcp|a_echo|echo|"},
		{"unknown tool", "/mcp", call("a_ecko"), nil, 200, "ann|mcp|a_ecko||not_found"},
		{"wrong header", "/mcp", echo(1, "1"), stateless("tools/call", "a_wait"), 400, "ann|mcp|a_echo|echo|invalid_argument"},
		{"wrong version", "/mcp", call("a_echo"), []string{"Mcp-Protocol-Version", "1999-01-01"}, 400, "ann|mcp|a_echo|echo|invalid_argument"},
		{"not JSON", "/mcp", `{`, nil, 400, "ann|mcp|||invalid_argument"},
		{"too large", "/mcp", huge, nil, 413, "ann|mcp|||too_large"},
		{"bad token", "/mcp", call("a_echo"), []string{"Authorization", "Bearer x" + token}, 401, "|mcp|a_echo|echo|unauthenticated"},
		{"origin", "/mcp", call("a_echo"), []string{"Origin", "https://other.example"}, 403, "|mcp|a_echo|echo|forbidden"},
		{"a list is no call", "/mcp", request(1, "tools/list"), nil, 200, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, w := newPost(t.Context(), c.body, append([]string{"Authorization", "Bearer " + token}, c.headers...)...), httptest.NewRecorder()
			r.URL.Path = c.path
			if h.ServeHTTP(w, r); w.Code != c.status {
				t.Errorf("status %d, want %d: %s", w.Code, c.status, w.Body)
			}
			log.expect(t, c.want)
		})
	}
}

func TestObserverOnStdio(t *testing.T) {
	log := newAuditLog()
	srv, _ := newSurfaceWith(t, "a", nil, log.option())
	for _, c := range [][2]string{
		{echo(1, "1"), "|mcp|a_echo|echo|"},
		{request(1, "tools/call", meta, `"name":"a_wipe"`), "|mcp|a_wipe|wipe|forbidden"},
		{request(1, "tools/call", meta, `"name":"a_ecko"`), "|mcp|a_ecko||not_found"},
		{request(1, "tools/call", meta, `"name":5`), "|mcp|||invalid_argument"},
		{strings.Replace(echo(1, "1"), "2026-07-28", "2031-01-01", 1), "|mcp|a_echo|echo|invalid_argument"},
		{`{`, "|mcp|||invalid_argument"},
		{strings.Repeat("x", 5<<20), "|mcp|||too_large"},
		{wait(1) + "\n" + cancellation(1), "|mcp|a_wait|wait|timeout"},
		{request(1, "tools/list", meta), ""},
	} {
		if err := await(t, serveLines(t.Context(), srv, io.Discard, c[0])); err != nil {
			t.Fatal(err)
		}
		log.expect(t, c[1])
	}
}

func TestObserverOnATeamsOwnServer(t *testing.T) {
	log, sdk := newAuditLog(), mcp.NewServer(&mcp.Implementation{Name: "own"}, nil)
	for _, name := range []string{"a", "b"} {
		srv, _ := newSurfaceWith(t, name, nil, log.option())
		mcpserver.Mount(sdk, srv)
	}
	h := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdk }, &mcp.StreamableHTTPOptions{Stateless: true})
	for tool, want := range map[string]string{"b_echo": "|mcp|b_echo|echo|", "c_echo": "|mcp|c_echo||not_found"} {
		post(t.Context(), h, request(1, "tools/call", `"name":"`+tool+`","arguments":{"n":1}`))
		log.expect(t, want)
	}
}

func TestObserverSeesWhatMiddlewareDoes(t *testing.T) {
	asBob := func(next waymark.Handler) waymark.Handler {
		return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
			return next(waymark.WithCaller(ctx, waymark.Caller{ID: "bob"}), req)
		}
	}
	log := newAuditLog()
	srv, _ := newSurfaceWith(t, "a", nil, log.option(), waymark.WithMiddleware(limit.Rate(1, time.Hour), asBob))
	for _, want := range []string{"bob||a_echo|echo|", "||a_echo|echo|rate_limited"} {
		srv.Call(t.Context(), waymark.Request{Tool: "a_echo", Args: []byte(`{"n":1}`)})
		log.expect(t, want)
	}
}
