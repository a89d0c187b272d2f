package mcpserver

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/waymark/waymark/runtime/internal/stall"
)

// output writes lines to a stdio client. A Write cannot be interrupted, so they
// are made on a goroutine of their own, which is left behind if the client stalls.
type output struct {
	lines   chan []byte
	written chan struct{}

	// open is done once nothing more will be written, and its cause says why.
	open  context.Context
	close context.CancelCauseFunc
}

// newOutput gives the client the time limit to take each piece of a line.
func newOutput(out io.Writer, limit time.Duration) *output {
	o := &output{lines: make(chan []byte), written: make(chan struct{})}
	o.open, o.close = context.WithCancelCause(context.Background())
	go o.run(out, limit)
	return o
}

func (o *output) run(out io.Writer, limit time.Duration) {
	stalled := time.AfterFunc(limit, func() { o.close(fmt.Errorf("the client has not read its answer for %v", limit)) })
	for {
		stalled.Stop()
		select {
		case <-o.open.Done():
			return
		case line := <-o.lines:
			for piece := range slices.Chunk(line, stall.Piece) {
				if o.open.Err() != nil {
					break
				}
				stalled.Reset(limit)
				if _, err := out.Write(piece); err != nil {
					o.close(fmt.Errorf("writing an answer: %w", err))
				}
			}
		}
		select {
		case o.written <- struct{}{}:
		case <-o.open.Done():
		}
	}
}

// write returns when the message has been written, or the output has closed.
func (o *output) write(message []byte) {
	select {
	case o.lines <- append(message, '\n'):
	case <-o.open.Done():
		return
	}
	select {
	case <-o.written:
	case <-o.open.Done():
	}
}
