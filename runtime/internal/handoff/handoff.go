// Package handoff lets package upstream give the pipeline a result that it has
// already scanned. The Forwarder interface carries only bytes, which the
// pipeline would have to check a second time.
package handoff

import (
	"context"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Slot is the place for the result of one call.
type Slot struct {
	Result  jsontree.Node
	Claimed bool // Result stands in for the bytes that the forwarder returns

	forwarder any
}

type key struct{}

// Offer returns a context from which forwarder, and no other, can claim the slot.
// So a forwarder that wraps another still gets that one's result as bytes.
func (s *Slot) Offer(ctx context.Context, forwarder any) context.Context {
	s.forwarder = forwarder
	return context.WithValue(ctx, key{}, s)
}

// Claim returns the slot that was offered to forwarder, once, or else nil.
func Claim[T any](ctx context.Context, forwarder *T) *Slot {
	s, _ := ctx.Value(key{}).(*Slot)
	if s == nil || s.forwarder != any(forwarder) || s.Claimed {
		return nil
	}
	s.Claimed = true
	return s
}
