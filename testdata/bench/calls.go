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
	"strings"
	"time"
)

// server is one way of serving the two tools, in a process of its own.
type server struct {
	name, url string
	cmd       *exec.Cmd
}

func (b *bench) buildServer() (err error) {
	if b.server == "" {
		b.server, err = b.build("server", "./server")
	}
	return err
}

func (b *bench) start(name string, env ...string) (*server, error) {
	if err := b.buildServer(); err != nil {
		return nil, err
	}
	s := &server{name: name, cmd: exec.Command(b.server, name)}
	s.cmd.Env = append(os.Environ(), env...)
	out, err := s.cmd.StdoutPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	s.url = strings.TrimSpace(line)
	return s, err
}

func (s *server) stop() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait() // it reports the kill
}

// request is an MCP tool call or, with no tool, a request of a route: a POST if it has args, else a GET.
type request struct{ tool, args, path string }

var client = &http.Client{Timeout: 10 * time.Second}

func (s *server) send(r request) (body []byte, status int, err error) {
	method, path, text := http.MethodGet, r.path, r.args
	if text != "" {
		method = http.MethodPost
	}
	if r.tool != "" {
		method, path = http.MethodPost, "/mcp"
		text = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + r.tool + `","arguments":` + r.args +
			`,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
	}
	req, err := http.NewRequest(method, s.url+path, strings.NewReader(text))
	if err != nil {
		return nil, 0, err
	}
	if r.tool != "" {
		req.Header = http.Header{
			"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
			"Mcp-Protocol-Version": {"2026-07-28"}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {r.tool},
		}
	}
	reply, err := client.Do(req)
	if err != nil {
		return nil, 0, err
	}
	defer reply.Body.Close()
	body, err = io.ReadAll(reply.Body)
	return body, reply.StatusCode, err
}

var errRefused = errors.New("refused")

// answer returns the envelope of a call, which on MCP must be its text too.
func (s *server) answer(r request) (string, error) {
	body, status, err := s.send(r)
	if err != nil {
		return "", err
	}
	var message struct {
		Result struct {
			Content           []struct{ Text string }
			StructuredContent json.RawMessage
			IsError           bool
		}
	}
	result := &message.Result
	switch err := json.Unmarshal(body, &message); {
	case status != http.StatusOK || result.IsError:
		return "", fmt.Errorf("%s %w: %.300s", s.name, errRefused, body)
	case r.tool == "":
		return strings.TrimSpace(string(body)), err
	case err != nil || len(result.Content) != 1 || result.Content[0].Text != string(result.StructuredContent):
		return "", fmt.Errorf("%s gives no envelope as both text and structure: %.300s", s.name, body)
	}
	return result.Content[0].Text, nil
}

type usage struct {
	CPU  time.Duration
	Heap int64
}

func (s *server) usage(query string) (u usage, err error) {
	body, _, err := s.send(request{path: "/usage" + query})
	if err == nil {
		err = json.Unmarshal(body, &u)
	}
	return u, err
}

// load makes n calls, one after another, and returns the server's CPU time for each.
func (s *server) load(r request, n int) (time.Duration, error) {
	before, err := s.usage("")
	for i := 0; err == nil && i < n; i++ {
		var status int
		if _, status, err = s.send(r); err == nil && status != http.StatusOK {
			err = fmt.Errorf("%s answers %d", s.name, status)
		}
	}
	if err != nil {
		return 0, err
	}
	after, err := s.usage("")
	return (after.CPU - before.CPU) / time.Duration(n), err
}

var small = request{tool: "shop_get_item", args: `{"id":7,"note":"for the window"}`}

func (b *bench) calls() error {
	for _, c := range []struct {
		work       string
		good, bad  request
		peers      []string
		perRound   int
		targetedAt float64
	}{
		{"MCP `tools/call` over HTTP, small answer: CPU per call", small, request{tool: small.tool, args: `{"id":0}`}, []string{"sdk", "mcp-go"}, 2000, 0.8},
		{"The same, 200 rows", request{tool: "shop_list_items", args: `{"from":1}`}, request{tool: "shop_list_items", args: `{"from":0}`}, []string{"sdk", "mcp-go"}, 300, 0.4},
		{"An HTTP route: CPU per call", request{path: "/api/items/7?note=for+the+window"}, request{path: "/api/items/0"}, []string{"bare"}, 4000, 1.5},
	} {
		times, err := b.race(append([]string{"waymark"}, c.peers...), c.good, c.bad, c.perRound)
		if err != nil {
			return err
		}
		var peers []string
		fastest := times[1]
		for i, name := range c.peers {
			fastest, peers = min(fastest, times[i+1]), append(peers, fmt.Sprintf("%s %d µs", name, times[i+1].Microseconds()))
		}
		b.compare(c.work, fmt.Sprintf("%d µs", times[0].Microseconds()), strings.Join(peers, ", "), float64(times[0])/float64(fastest), c.targetedAt)
	}
	return nil
}

// race checks that the servers answer good with the same bytes and refuse bad,
// and then times them in turns.
func (b *bench) race(names []string, good, bad request, perRound int) ([]time.Duration, error) {
	var loads []workload
	var want string
	for _, name := range names {
		s, err := b.start(name)
		if err != nil {
			return nil, err
		}
		defer s.stop()
		got, err := s.answer(good)
		if err != nil {
			return nil, err
		}
		if want != "" && got != want {
			return nil, fmt.Errorf("%s answers\n%.400s\nand %s\n%.400s", name, got, names[0], want)
		}
		if _, err := s.answer(bad); !errors.Is(err, errRefused) {
			return nil, fmt.Errorf("%s does not refuse invalid arguments", name)
		}
		want, loads = got, append(loads, workload{s, good})
	}
	return inTurns(loads, perRound)
}

// workload is a request, and the server that it is sent to again and again.
type workload struct {
	server  *server
	request request
}

// inTurns runs the workloads in turn, and returns the median of each one's rounds.
func inTurns(loads []workload, perRound int) ([]time.Duration, error) {
	const rounds = 7
	samples := make([][]time.Duration, len(loads))
	for range rounds {
		for i, l := range loads {
			each, err := l.server.load(l.request, perRound)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], each)
		}
	}
	var medians []time.Duration
	for _, own := range samples {
		medians = append(medians, median(own))
	}
	return medians, nil
}

// soak compares the live heap after the first tenth of 200,000 calls with that after all of them.
func (b *bench) soak() error {
	const calls, marks = 200_000, 10
	s, err := b.start("waymark")
	if err != nil {
		return err
	}
	defer s.stop()
	mix := []request{small, {path: "/api/items/7"}, {tool: small.tool, args: `{"id":0}`}, {tool: small.tool, args: `{"id":"9"}`}}
	var heaps []int64
	for range marks {
		for _, r := range mix {
			if _, err := s.load(r, calls/marks/len(mix)); err != nil {
				return err
			}
		}
		u, err := s.usage("?heap")
		if err != nil {
			return err
		}
		heaps = append(heaps, u.Heap)
	}
	first, last := heaps[0], heaps[marks-1]
	b.compare("Live heap after 200,000 calls", fmt.Sprintf("%d KB", last/1000), fmt.Sprintf("itself after 20,000: %d KB", first/1000), float64(last)/float64(first), 1.1)
	return nil
}
