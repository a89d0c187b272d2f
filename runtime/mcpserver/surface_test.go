package mcpserver_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/runtime/wire"
)

// probe lets a test follow and steer the tool "wait".
type probe struct{ started, release, cancelled chan struct{} }

const echoSchema = `{"type":"object","properties":{"n":{"type":"integer","maximum":9007199254740993}}}`

// newSurface serves NAME_echo, which returns its argument n; NAME_wait, which
// reports progress and blocks; and NAME_wipe, for admins.
func newSurface(t testing.TB, name string, protocols ...string) (*waymark.Server, *probe) {
	t.Helper()
	return newSurfaceWith(t, name, protocols)
}

func newSurfaceWith(t testing.TB, name string, protocols []string, options ...waymark.Option) (*waymark.Server, *probe) {
	t.Helper()
	tools := fmt.Sprintf(`{"tools":[{"name":"%[1]s_echo","inputSchema":%[2]s,"outputSchema":{"type":"object"},"_meta":{"waymark/entry":true}},
		{"name":"%[1]s_wait","inputSchema":{"type":"object"}},{"name":"%[1]s_wipe","inputSchema":{"type":"object"}}]}`, name, echoSchema)
	surface := &waymark.Surface[*probe]{
		Definition: &waymark.Definition{
			Name: name, Version: "1.2.3", Summary: waymark.Text{"All about " + name + "."}, Languages: []string{"en"},
			Protocols: protocols,
			Scopes:    []waymark.Scope{{ID: "admin", Grants: []string{"admin"}}},
			Specs: []waymark.Spec{
				{ID: "echo", Kind: waymark.Query, Entry: true, Tool: name + "_echo", Routes: []string{"POST /echo"}, Aliases: []waymark.Alias{{ID: "old", Tool: name + "_old"}}},
				{ID: "wait", Kind: waymark.Query, Tool: name + "_wait", Routes: []string{"POST /wait"}},
				{ID: "wipe", Kind: waymark.Op, Entry: true, Scope: "admin", Tool: name + "_wipe", Routes: []string{"POST /wipe"}},
			},
			Documents: fstest.MapFS{"tools.json": {Data: []byte(tools)}, "MCP_MANUAL.md": {Data: []byte("# Manual of " + name)}},
		},
		Handlers: map[string]func(context.Context, *probe, *waymark.Call) error{
			"echo": func(_ context.Context, _ *probe, c *waymark.Call) error {
				var n json.RawMessage
				err := c.Decode(func(v wire.Value) { n = v.Object().Required("n").JSON() }, func(e *wire.Encoder) { e.Null() })
				if err == nil {
					c.Result(func(e *wire.Encoder) { e.JSON(n) })
				}
				return err
			},
			"wait": func(ctx context.Context, p *probe, _ *waymark.Call) error {
				waymark.Progress(ctx, 1, 2, "half way")
				p.started <- struct{}{}
				select {
				case <-p.release:
					return ctx.Err()
				case <-ctx.Done():
					p.cancelled <- struct{}{}
					return ctx.Err()
				}
			},
			"wipe": func(context.Context, *probe, *waymark.Call) error { return nil },
		},
	}
	p := &probe{make(chan struct{}, 256), make(chan struct{}), make(chan struct{}, 256)}
	srv, err := waymark.NewServer(surface, p, append(options, waymark.WithLogger(slog.New(slog.DiscardHandler)))...)
	if err != nil {
		t.Fatal(err)
	}
	return srv, p
}

const (
	meta       = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	initialize = `{"jsonrpc":"2.0","id":"init","method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
)

func request(id int, method string, params ...string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":{%s},"id":%d}`, method, strings.Join(params, ","), id)
}

func echo(id int, n string) string {
	return request(id, "tools/call", meta, `"name":"a_echo","arguments":{"n":`+n+`}`)
}

func cancellation(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id)
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %.600s", want, got)
		}
	}
}

func await[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(20 * time.Second):
		t.Fatal("waited in vain")
		panic("unreachable")
	}
}

// stdio is a client of a running ServeStdio.
type stdio struct {
	t     *testing.T
	in    *io.PipeWriter
	lines chan string // closed when the server has returned
}

func startStdio(ctx context.Context, t *testing.T, srv *waymark.Server, options ...mcpserver.Option) *stdio {
	inR, inW := io.Pipe()
	outR, outW := io.Pipe()
	s := &stdio{t: t, in: inW, lines: make(chan string, 16)}
	go func() {
		if err := mcpserver.ServeStdio(ctx, srv, inR, outW, options...); err != nil {
			t.Error(err)
		}
		outW.Close()
	}()
	go func() {
		defer close(s.lines)
		for r := bufio.NewReader(outR); ; {
			line, err := r.ReadString('\n')
			if err != nil {
				return
			}
			s.lines <- line
		}
	}()
	t.Cleanup(func() {
		inW.Close()
		if extra := await(t, s.lines); extra != "" {
			t.Errorf("unexpected line %s", extra)
		}
	})
	return s
}

func (s *stdio) send(line string) { _, _ = io.WriteString(s.in, line+"\n") }

func (s *stdio) ask(line string, wants ...string) {
	s.t.Helper()
	s.send(line)
	contains(s.t, await(s.t, s.lines), wants...)
}

// newPost builds a request; headers alternate between names and values.
func newPost(ctx context.Context, body string, headers ...string) *http.Request {
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://127.0.0.1/mcp", strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

func post(ctx context.Context, h http.Handler, body string, headers ...string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, newPost(ctx, body, headers...))
	return w
}

func stateless(method, name string) []string {
	return []string{"Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", method, "Mcp-Name", name}
}
