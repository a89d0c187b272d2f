package mcpserver

import (
	"context"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/waymark/waymark/runtime/waymark"
)

// arrival is a message as the server's observers hear of it, should it be refused
// before it reaches the call pipeline.
type arrival struct {
	start        time.Time
	method, tool string // "" until the message has been read
}

func (a *arrival) read(m *message) {
	if m == nil {
		return
	}
	if a.method = m.Method; a.isToolCall() {
		a.tool = m.Params.Name
	}
}

func (a *arrival) isToolCall() bool { return a.method == "tools/call" }

func (a *arrival) observe(ctx context.Context, srv *waymark.Server, code waymark.Code) {
	srv.Observe(ctx, waymark.Observation{Transport: waymark.MCP, Tool: a.tool, Code: code, Duration: time.Since(a.start)})
}

// refused reports a transport's own refusal. It leaves out a client's probes for
// what the server offers, which are a GET and an unknown method.
func (a *arrival) refused(ctx context.Context, srv *waymark.Server, r *refusal) {
	switch {
	case r.status == http.StatusMethodNotAllowed, r.Error.Code == jsonrpc.CodeMethodNotFound && a.method != "initialize":
	case r.status == http.StatusRequestEntityTooLarge:
		a.observe(ctx, srv, waymark.TooLarge)
	case r.status == http.StatusTooManyRequests:
		a.observe(ctx, srv, waymark.RateLimited)
	case r.status == http.StatusServiceUnavailable:
		a.observe(ctx, srv, waymark.Timeout)
	default:
		a.observe(ctx, srv, waymark.InvalidArgument)
	}
}

// refusedBySDK reports a tool call that the SDK did not pass on, which is also
// what becomes of one that is cancelled before it starts.
func (a *arrival) refusedBySDK(ctx context.Context, srv *waymark.Server, cancelled bool) {
	switch {
	case cancelled:
		a.observe(ctx, srv, waymark.Timeout)
	case a.tool != "" && !srv.HasTool(a.tool):
		a.observe(ctx, srv, waymark.NotFound)
	default:
		a.observe(ctx, srv, waymark.InvalidArgument)
	}
}
