package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

const startSpecs = 1000

const bigMain = `package main

import (
	"context"

	"github.com/waymark/waymark/runtime/serve"

	big "example.com/bench/_work/start/big"
)

type service struct{}

func main() {
	serve.Main(big.Surface, func(context.Context, *serve.Env) (big.Service, error) { return service{}, nil })
}
`

const bigHandler = `
func (service) Item%[1]d(_ context.Context, args big.Item%[1]dArgs) (big.Item%[1]d, error) {
	return big.Item%[1]d{ID: args.ID, Title: "A plain item", State: "open", Parent: 1, Tags: []string{"new"}}, nil
}
`

const sdkMain = `package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "big", Version: "0.0.0"}, nil)
%s
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
`

// sdkTool has ' for the backquote.
const sdkTool = `
type Args%[1]d struct {
	ID    int64  'json:"id" jsonschema:"The item's number."'
	State string 'json:"state,omitempty"'
	Label string 'json:"label,omitempty"'
	Depth int64  'json:"depth,omitempty"'
}

type Item%[1]d struct {
	ID      int64    'json:"id"'
	Title   string   'json:"title"'
	State   string   'json:"state"'
	Parent  int64    'json:"parent"'
	Updated int64    'json:"updated"'
	Tags    []string 'json:"tags"'
	Note    string   'json:"note,omitempty"'
}

func item%[1]d(_ context.Context, _ *mcp.CallToolRequest, args Args%[1]d) (*mcp.CallToolResult, Item%[1]d, error) {
	return nil, Item%[1]d{ID: args.ID, Title: "A plain item", State: "open", Parent: 1, Tags: []string{"new"}}, nil
}
`

// buildBig returns two servers of the same tools: Waymark's and the SDK's.
func (b *bench) buildBig() (programs [2]string, err error) {
	spec := filepath.Join(b.dir, "start", "spec")
	if err := writeSpecs(spec, startSpecs); err != nil {
		return programs, err
	}
	if err := b.waymark("gen", spec, "--out", filepath.Join(b.dir, "start", "big")); err != nil {
		return programs, err
	}
	var handlers, tools, added strings.Builder
	tool := strings.NewReplacer("'json", "`json", "'\n", "`\n").Replace(sdkTool)
	for i := range startSpecs {
		fmt.Fprintf(&handlers, bigHandler, i)
		fmt.Fprintf(&tools, tool, i)
		fmt.Fprintf(&added, "\tmcp.AddTool(server, &mcp.Tool{Name: \"big_item_%[1]d\", Description: \"Read an item of kind %[1]d.\"}, item%[1]d)\n", i)
	}
	if programs[0], err = b.buildSource("start", bigMain+handlers.String()); err == nil {
		programs[1], err = b.buildSource("start-sdk", fmt.Sprintf(sdkMain, &added)+tools.String())
	}
	return programs, err
}

// firstAnswer times a program from its start to the last byte of its answer to one
// request. The CPU time also covers its exit.
func firstAnswer(program, method string, params ...string) (cost, error) {
	began := time.Now()
	s, err := openSession(program)
	if err != nil {
		return cost{}, err
	}
	line, err := s.ask(method, params...)
	took := cost{wall: time.Since(began)}
	s.close()
	took.cpu = s.cmd.ProcessState.UserTime() + s.cmd.ProcessState.SystemTime()
	r, err := readResult(line, err)
	if err == nil && len(r.Tools) != startSpecs && !bytes.Contains(r.StructuredContent, []byte(`"id":7,`)) {
		err = fmt.Errorf("%s gives neither every tool nor the item: %.300s", program, line)
	}
	return took, err
}

func (b *bench) startup() error {
	programs, err := b.buildBig()
	if err != nil {
		return err
	}
	return b.raceStarts(programs)
}

func (b *bench) raceStarts(programs [2]string) error {
	const rounds, target = 7, 0.25
	for _, c := range []struct {
		work, method string
		params       []string
	}{
		{"Start to first answer on stdio, 1,000 specs: `tools/call`", "tools/call", []string{`"name":"big_item_0","arguments":{"id":7}`}},
		{"The same: `tools/list`", "tools/list", nil},
	} {
		var walls, cpus [2][]time.Duration
		for range rounds {
			for i, program := range programs {
				took, err := firstAnswer(program, c.method, c.params...)
				if err != nil {
					return err
				}
				walls[i], cpus[i] = append(walls[i], took.wall), append(cpus[i], took.cpu)
			}
		}
		describe := func(i int) string {
			return fmt.Sprintf("%d ms, %d ms of CPU", median(walls[i]).Milliseconds(), median(cpus[i]).Milliseconds())
		}
		ratio := func(samples [2][]time.Duration) float64 {
			return float64(median(samples[0])) / float64(median(samples[1]))
		}
		// A busy machine delays the longer process more, so the clock alone would flatter.
		b.compare(c.work, describe(0), "sdk "+describe(1), max(ratio(walls), ratio(cpus)), target)
	}
	return nil
}
