package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var buildDir string

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "maked"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(buildDir, "maked.exe")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building maked: %w\n%s", err, out)
	}
	return binary, nil
})

// process is the built binary, serving on a loopback port until the test ends.
type process struct {
	cmd *exec.Cmd
	url string
}

func startProcess(t *testing.T, store string, env ...string) process {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), binary, "serve", "--addr", "127.0.0.1:0")
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "MAKED_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(append(cmd.Env, "MAKED_STORE="+store), env...)
	stderr, err := cmd.StderrPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for log := bufio.NewScanner(stderr); log.Scan(); {
		if _, url, ok := strings.Cut(log.Text(), "url="); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return process{cmd, url}
		}
		t.Log(log.Text())
	}
	t.Fatal("maked ended before it served")
	return process{}
}

// ask sends a request such as "GET /api/model", and returns its result.
func ask[T any](t *testing.T, p process, route, body string) (T, error) {
	var envelope struct {
		OK     bool
		Say    string
		Result T
	}
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(t.Context(), method, p.url+path, strings.NewReader(body))
	if err != nil {
		return envelope.Result, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return envelope.Result, err
	}
	defer resp.Body.Close()
	if err = json.NewDecoder(resp.Body).Decode(&envelope); err == nil && !envelope.OK {
		err = fmt.Errorf("%s was refused: %s", route, envelope.Say)
	}
	return envelope.Result, err
}

func mustAsk[T any](t *testing.T, p process, route, body string) T {
	t.Helper()
	result, err := ask[T](t, p, route, body)
	if err != nil {
		t.Fatal(err)
	}
	return result
}
