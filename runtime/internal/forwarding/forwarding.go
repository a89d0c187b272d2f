// Package forwarding carries what the call pipeline and package upstream tell
// each other about one call, beside its arguments and its result.
package forwarding

import (
	"context"
	"log/slog"
)

// Report is made by the pipeline, which sets Log. The upstream client fills in the rest.
type Report struct {
	Log *slog.Logger

	Tracked bool // the client took the call, so MayHaveChanged can be trusted
	// MayHaveChanged is set once the API has accepted a write, or may have.
	MayHaveChanged bool
	// Interrupted is set when a page is refused that may be asked for again.
	Interrupted bool

	Instead string // replaces the spec's sentence, which would quote a result that did not come
	Remark  string // follows the spec's sentence
}

type key struct{}

// With returns a context that carries a report.
func With(ctx context.Context, r *Report) context.Context { return context.WithValue(ctx, key{}, r) }

// From returns the report of a call. Outside the pipeline it returns one that nobody reads.
func From(ctx context.Context) *Report {
	if r, ok := ctx.Value(key{}).(*Report); ok {
		return r
	}
	return &Report{Log: slog.Default()}
}
