package bearer

import (
	"context"
	"log/slog"
)

type loggerKey struct{}

// WithLogger passes the server's log to a verifier, which is made before the server is.
func WithLogger(ctx context.Context, log *slog.Logger) context.Context {
	return context.WithValue(ctx, loggerKey{}, log)
}

// Logger returns the log of the server that is checking a token.
func Logger(ctx context.Context) *slog.Logger {
	if log, ok := ctx.Value(loggerKey{}).(*slog.Logger); ok {
		return log
	}
	return slog.Default() // a verifier that is called directly has no server
}
