package waymark

import (
	"context"
	"encoding/json"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/wire"
)

// Forwarder answers the specs that an existing HTTP API stands behind. Package upstream provides it.
type Forwarder interface {
	// Forward takes a spec's valid arguments to its result. The result of a paged
	// spec has the member items and, unless the page is the last, the member
	// nextCursor: the position of the following page, which the runtime seals.
	Forward(ctx context.Context, spec string, args json.RawMessage) (json.RawMessage, error)
}

// WithUpstream sends the calls of upstream specs to forwarder. A surface that has any needs one.
func WithUpstream(forwarder Forwarder) Option {
	return func(s *Server) { s.upstream = upstreamDelegate{forwarder} }
}

// Forward answers a call of an upstream spec. The API's reply becomes the call's
// result as it came. As much of it as fits the declared type is also read into
// result, from which generated code writes the sentence and the moves.
func (c *Call) Forward(args func(*wire.Encoder), result func(wire.Value)) error {
	err := c.ask(c.server.upstream, args, result)
	c.offerToResume(err)
	return err
}

// Reply returns the reply that [Call.Forward] received.
func (c *Call) Reply() wire.Reply { return c.reply }

// upstreamDelegate adapts a [Forwarder] to [delegate].
type upstreamDelegate struct{ Forwarder }

func (d upstreamDelegate) answer(ctx context.Context, spec *Spec, args json.RawMessage) (json.RawMessage, error) {
	return d.Forward(CallFrom(ctx).startReport(ctx), spec.ID, args)
}

// read keeps the reply as the call's result, with a sealed cursor in place of a page's position.
func (upstreamDelegate) read(c *Call, data json.RawMessage, decode func(wire.Value)) error {
	reply, err := jsontree.Parse(string(data), schemaDepth)
	if err != nil {
		return err
	}
	if c.spec.Page != nil {
		c.noteMissingRows(&reply)
		position, _ := reply.Remove("nextCursor")
		hasMore, cursor := c.NextPage(len(reply.Get("items").Items), position.Text)
		more, next := jsontree.Node{Kind: jsontree.Bool, Text: "false"}, jsontree.Node{}
		if hasMore {
			more.Text, next = "true", jsontree.Node{Kind: jsontree.String, Text: cursor}
		}
		reply.Set("has_more", more)
		reply.Set("nextCursor", next)
		data = reply.Append(nil)
	}
	c.result, c.reply = data, wire.Tolerate(&reply, decode)
	return nil
}
