package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// session is a client of an MCP server that it has started on stdio.
type session struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
	log *strings.Builder
}

func openSession(program string, env ...string) (*session, error) {
	cmd := exec.Command(program)
	log := new(strings.Builder)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), log
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &session{cmd, in, bufio.NewReaderSize(out, 1<<16), log}, cmd.Start()
}

func (s *session) close() {
	_ = s.in.Close()
	_ = s.cmd.Wait() // the answers have been judged
}

// ask sends a request with the given members of params, and returns the line that answers it.
func (s *session) ask(method string, params ...string) ([]byte, error) {
	params = append(params, `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`)
	if _, err := fmt.Fprintf(s.in, `{"jsonrpc":"2.0","id":1,"method":%q,"params":{%s}}`+"\n", method, strings.Join(params, ",")); err != nil {
		return nil, err
	}
	line, err := s.out.ReadBytes('\n')
	if err != nil {
		s.close()
		return nil, fmt.Errorf("%v gives no answer: %w\n%s", s.cmd, err, s.log)
	}
	return line, nil
}

// result is what the benchmark reads of any MCP result.
type result struct {
	Instructions      string
	Tools             []json.RawMessage
	StructuredContent json.RawMessage
}

// readResult takes the outcome of ask, and fails on any kind of refusal.
func readResult(line []byte, err error) (result, error) {
	var message struct {
		Result *struct {
			result
			IsError bool
		}
	}
	if err == nil {
		err = json.Unmarshal(line, &message)
	}
	if err != nil {
		return result{}, err
	}
	if message.Result == nil || message.Result.IsError {
		return result{}, fmt.Errorf("%w: %.600s", errRefused, line)
	}
	return message.Result.result, nil
}

// buildSource compiles a main package of one file, kept in _work/name/main.
func (b *bench) buildSource(name, source string) (string, error) {
	dir := filepath.Join(b.dir, name, "main")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o644); err != nil {
		return "", err
	}
	return b.build(name, dir)
}

// waymark runs the toolchain.
func (b *bench) waymark(args ...string) error {
	program, err := b.build("waymark", "github.com/waymark/waymark/cmd/waymark")
	if err == nil {
		_, err = run(program, args...)
	}
	return err
}
