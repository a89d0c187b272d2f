package mcpserver_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/runtime/mcpserver"
)

func TestStdioSurvivesBadLines(t *testing.T) {
	srv, _ := newSurface(t, "a")
	s := startStdio(t.Context(), t, srv)
	for _, c := range []struct{ line, id, code string }{
		{`{"jsonrpc":`, "null", "-32700"},
		{echo(1, "1") + " trailing", "null", "-32700"},
		{echo(1, "\"\xff\""), "null", "-32700"},
		{`7`, "null", "-32600"},
		{`[` + echo(1, "1") + `]`, "null", "-32600"},
		{`{"jsonrpc":"1.0","id":"x","method":"ping"}`, `"x"`, "-32600"},
		{`{"jsonrpc":"2.0","id":3}`, "3", "-32600"},
		{`{"jsonrpc":"2.0","id":null,"method":"ping"}`, "null", "-32600"},
		{echo(4, nested(64)), "4", "-32600"},
		{echo(5, nested(100_000)), "5", "-32600"},
		{echo(6, `"`+strings.Repeat(`\"}`, 2<<20)+`"`), "6", "-32600"},
		{request(7, "nonsense", meta), "7", "-32601"},
		{request(8, "tools/list"), "8", "-32602"},
		{request(9, "tools/list", strings.Replace(meta, "2026-07-28", "2031-01-01", 1)), "9", "-32022"},
	} {
		s.ask(c.line, `"id":`+c.id+`,`, `"code":`+c.code)
	}
	s.send("")
	s.send(" \r")
	s.send(`{"jsonrpc":"2.0","id":1,"result":{}}`)
	s.ask("\ufeff"+echo(1, nested(63))+"\r", `"ok":true`)
	s.ask(echo(2, "9007199254740993"), `"result":9007199254740993`, `\"result\":9007199254740993`)
}

func TestStdioSpeaksBothWaysOnOneConnection(t *testing.T) {
	srv, _ := newSurface(t, "a")
	s := startStdio(t.Context(), t, srv)
	s.ask(request(1, "server/discover", meta), `"2026-07-28"`, `"2025-11-25"`, `Start with: a_echo.`, `"cacheScope":"private"`)
	s.ask(initialize, `"protocolVersion":"2025-11-25"`, `All about a.`, `"version":"1.2.3"`)
	s.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	s.ask(request(2, "tools/list"), echoSchema)
	s.ask(request(3, "tools/list", meta), echoSchema, `"resultType":"complete"`)
}

func TestStdioProtocols(t *testing.T) {
	srv, _ := newSurface(t, "a", "2026-07-28")
	s := startStdio(t.Context(), t, srv)
	s.ask(initialize, `"code":-32601`, `speaks MCP 2026-07-28`)
	s.ask(request(1, "tools/list"), `"code":-32602`)
	s.ask(echo(2, "1"), `"ok":true`)

	startStdio(t.Context(), t, srv, mcpserver.WithProtocols()).ask(initialize, `"protocolVersion":"2025-11-25"`)

	s = startStdio(t.Context(), t, srv, mcpserver.WithProtocols("2025-06-18"))
	s.ask(request(1, "server/discover", meta), `"code":-32022`, `"supported":["2025-06-18"]`)
	s.ask(initialize, `"protocolVersion":"2025-06-18"`)

	err := mcpserver.ServeStdio(t.Context(), srv, strings.NewReader(""), io.Discard, mcpserver.WithProtocols("v2"))
	if err == nil || !strings.Contains(err.Error(), `"v2"`) {
		t.Errorf("an unknown version gave %v", err)
	}
}

func TestStdioFinishesCallsInFlight(t *testing.T) {
	for _, end := range []string{"input", "context"} {
		t.Run(end, func(t *testing.T) {
			srv, p := newSurface(t, "a")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			s := startStdio(ctx, t, srv)
			s.send(request(1, "tools/call", meta, `"name":"a_wait"`))
			await(t, p.started)
			if end == "input" {
				s.in.Close()
			} else {
				cancel()
			}
			time.Sleep(20 * time.Millisecond) // time for a wrong server to drop the call
			close(p.release)
			contains(t, await(t, s.lines), `"ok":true`)
			if line := await(t, s.lines); line != "" {
				t.Errorf("got %s, want the end of the output", line)
			}
		})
	}
}

func TestStdioAnswersEveryPipedCall(t *testing.T) {
	srv, _ := newSurface(t, "a")
	lines := make([]string, 500)
	for i := range lines {
		lines[i] = echo(i, "1")
	}
	var out bytes.Buffer // the last line has no line break
	if err := mcpserver.ServeStdio(t.Context(), srv, strings.NewReader(strings.Join(lines, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(out.String(), `"ok":true`); got != len(lines) {
		t.Errorf("%d of %d calls were answered", got, len(lines))
	}
}

func TestStdioProgressAndCancellation(t *testing.T) {
	srv, p := newSurface(t, "a")
	s := startStdio(t.Context(), t, srv)
	s.ask(initialize, `"result"`)
	for _, m := range []string{`"_meta":{"progressToken":"p"}`, strings.Replace(meta, "{", `{"progressToken":"p",`, 1)} {
		id := len(m)
		s.ask(request(id, "tools/call", m, `"name":"a_wait"`), "notifications/progress", `"progressToken":"p"`, "half way")
		s.ask(echo(id, "1"), `"id":null`, "still in flight")
		s.send(cancellation(id))
		await(t, p.cancelled)
	}
	s.ask(echo(1, "1"), `"id":1,`) // and the cancelled calls go unanswered
}

func TestStdioStopsWhenOutputBreaks(t *testing.T) {
	srv, _ := newSurface(t, "a")
	open, keep := io.Pipe()
	defer keep.Close()
	gone, out := io.Pipe()
	gone.Close()
	err := mcpserver.ServeStdio(hurried(t), srv, io.MultiReader(strings.NewReader(echo(1, "1")+"\n"), open), out)
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzStdio(f *testing.F) {
	for _, seed := range []string{echo(1, `"\\"`), initialize, cancellation(1), `{"id":1,"a":` + nested(70) + `}`, "]]{\"", `{"ID":1,"method":"ping","jsonrpc":"2.0"}`} {
		f.Add(seed)
	}
	srv, p := newSurface(f, "a")
	close(p.release)
	f.Fuzz(func(t *testing.T, input string) {
		if strings.Contains(input, "a_wait") {
			t.Skip("it would block on the probe")
		}
		var out bytes.Buffer
		if err := mcpserver.ServeStdio(t.Context(), srv, strings.NewReader(input+"\n"+echo(987654321, "42")), &out); err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(out.String()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("not JSON: %s", line)
			}
		}
		if !strings.Contains(input, "987654321") {
			contains(t, out.String(), `"result":42`)
		}
	})
}
