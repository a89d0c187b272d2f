package probe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// process is a server that was started here.
type process struct {
	cmd    *exec.Cmd
	log    serverLog
	stdin  io.WriteCloser
	stdout io.ReadCloser
	exited chan struct{}
	err    error // how it exited
}

// Start runs cmd, as an MCP server on stdio or with "serve" on a free loopback
// port, and connects to it. It takes over the command's standard streams.
func Start(ctx context.Context, cmd *exec.Cmd, options Options) (*Conn, error) {
	p := &process{cmd: cmd, exited: make(chan struct{}), log: serverLog{url: make(chan string, 1)}}
	if err := p.start(options.Transport); err != nil {
		return nil, err
	}
	c, err := p.connect(ctx, options)
	if err != nil {
		err = p.explain(err)
		p.kill()
		return nil, &StartError{Cause: err, Log: p.log.String()}
	}
	return c, nil
}

// StartError is a server that ran but never became ready.
type StartError struct {
	Cause error
	Log   string // its stderr
}

func (e *StartError) Error() string { return "the server did not start: " + e.Cause.Error() }

func (p *process) start(transport Transport) error {
	endWithParent(p.cmd)
	p.cmd.Stderr, p.cmd.WaitDelay = &p.log, time.Second
	if transport == Stdio {
		// Not StdoutPipe: Wait would close it under answers that are still unread.
		stdout, childOut, err := os.Pipe()
		if err != nil {
			return err
		}
		defer childOut.Close()
		p.stdout, p.cmd.Stdout = stdout, childOut
		if p.stdin, err = p.cmd.StdinPipe(); err != nil {
			return errors.Join(err, stdout.Close())
		}
	} else {
		p.cmd.Args = append(p.cmd.Args, "serve", "--addr", "127.0.0.1:0")
	}
	if err := p.cmd.Start(); err != nil {
		p.closeStreams()
		return err
	}
	go func() {
		p.err = p.cmd.Wait()
		close(p.exited)
	}()
	return nil
}

func (p *process) connect(ctx context.Context, options Options) (*Conn, error) {
	if options.Transport == Stdio {
		c := &Conn{options: options, process: p}
		return c, c.greet(ctx)
	}
	select {
	case address := <-p.log.url:
		c, err := Dial(address, options)
		if err == nil {
			c.process = p
		}
		return c, err
	case <-p.exited:
		return nil, errors.New("it gave no address")
	case <-ctx.Done():
		return nil, errors.New("it logged no url=http://HOST:PORT in time")
	}
}

// explain adds to the error of a broken connection that the server has exited, if it has.
func (p *process) explain(err error) error {
	if p == nil {
		return err
	}
	select {
	case <-p.exited:
		return fmt.Errorf("the server ended with %s (%w)", p.cmd.ProcessState, err)
	case <-time.After(200 * time.Millisecond):
		return err
	}
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have exited already
	<-p.exited
	p.closeStreams()
}

func (p *process) closeStreams() {
	if p.stdout != nil {
		p.stdin.Close()
		p.stdout.Close()
	}
}

// Close ends the connection. A server that was started here is asked to end,
// by EOF or SIGTERM; it is an error if it does not, cleanly, before ctx is done.
func (c *Conn) Close(ctx context.Context) error {
	defer c.Kill()
	p := c.process
	switch {
	case p == nil:
		return nil
	case p.stdin != nil:
		p.stdin.Close()
	case runtime.GOOS == "windows": // it has no signal to ask with
		return nil
	default:
		c.hangUp()
		_ = p.cmd.Process.Signal(syscall.SIGTERM) // an earlier exit is reported below
	}
	select {
	case <-p.exited:
		if p.err != nil {
			return fmt.Errorf("the server ended with %w", p.err)
		}
		return nil
	case <-ctx.Done():
		return errors.New("the server did not end in time, and was killed")
	}
}

// Kill ends the connection, and without warning a server that was started here.
func (c *Conn) Kill() {
	if c.process != nil {
		c.process.kill()
	}
	c.hangUp()
}

// Log returns the end of what a server that was started here has written to stderr.
func (c *Conn) Log() string {
	if c.process == nil {
		return ""
	}
	return c.process.log.String()
}

// serverLog keeps the end of a server's stderr, and finds its address there.
type serverLog struct {
	mu    sync.Mutex
	data  []byte
	url   chan string
	found bool
}

const maxLog = 64 << 10

var loggedURL = regexp.MustCompile(`\burl(?:="?|":")(https?://[^\s"]+)[\s"]`)

func (l *serverLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.data = append(l.data, data...)
	if !l.found {
		if match := loggedURL.FindSubmatch(l.data); match != nil {
			l.found = true
			l.url <- string(match[1])
		}
	}
	l.data = l.data[max(0, len(l.data)-maxLog):]
	return len(data), nil
}

func (l *serverLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.data)
}
