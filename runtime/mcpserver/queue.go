package mcpserver

import (
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	// maxRunning is how many calls of a stdio client run at once. As many pings may run beside them.
	maxRunning = 64
	// maxHeld and maxHeldBytes bound the calls that are kept besides: those that
	// wait their turn, and those that were cancelled but have not returned yet.
	maxHeld      = 4096
	maxHeldBytes = 16 << 20
)

// stdioCall is a JSON-RPC call from the time it is read until it has been answered.
type stdioCall struct {
	arrival
	size    int // of its line, which it keeps in memory
	request *jsonrpc.Request
	session *connection
	state   callState // the queue's own
	dropped bool      // the client has cancelled it and wants no answer; guarded by pipe.mu
}

type callState int

const (
	waiting callState = iota
	running
	abandoned // cancelled while it ran; its turn has passed to another call
	pinging
)

// queue decides when each call of a stdio client runs. One goroutine uses it.
type queue struct {
	waiting   []*stdioCall
	count     [pinging + 1]int // of the calls in each state
	heldBytes int
}

func (q *queue) empty() bool { return q.count == [len(q.count)]int{} }

func (q *queue) hasRoom(c *stdioCall) bool {
	if c.method == "ping" {
		return q.count[pinging] < maxRunning
	}
	return q.count[waiting]+q.count[abandoned] < maxHeld && q.heldBytes+c.size <= maxHeldBytes
}

// add takes in a call for which there is room. A ping does not wait its turn.
func (q *queue) add(c *stdioCall) {
	if c.method == "ping" {
		q.enter(c, pinging)
		c.session.deliver(c.request)
		return
	}
	q.enter(c, waiting)
	q.waiting = append(q.waiting, c)
	q.advance()
}

// remove forgets a call that has ended, or that will never start.
func (q *queue) remove(c *stdioCall) {
	if c.state == waiting {
		q.waiting = slices.DeleteFunc(q.waiting, func(other *stdioCall) bool { return other == c })
	}
	q.tally(c, -1)
	q.advance()
}

// takeWaiting removes and returns the calls that have not started.
func (q *queue) takeWaiting() (calls []*stdioCall) {
	calls, q.waiting = q.waiting, nil
	for _, c := range calls {
		q.tally(c, -1)
	}
	return calls
}

// abandon passes on the turn of a cancelled call, whose handler may be slow to return.
func (q *queue) abandon(c *stdioCall) {
	if c.state == running {
		q.tally(c, -1)
		q.enter(c, abandoned)
		q.advance()
	}
}

// advance starts the calls whose turn has come.
func (q *queue) advance() {
	for len(q.waiting) > 0 && q.count[running] < maxRunning {
		c := q.waiting[0]
		q.waiting[0], q.waiting = nil, q.waiting[1:]
		q.tally(c, -1)
		q.enter(c, running)
		c.session.deliver(c.request)
	}
}

func (q *queue) enter(c *stdioCall, state callState) {
	c.state = state
	q.tally(c, +1)
}

func (q *queue) tally(c *stdioCall, sign int) {
	q.count[c.state] += sign
	if c.state == waiting || c.state == abandoned {
		q.heldBytes += sign * c.size
	}
}
