// Package stall bounds how long a client that has stopped reading or sending can
// hold on to a server.
package stall

import (
	"context"
	"time"
)

// Piece is how much of an answer is written at a time. Each piece has its own
// time limit, so that a slow client is told from one that has stopped.
const Piece = 32 << 10

// Limits are the times that a client is given.
type Limits struct {
	Write    time.Duration // to take one piece of an answer
	Body     time.Duration // to send the whole body of an HTTP request
	Grace    time.Duration // for its calls to finish, once it has left or the server must stop
	Patience time.Duration // for what should happen at once, such as the return of a cancelled call
}

// Default holds the limits that docs/serving.md states.
var Default = Limits{Write: 30 * time.Second, Body: time.Minute, Grace: 30 * time.Second, Patience: time.Second}

type limitsKey struct{}

// WithLimits replaces [Default] for whatever is served under ctx. Tests shorten the limits with it.
func WithLimits(ctx context.Context, limits Limits) context.Context {
	return context.WithValue(ctx, limitsKey{}, &limits)
}

// LimitsOf returns the limits that hold under ctx.
func LimitsOf(ctx context.Context) *Limits {
	if limits, ok := ctx.Value(limitsKey{}).(*Limits); ok {
		return limits
	}
	return &Default
}
