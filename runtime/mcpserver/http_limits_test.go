package mcpserver_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/internal/stall"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
)

// ownServer returns a team's server that sets no time limit, before it is started.
// The channel tells of each connection that it closes.
func ownServer(ctx context.Context, t *testing.T, h http.Handler) (*httptest.Server, <-chan struct{}) {
	server, closed := httptest.NewUnstartedServer(h), make(chan struct{}, 64)
	server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	server.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if tcp, ok := conn.(*net.TCPConn); ok && state == http.StateNew {
			_ = tcp.SetWriteBuffer(64 << 10) // so that a modest answer fills it
		} else if state == http.StateClosed {
			closed <- struct{}{}
		}
	}
	t.Cleanup(server.Close)
	return server, closed
}

// sendRaw sends a request whose last unsent bytes never come, and reads nothing.
func sendRaw(t *testing.T, server *httptest.Server, target, headers, body string, unsent int) net.Conn {
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.(*net.TCPConn).SetReadBuffer(64 << 10)
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAccept: */*\r\n%sContent-Length: %d\r\n\r\n%s",
		target, headers, len(body)+unsent, body)
	return conn
}

const withToken = "Authorization: Bearer " + token + "\r\n"

var largeArgs = `{"n":"` + strings.Repeat("x", 2<<20) + `"}`

func TestHTTPDropsAClientThatStalls(t *testing.T) {
	srv, _ := newSurfaceWith(t, "a", nil, waymark.WithMaxAnswerBytes(8<<20))
	for _, name := range []string{"map.html", "openapi.json"} {
		srv.Definition().Documents.(fstest.MapFS)[name] = &fstest.MapFile{Data: []byte(largeArgs)}
	}
	call := `"name":"a_echo","arguments":` + largeArgs
	for _, c := range []struct {
		name, target, headers, body string
		unsent                      int
	}{
		{"reading a route", "POST /echo", withToken, largeArgs, 0},
		{"reading a direct call", "POST /mcp", withToken + "Mcp-Protocol-Version: 2025-11-25\r\n", request(1, "tools/call", call), 0},
		{"reading from the SDK", "POST /mcp", withToken, request(1, "tools/call", call), 0},
		{"reading a stream", "POST /mcp", withToken, request(1, "tools/call", call, `"_meta":{"progressToken":1}`), 0},
		{"reading the map", "GET /", withToken, "", 0},
		{"reading a document", "GET /openapi.json", withToken, "", 0},
		{"sending to a route", "POST /echo", withToken, "{", 9},
		{"sending to /mcp", "POST /mcp", withToken, "{", 9},
		{"sending to a document", "GET /healthz", withToken, "{", 9},
		{"sending to the metadata", "GET /.well-known/oauth-protected-resource", "", "{", 9},
		{"sending without a token", "POST /mcp", "", "{", 9},
		{"sending from a foreign page", "POST /echo", "Origin: https://other.example\r\n", "{", 9},
	} {
		t.Run(c.name, func(t *testing.T) {
			shorten := shortWrite
			if c.unsent > 0 {
				shorten = func(l *stall.Limits) { l.Body = moment }
			}
			server, closed := ownServer(hurried(t, shorten), t, guardedMux(t, srv))
			server.Start()
			sendRaw(t, server, c.target, c.headers, c.body, c.unsent)
			await(t, closed)
		})
	}
}

func TestHTTPServesASlowReader(t *testing.T) {
	t.Parallel()
	const limit = 700 * time.Millisecond
	srv, _ := newSurfaceWith(t, "a", nil, waymark.WithMaxAnswerBytes(8<<20))
	server, _ := ownServer(hurried(t, func(l *stall.Limits) { l.Write = limit }), t, httpserver.Handler(srv))
	server.Start()
	conn := sendRaw(t, server, "POST /echo", "Connection: close\r\n", largeArgs, 0)
	var got bytes.Buffer
	for err := error(nil); err == nil; time.Sleep(limit / 32) { // twice the limit in all
		_, err = io.CopyN(&got, conn, int64(len(largeArgs)/64))
	}
	if got.Len() < len(largeArgs) || !strings.HasSuffix(got.String(), "}\n") {
		t.Errorf("the answer was cut off at %d bytes", got.Len())
	}
}

func TestHTTPLetsAHandlerTakeItsTime(t *testing.T) {
	const limit = 300 * time.Millisecond
	for _, http2 := range []bool{false, true} {
		for path, body := range map[string]string{"/wait": "{}", "/mcp": request(1, "tools/call", `"name":"a_wait","_meta":{"progressToken":1}`)} {
			t.Run(fmt.Sprint(path, " HTTP/2 ", http2), func(t *testing.T) {
				t.Parallel()
				srv, p := newSurface(t, "a")
				mux := http.NewServeMux()
				mux.Handle("/mcp", mcpserver.Handler(srv))
				if err := httpserver.Mount(mux, srv); err != nil {
					t.Fatal(err)
				}
				server, _ := ownServer(hurried(t, func(l *stall.Limits) { l.Write, l.Body = limit, limit }), t, mux)
				server.EnableHTTP2 = http2
				server.StartTLS()
				go func() {
					<-p.started
					time.Sleep(2 * limit)
					close(p.release)
				}()
				r, _ := http.NewRequest(http.MethodPost, server.URL+path, strings.NewReader(body))
				r.Header = newPost(t.Context(), "").Header
				resp, err := server.Client().Do(r)
				if err != nil {
					t.Fatal(err)
				}
				defer resp.Body.Close()
				answer, _ := io.ReadAll(resp.Body)
				contains(t, string(answer), `"ok":true`)
			})
		}
	}
}
