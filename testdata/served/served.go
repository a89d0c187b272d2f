// Package served runs a server for a test: in a process of its own, on a
// loopback port, until the test ends.
package served

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Process is a running Waymark server.
type Process struct {
	*os.Process
	URL string // with no slash at its end
}

// Start runs "program serve" and waits until it listens. The program sees only
// the variables in env, each NAME=value, so no setting of the caller's reaches it.
func Start(t testing.TB, program string, env ...string) Process {
	t.Helper()
	return StartWith(t, program, nil, env...)
}

// StartWith is [Start] with more flags for the serve command.
func StartWith(t testing.TB, program string, flags []string, env ...string) Process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	cmd.Env = append([]string{}, env...) // a nil Env would pass on every variable
	stderr, err := cmd.StderrPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for log := bufio.NewScanner(stderr); log.Scan(); {
		if _, url, ok := strings.Cut(log.Text(), "url="); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return Process{cmd.Process, url}
		}
		t.Log(log.Text())
	}
	t.Fatalf("%s ended before it served", program)
	return Process{}
}

// FreeAddr returns a loopback address that nothing listens on, for a server that cannot choose its own port.
func FreeAddr(t testing.TB) *net.TCPAddr {
	t.Helper()
	addr, err := Unused()
	if err != nil {
		t.Fatal(err)
	}
	return addr
}

// Unused is [FreeAddr] for a program that is not a test.
func Unused() (*net.TCPAddr, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr), nil
}

// Await starts a server of any kind, waits until it answers a GET of url with
// 200, and returns that answer's body. Make cmd with the test's context, which
// is what stops the server.
func Await(t testing.TB, cmd *exec.Cmd, url string) []byte {
	t.Helper()
	body, wait, err := Launch(cmd, t.Output(), url)
	t.Cleanup(wait)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

// Launch is [Await] for a program that is not a test. The server prints to log.
// Even after an error, the caller must cancel cmd's context and then call wait.
func Launch(cmd *exec.Cmd, log io.Writer, url string) (body []byte, wait func(), err error) {
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = log, log, time.Second
	if err := cmd.Start(); err != nil {
		return nil, func() {}, err
	}
	ended := make(chan struct{})
	go func() { _ = cmd.Wait(); close(ended) }()
	wait = func() { <-ended }
	for deadline := time.After(2 * time.Minute); ; {
		if response, err := http.Get(url); err == nil {
			body, err := io.ReadAll(response.Body)
			if errors.Join(err, response.Body.Close()) == nil && response.StatusCode == http.StatusOK {
				return body, wait, nil
			}
		}
		select {
		case <-ended:
			return nil, wait, fmt.Errorf("%s stopped", cmd.Path)
		case <-deadline:
			return nil, wait, fmt.Errorf("%s did not answer at %s", cmd.Path, url)
		case <-time.After(100 * time.Millisecond):
		}
	}
}
