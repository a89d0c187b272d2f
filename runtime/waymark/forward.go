package waymark

import (
	"context"
	"encoding/json"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/wire"
)

// Forwarder answers the specs that an existing HTTP API stands behind. Package upstream provides it.
type Forwarder interface {
	// Forward takes a spec's valid arguments to its result. That of a page has
	// items and, unless it is the last, its own position as nextCursor.
	Forward(ctx context.Context, spec string, args json.RawMessage) (json.RawMessage, error)
}

// WithUpstream sends the calls of upstream specs to forwarder. A surface that has any needs one.
func WithUpstream(forwarder Forwarder) Option { return func(s *Server) { s.forwarder = forwarder } }

// Forward answers a call of an upstream spec with the reply as it came. It
// reads into result as much of that as fits, for the sentence and the moves.
func (c *Call) Forward(args func(*wire.Encoder), result func(wire.Value)) error {
	data, err := wire.Marshal(args)
	if err != nil {
		return err
	}
	if data, err = c.server.forwarder.Forward(&c.ctx, c.spec.ID, data); err != nil {
		return err
	}
	reply, err := jsontree.Parse(string(data), schemaDepth)
	if err != nil {
		return err
	}
	if c.spec.Page != nil {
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
	c.result, c.reply = data, wire.Tolerate(&reply, result)
	return nil
}

// Reply returns what [Call.Forward] was answered.
func (c *Call) Reply() wire.Reply { return c.reply }
