package waymark

import (
	"context"

	"github.com/waymark/waymark/runtime/internal/logging"
)

// Caller is who makes a call.
type Caller struct {
	ID     string   // "" for the local caller; the working set is kept under it
	Scopes []string // those held; what they include is held too
}

type (
	callerKey struct{}
	callKey   struct{}
)

// WithCaller returns a context whose calls and tool lists are the caller's.
// Without it they are the local caller's.
func WithCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerFrom returns who is calling, inside a handler or a middleware.
func CallerFrom(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// callContext carries a call, its caller and its server's log in one allocation with the call.
type callContext struct {
	context.Context
	call *Call
}

func (c *callContext) Value(key any) any {
	switch key.(type) {
	case callKey:
		return c.call
	case callerKey:
		return c.call.caller
	case innerKey:
		return nil
	case logging.Key:
		return c.call.server.log
	}
	return c.Context.Value(key)
}

// CallFrom returns the call that a handler's context belongs to, or nil. It is for generated code.
func CallFrom(ctx context.Context) *Call {
	c, _ := ctx.Value(callKey{}).(*Call)
	return c
}

// Lang returns the language that the answer to this call is worded in, or ""
// outside a handler.
func Lang(ctx context.Context) string {
	if c := CallFrom(ctx); c != nil {
		return c.sentence.Lang
	}
	return ""
}

// Progress tells a client that asked for it how far a long call has come. A
// total of 0 means unknown.
func Progress(ctx context.Context, done, total float64, message string) {
	if c := CallFrom(ctx); c != nil && c.req.Progress != nil {
		c.req.Progress(done, total, message)
	}
}
