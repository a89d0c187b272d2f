package mcpserver

import (
	"encoding/json"
	"net/http"
	"sync/atomic"

	"github.com/waymark/waymark/runtime/internal/bearer"
	"github.com/waymark/waymark/runtime/waymark"
)

type replyKey struct{}

// reply holds back the SDK's HTTP answer to a tool call until its first byte,
// when a refusal is known, so that the status and headers can tell of it.
type reply struct {
	http.ResponseWriter
	request *http.Request
	id      json.RawMessage
	args    json.RawMessage // lifted from the message that the SDK is given
	claimed atomic.Bool
	refusal atomic.Pointer[waymark.Envelope]

	status          int
	begun, replaced bool
}

// claim reports true to its first caller: the pipeline when the SDK passes the call
// on, or else the transport when the SDK has answered. That one tells the observers.
func (r *reply) claim() bool { return r.claimed.CompareAndSwap(false, true) }

func (r *reply) WriteHeader(status int) { r.status = status }

func (r *reply) Write(data []byte) (int, error) {
	if r.begin(); r.replaced {
		return len(data), nil
	}
	return r.ResponseWriter.Write(data)
}

func (r *reply) Flush() {
	if r.begun {
		_ = http.NewResponseController(r.ResponseWriter).Flush() // a writer that cannot flush delays only progress
	}
}

func (r *reply) Unwrap() http.ResponseWriter { return r.ResponseWriter }

func (r *reply) begin() {
	if r.begun {
		return
	}
	r.begun = true
	env := r.refusal.Load()
	if r.replaced = env != nil && bearer.Explain(r.request.Context(), r.Header(), env.Error); r.replaced {
		r.Header().Set("Content-Type", "application/json")
		r.Header().Del("Content-Length")
		r.ResponseWriter.WriteHeader(http.StatusForbidden)
		_, _ = r.ResponseWriter.Write(bearer.Wrap(r.id, env)) // a client that has left needs no answer
	} else if r.status != 0 {
		r.ResponseWriter.WriteHeader(r.status)
	}
}
