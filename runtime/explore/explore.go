// Package explore walks a running server as an agent would, knowing only its
// tool list, and reports where it got and what misled it on the way.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"time"

	"github.com/waymark/waymark/runtime/internal/harness/probe"
)

// Params say which server to explore, and how far.
type Params struct {
	URL     string   // a running server, or else
	Command []string // a server to start on stdio, with this process's environment
	Token   string   // a bearer token for URL

	Writes     bool // also send the calls that change the server's data
	RequireAll bool // fail if a listed tool is not reached
	JSON       bool // report as JSON instead of text

	MinReach float64 // fail if less than this share of the specs, from 0 to 1, is reached

	// The bounds. Zero means the default.
	MaxCalls int
	Timeout  time.Duration // of the whole run; its last call gets at least half as long
	MaxBytes int           // of one envelope
}

// The default bounds.
const (
	DefaultMaxCalls = 1000
	DefaultTimeout  = 2 * time.Minute
	DefaultMaxBytes = 50_000
)

// ErrFailed is the error of a run whose report holds failures.
var ErrFailed = errors.New("the server failed its exploration")

// Check explores a server and writes a report to w. Any error but [ErrFailed]
// means that there is no report.
func Check(ctx context.Context, w io.Writer, p Params) error {
	switch {
	case (p.URL == "") == (len(p.Command) == 0):
		return errors.New("give either a URL or a command")
	case p.Token != "" && p.URL == "":
		return errors.New("a token needs a URL; a command takes its scopes from <NAME>_SCOPES")
	case p.MaxCalls < 0 || p.Timeout < 0 || p.MaxBytes < 0:
		return errors.New("a bound cannot be negative")
	case !(0 <= p.MinReach && p.MinReach <= 1):
		return errors.New("the least reach is a share from 0 to 1")
	}
	p.MaxCalls, p.Timeout, p.MaxBytes = cmp.Or(p.MaxCalls, DefaultMaxCalls), cmp.Or(p.Timeout, DefaultTimeout), cmp.Or(p.MaxBytes, DefaultMaxBytes)
	deadline := time.Now().Add(p.Timeout)
	opening, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()

	conn, err := connect(opening, p)
	if err != nil {
		return err
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = conn.Close(ctx) // how a server ends is for transcripts to judge
	}()
	listed, err := conn.Tools(opening)
	if err != nil {
		return fmt.Errorf("cannot list the tools: %w", err)
	}
	e := newExplorer(conn, listed, p)
	e.deadline = deadline
	e.run(ctx)
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("the exploration was interrupted: %w", err)
	}
	r := e.report()
	if err := r.write(w, p.JSON); err != nil || r.OK {
		return err
	}
	return ErrFailed
}

func connect(ctx context.Context, p Params) (*probe.Conn, error) {
	if p.URL != "" {
		return probe.Dial(p.URL, probe.Options{Transport: probe.HTTP, Token: p.Token})
	}
	conn, err := probe.Start(ctx, exec.Command(p.Command[0], p.Command[1:]...), probe.Options{Transport: probe.Stdio})
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("there is no program %s; build the server, and give the path of its binary", p.Command[0])
	}
	if refused, ok := errors.AsType[*probe.StartError](err); ok && refused.Log != "" {
		return nil, fmt.Errorf("%w\n%s", err, strings.TrimSpace(refused.Log))
	}
	return conn, err
}
