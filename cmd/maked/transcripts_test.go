package main

import (
	"flag"
	"net"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/transcript"
)

var updateGoldens = flag.Bool("update", false, "write the goldens of testdata/maked")

func TestTranscripts(t *testing.T) {
	transcript.Run(t, transcript.Params{
		Script: testscript.Params{
			Dir:  "../../testdata/maked",
			Cmds: map[string]func(*testscript.TestScript, bool, []string){"freeport": freePort, "awaitport": awaitPort},
		},
		Package:         ".",
		Update:          *updateGoldens,
		RequireCoverage: true,
	})
}

// freePort sets $PORT to a loopback port that nothing listens on.
func freePort(ts *testscript.TestScript, _ bool, _ []string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	_, port, err := net.SplitHostPort(listener.Addr().String())
	ts.Check(err)
	ts.Check(listener.Close())
	ts.Setenv("PORT", port)
}

// awaitPort waits until the script's server listens on $PORT.
func awaitPort(ts *testscript.TestScript, _ bool, _ []string) {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", "127.0.0.1:"+ts.Getenv("PORT")); err == nil {
			ts.Check(conn.Close())
			return
		}
	}
	ts.Fatalf("nothing listens on port %s", ts.Getenv("PORT"))
}
