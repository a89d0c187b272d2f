package serve

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// surviveBrokenPipes makes a write to a closed standard output or error fail, where
// SIGPIPE would end the process in the middle of a call. The signal is caught and
// not ignored, since the programs that a handler starts would go on ignoring it.
func surviveBrokenPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// untilHangup returns a context that SIGHUP ends, unless the process was started
// to ignore it. A closing terminal may send several, so a second changes nothing.
func untilHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // outlasts the context
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

// limitExit bounds what is left to do after serving. The last message could wait
// for ever on a standard error that nobody reads, and the store on a stuck handler.
func limitExit() { time.AfterFunc(10*time.Second, func() { os.Exit(failed) }) }
