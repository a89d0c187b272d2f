package mcpserver

import (
	"context"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// connection is the transport of one SDK session on a pipe.
type connection struct {
	pipe     *pipe
	incoming chan jsonrpc.Message
	closed   chan struct{}
	once     sync.Once
}

func newConnection(p *pipe) *connection {
	return &connection{pipe: p, incoming: make(chan jsonrpc.Message), closed: make(chan struct{})}
}

func (c *connection) deliver(req *jsonrpc.Request) {
	select {
	case c.incoming <- req:
	case <-c.closed:
	}
}

func (c *connection) Connect(context.Context) (mcp.Connection, error) { return c, nil }

func (c *connection) SessionID() string { return "" }

func (c *connection) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case m := <-c.incoming:
		return m, nil
	case <-c.closed:
		return nil, io.EOF
	}
}

func (c *connection) Write(_ context.Context, m jsonrpc.Message) error {
	isList := false
	if answer, ok := m.(*jsonrpc.Response); ok {
		defer func() { <-c.pipe.slots }()
		_, isList = c.pipe.lists.LoadAndDelete(answer.ID)
		if !c.pipe.end(answer.ID) {
			return nil
		}
	}
	data, err := jsonrpc.EncodeMessage(m)
	if err != nil {
		return err
	}
	if isList {
		data = c.pipe.addTools(data)
	}
	return c.pipe.write(data)
}

// DropResponse is how the SDK reports a call that the client has cancelled,
// which must go unanswered.
func (c *connection) DropResponse(id jsonrpc.ID) {
	c.pipe.mu.Lock()
	defer c.pipe.mu.Unlock()
	if c.pipe.pending[id] {
		c.pipe.pending[id] = false
	}
}

func (c *connection) Close() error {
	c.once.Do(func() { close(c.closed) })
	return nil
}
