// Package logging carries a server's log in a context, to the packages that work on its calls.
package logging

import (
	"context"
	"log/slog"
)

// Key is the context key of the log. The context of a call answers it with its server's.
type Key struct{}

// With returns a context that carries a log, for work that comes before any call.
func With(ctx context.Context, log *slog.Logger) context.Context {
	return context.WithValue(ctx, Key{}, log)
}

// From returns the log that a context carries, or nil.
func From(ctx context.Context) *slog.Logger {
	log, _ := ctx.Value(Key{}).(*slog.Logger)
	return log
}
