package scratch

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// heldSignals puts off the signals that end a process, until it has tidied up.
type heldSignals struct {
	arrived context.Context // done once a signal has come, and after release
	release func()          // lets a signal that has come end the process; call it once
}

func holdSignals() heldSignals {
	incoming, first := make(chan os.Signal, 1), make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(incoming, s)
		}
	}
	arrived, cancel := context.WithCancel(context.Background())
	go func() {
		first <- <-incoming
		cancel()
	}()
	return heldSignals{arrived, func() {
		signal.Stop(incoming)
		close(incoming)
		if s := <-first; s != nil {
			raise(s)
		}
	}}
}

// raise sends a signal to this process again. It returns only if something else catches it.
func raise(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(s) != nil {
		os.Exit(130) // Windows cannot send signals; this is a shell's status for Ctrl-C
	}
	time.Sleep(time.Second) // a signal is delivered in its own time
}
