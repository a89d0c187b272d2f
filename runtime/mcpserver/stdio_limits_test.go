package mcpserver_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/runtime/internal/stall"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
)

const moment = 20 * time.Millisecond

// hurried returns a context whose limits are too long to be met, except for the
// patience and those that shorten changes.
func hurried(t *testing.T, shorten ...func(*stall.Limits)) context.Context {
	limits := stall.Limits{Write: time.Hour, Body: time.Hour, Grace: time.Hour, Patience: moment}
	for _, change := range shorten {
		change(&limits)
	}
	return stall.WithLimits(t.Context(), limits)
}

func shortWrite(l *stall.Limits) { l.Write = 5 * moment }
func shortGrace(l *stall.Limits) { l.Grace = 5 * moment }

func wait(id int) string { return request(id, "tools/call", meta, `"name":"a_wait"`) }

func serveLines(ctx context.Context, srv *waymark.Server, out io.Writer, lines ...string) <-chan error {
	done := make(chan error, 1)
	go func() { done <- mcpserver.ServeStdio(ctx, srv, strings.NewReader(strings.Join(lines, "\n")), out) }()
	return done
}

// deaf makes calls of the spec "wait" ignore their context.
var deaf = waymark.WithMiddleware(func(next waymark.Handler) waymark.Handler {
	return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
		return next(context.WithoutCancel(ctx), req)
	}
})

func TestStdioFinishesTheCallsOfAClientThatIsGone(t *testing.T) {
	for _, how := range []string{"closed", "not read"} {
		t.Run(how, func(t *testing.T) {
			log := newAuditLog()
			srv, p := newSurfaceWith(t, "a", nil, log.option())
			r, out := io.Pipe()
			defer r.Close()
			if how == "closed" {
				r.Close()
			}
			withProgress := strings.Replace(wait(1), `"_meta":{`, `"_meta":{"progressToken":1,`, 1)
			done := serveLines(hurried(t, shortWrite), srv, out, withProgress)
			await(t, p.started)    // its progress could not be written
			time.Sleep(2 * moment) // time for a wrong server to cancel it
			close(p.release)
			if await(t, done) == nil {
				t.Error("the lost answer was not reported")
			}
			log.expect(t, "|mcp|a_wait|wait|")
		})
	}
}

func TestStdioCancelsCallsLongAfterTheClientLeft(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("only a write would tell that the client has left")
	}
	srv, p := newSurface(t, "a")
	r, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	done := serveLines(hurried(t, shortGrace), srv, out, wait(1))
	await(t, p.started)
	select {
	case <-p.cancelled:
		t.Fatal("the call of a client that awaits its answer was cancelled")
	case <-time.After(10 * moment):
	}
	r.Close()
	await(t, p.cancelled)
	if await(t, done) == nil {
		t.Error("the lost answer was not reported")
	}
}

func TestStdioStopsInTime(t *testing.T) {
	srv, p := newSurfaceWith(t, "a", nil, deaf)
	defer close(p.release)
	unread, out := io.Pipe()
	defer unread.Close()
	ctx, stop := context.WithCancel(hurried(t, shortGrace))
	done := serveLines(ctx, srv, out, echo(1, "1"), wait(2), "not JSON")
	await(t, p.started)
	stop()
	if err := await(t, done); err == nil || !strings.Contains(err.Error(), "still unanswered") {
		t.Errorf("got %v", err)
	}
}

func TestStdioCancellationsAndPingsDoNotWait(t *testing.T) {
	const calls = 100
	for name, options := range map[string][]waymark.Option{"handlers that stop": nil, "handlers that run on": {deaf}} {
		t.Run(name, func(t *testing.T) {
			log := newAuditLog()
			srv, p := newSurfaceWith(t, "a", nil, append(options, log.option())...)
			s := startStdio(t.Context(), t, srv)
			for id := range calls {
				s.send(wait(id))
			}
			for range 64 {
				await(t, p.started)
			}
			s.ask(request(-1, "ping"), `"id":-1,"result"`)
			if len(p.started) > 0 {
				t.Error("more than 64 calls run")
			}
			for id := range calls {
				s.send(cancellation(calls - 1 - id))
			}
			s.ask(echo(-2, "1"), `"id":-2,`, `"ok":true`)
			close(p.release)
			s.in.Close()
			await(t, s.lines)
			if len(log) != calls+1 || len(p.started) > 0 {
				t.Errorf("%d calls were observed, and %d started after their cancellation", len(log), len(p.started))
			}
		})
	}
}

func TestStdioBoundsWhatWaits(t *testing.T) {
	large := `"arguments":{"n":"` + strings.Repeat("x", 3<<20) + `"}`
	for name, c := range map[string]struct {
		fit  int
		args string
	}{"in number": {4096, `"arguments":{}`}, "in size": {5, large}} {
		t.Run(name, func(t *testing.T) {
			srv, _ := newSurface(t, "a")
			s := startStdio(hurried(t), t, srv)
			for id := range 64 {
				s.send(wait(id))
			}
			for id := range c.fit {
				s.send(request(64+id, "tools/call", meta, `"name":"a_wait"`, c.args))
			}
			s.ask(request(-1, "tools/call", meta, `"name":"a_wait"`, c.args), `"id":-1,`, "too many calls")
			s.ask(request(-2, "ping"), `"id":-2,"result"`)
			for id := 64 + c.fit - 1; id >= 0; id-- {
				s.send(cancellation(id))
			}
			s.ask(echo(-3, "1"), `"ok":true`)
		})
	}
}

func TestStdioRefusesWaitingCallsAtShutdown(t *testing.T) {
	srv, p := newSurface(t, "a")
	ctx, stop := context.WithCancel(t.Context())
	s := startStdio(ctx, t, srv)
	for id := range 65 {
		s.send(wait(id))
	}
	s.ask(request(-1, "ping"), `"result"`)
	stop()
	contains(t, await(t, s.lines), `"id":64,`, "shutting down")
	close(p.release)
	for range 64 {
		contains(t, await(t, s.lines), `"ok":true`)
	}
}

func TestStdioAnswersMoreCallsThanCanWait(t *testing.T) {
	srv, _ := newSurface(t, "a")
	lines := make([]string, 5000)
	for i := range lines {
		lines[i] = echo(i, "1")
	}
	var out bytes.Buffer
	patient := hurried(t, func(l *stall.Limits) { l.Patience = time.Hour })
	if err := await(t, serveLines(patient, srv, &out, lines...)); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(out.String(), `"ok":true`); got != len(lines) {
		t.Errorf("%d of %d calls were answered", got, len(lines))
	}
}
