package mcpserver

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/protocol"
	"github.com/waymark/waymark/runtime/waymark"
)

const (
	// maxInFlight is how many calls run at once. Further lines wait in the pipe.
	maxInFlight = 64
	// grace is how long calls may go on once the server has been told to stop.
	grace = 30 * time.Second
)

// ServeStdio reads one MCP message a line from in and writes the answers to
// out. A bad line is refused and the next one read.
//
// It returns nil when in has ended or ctx is done, and the calls in flight have
// been answered; those still running 30 seconds after ctx is done are cancelled.
// A caller in ctx ([waymark.WithCaller]) makes every call.
func ServeStdio(ctx context.Context, srv *waymark.Server, in io.Reader, out io.Writer, options ...Option) error {
	server, err := newServer(srv, options)
	if err != nil {
		return err
	}
	calls, cancelCalls := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelCalls()
	p := &pipe{
		versions: server.versions,
		addTools: func(answer []byte) []byte { return spliceTools(calls, srv, answer) },
		out:      out,
		broken:   cancelCalls,
		pending:  map[jsonrpc.ID]bool{},
		slots:    make(chan struct{}, maxInFlight),
	}
	p.stateless, p.handshake = newConnection(p), newConnection(p)
	values := context.WithValue(context.WithValue(calls, lifetimeKey{}, calls), splicedKey{}, srv)
	for _, c := range []*connection{p.stateless, p.handshake} {
		session, err := server.sdk.Connect(values, c, nil)
		if err != nil {
			return err
		}
		defer session.Close()
	}

	reading, stopReading := context.WithCancel(calls)
	defer stopReading()
	defer context.AfterFunc(ctx, func() {
		stopReading()
		select {
		case <-time.After(grace):
			cancelCalls()
		case <-calls.Done():
		}
	})()
	err = p.read(reading, in)
	p.drain(calls)
	p.writing.Lock()
	defer p.writing.Unlock()
	return errors.Join(err, p.writeErr)
}

// pipe is one client on a pair of streams. It has two SDK sessions, because a
// session that has seen server/discover takes initialize for a duplicate.
type pipe struct {
	versions             versions
	stateless, handshake *connection
	shaken               bool

	slots   chan struct{} // holds one element per call in flight
	mu      sync.Mutex
	pending map[jsonrpc.ID]bool // whether the client still wants each answer

	lists    sync.Map // the ids of tools/list calls in flight
	addTools func(answer []byte) []byte

	writing  sync.Mutex
	out      io.Writer
	writeErr error
	broken   func()
}

// line is one line of input; its data is nil if it was too long to keep.
type line struct {
	data  []byte
	shape outline
	err   error // what ended the input after this line
}

func readLine(r *bufio.Reader) *line {
	l := &line{data: []byte{}}
	for {
		piece, err := r.ReadSlice('\n')
		l.shape.scan(piece)
		if l.data != nil && len(l.data)+len(piece) <= jsontree.MaxBytes+len("\ufeff\r\n") {
			l.data = append(l.data, piece...)
		} else {
			l.data = nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			l.err = err
			return l
		}
	}
}

func (p *pipe) read(ctx context.Context, in io.Reader) error {
	lines := make(chan *line)
	go func() { // a Read cannot be interrupted, so it must not hold up a shutdown
		for r := bufio.NewReaderSize(in, 64<<10); ; {
			l := readLine(r)
			select {
			case lines <- l:
			case <-ctx.Done():
				return
			}
			if l.err != nil {
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return nil
		case l := <-lines:
			if r := p.accept(ctx, l); r != nil {
				_ = p.write(r.encode()) // kept in writeErr
			}
			if errors.Is(l.err, io.EOF) {
				return nil
			} else if l.err != nil {
				return fmt.Errorf("reading a request: %w", l.err)
			}
		}
	}
}

// accept hands a line to the session that it belongs to, or refuses it.
func (p *pipe) accept(ctx context.Context, l *line) *refusal {
	data := trim(l.data)
	if l.data == nil || len(data) > jsontree.MaxBytes {
		return tooLarge(l.shape.id())
	}
	if len(data) == 0 {
		return nil
	}
	m, r := readMessage(data, &l.shape)
	if r != nil || m.Method == "" { // the server asks nothing, so it awaits no response
		return r
	}
	decoded, _ := jsonrpc.DecodeMessage(data)
	req, ok := decoded.(*jsonrpc.Request)
	if !ok || req.IsCall() != m.isCall() {
		return refuse(m.ID, jsonrpc.CodeInvalidRequest, "the message is not a JSON-RPC 2.0 request")
	}
	if !req.IsCall() {
		p.handshake.deliver(req)
		if req.Method == "notifications/cancelled" {
			p.stateless.deliver(req)
		}
		return nil
	}
	if r := p.versions.admit(m, p.shaken); r != nil {
		return r
	}
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return refuse(m.ID, jsonrpc.CodeInternalError, "the server is shutting down")
	}
	if !p.begin(req.ID) {
		<-p.slots
		// Under its id, this refusal would pass for the first call's answer.
		return refuse(nil, jsonrpc.CodeInvalidRequest, "the id %s belongs to a call still in flight", m.ID)
	}
	if req.Method == "tools/list" {
		p.lists.Store(req.ID, true)
	}
	if m.Params.Meta.Version >= protocol.FirstStateless {
		p.stateless.deliver(req)
	} else {
		p.shaken = p.shaken || req.Method == "initialize"
		p.handshake.deliver(req)
	}
	return nil
}

func (p *pipe) begin(id jsonrpc.ID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, taken := p.pending[id]; taken {
		return false
	}
	p.pending[id] = true
	return true
}

// end reports whether the answer to a call is still wanted.
func (p *pipe) end(id jsonrpc.ID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	wanted := p.pending[id]
	delete(p.pending, id)
	return wanted
}

// drain waits until no call is in flight, or until ctx is done.
func (p *pipe) drain(ctx context.Context) {
	for range maxInFlight {
		select {
		case p.slots <- struct{}{}:
		case <-ctx.Done():
			return
		}
	}
}

func (p *pipe) write(data []byte) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	if p.writeErr != nil {
		return p.writeErr
	}
	if _, err := p.out.Write(append(data, '\n')); err != nil {
		p.writeErr = fmt.Errorf("writing an answer: %w", err)
		p.broken()
	}
	return p.writeErr
}
