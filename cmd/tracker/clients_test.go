package main_test

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const nodeChecksDir = "../../testdata/clients"

// TestNodeClients has npm's MCP clients and the official conformance suite use the built tracker.
func TestNodeClients(t *testing.T) {
	requireNodeChecks(t)
	binary := filepath.Join(t.TempDir(), "tracker.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("building the tracker: %v\n%s", err, out)
	}
	t.Run("stdio", func(t *testing.T) { runNodeCheck(t, "tracker.ts", binary) })
	t.Run("http", func(t *testing.T) { runNodeCheck(t, "tracker.ts", serveForNode(t, binary)) })
	t.Run("conformance", func(t *testing.T) { runNodeCheck(t, "conformance.ts", serveForNode(t, binary)) })
}

func requireNodeChecks(t *testing.T) {
	missing := t.Skip
	if os.Getenv("WAYMARK_REQUIRE_TOOLS") == "1" {
		missing = t.Fatal
	}
	if exec.CommandContext(t.Context(), "node", "-e", "process.exit(process.features.typescript ? 0 : 1)").Run() != nil {
		missing("needs Node 22.18 or later on PATH")
	}
	if _, err := os.Stat(filepath.Join(nodeChecksDir, "node_modules")); err != nil {
		missing("needs `npm ci` in testdata/clients")
	}
}

// nodeCheckEnv gives a tracker its defaults and an empty store.
func nodeCheckEnv(t *testing.T) []string {
	env := []string{"TRACKER_STORE=" + filepath.Join(t.TempDir(), "tracker.db")}
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "TRACKER_") {
			env = append(env, variable)
		}
	}
	return env
}

func runNodeCheck(t *testing.T, script, server string) {
	cmd := exec.CommandContext(t.Context(), "node", script, server)
	cmd.Dir, cmd.Env = nodeChecksDir, nodeCheckEnv(t)
	out, err := cmd.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Fatal(err)
	}
}

// serveForNode serves on a free loopback port until the test ends, and returns the MCP endpoint.
func serveForNode(t *testing.T, binary string) string {
	cmd := exec.CommandContext(t.Context(), binary, "serve", "--addr", "127.0.0.1:0")
	cmd.Env = nodeCheckEnv(t)
	stderr, err := cmd.StderrPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for log := bufio.NewScanner(stderr); log.Scan(); {
		if _, url, ok := strings.Cut(log.Text(), "url="); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return url + "/mcp"
		}
		t.Log(log.Text())
	}
	t.Fatal("the tracker ended before it served")
	return ""
}
