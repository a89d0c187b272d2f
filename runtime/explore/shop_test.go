package explore

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type object = map[string]any

// shop is a hand-made server with one planted fault, or none.
type shop struct {
	fault   string
	generic bool // every spec but the entry is behind shop_query and shop_run_op

	mu    sync.Mutex
	calls []string
}

const bigID = 9007199254740993

var kinds = map[string]string{"home": "query", "list": "query", "get": "query", "plan": "query", "add": "op", "wipe": "op"}

func (s *shop) offer(spec string, args object, needs ...string) object {
	a := object{"tool": "shop_" + spec, "args": args, "kind": kinds[spec], "needs": needs}
	if s.generic {
		a["tool"], a["args"] = map[string]string{"query": "shop_query", "op": "shop_run_op"}[kinds[spec]], object{"id": spec, "args": args}
	}
	return a
}

func success(result any, offers ...object) object {
	return object{"ok": true, "working_set": object{}, "result": result, "affordances": offers}
}

func refusal(code string, paths ...string) object {
	var fields []object
	for _, path := range paths {
		fields = append(fields, object{"path": path, "message": "is wrong"})
	}
	return object{"ok": false, "working_set": object{}, "result": nil, "error": object{"code": code, "message": "No.", "fields": fields}}
}

type shopArgs struct {
	Shelf           int64
	Limit           int
	Title, Code     string
	Cursor, Confirm string
}

func (s *shop) answer(ctx context.Context, spec string, args shopArgs) object {
	switch spec + " " + s.fault {
	case "get invalid", "add bad binding":
		return refusal("invalid_argument", "n")
	case "add picky":
		return refusal("invalid_argument", "title")
	case "add wants the example":
		if args.Title != "Tea" {
			return refusal("invalid_argument", "title")
		}
	case "add stale example":
		if args.Title == "Tea" || args.Title == "Gone" {
			return refusal("not_found")
		}
	case "get forbidden", "get internal", "get not_found":
		return refusal(s.fault)
	case "get unknown":
		return success(object{}, object{"tool": "shop_gone", "kind": "op", "args": object{}})
	case "get off by one":
		return success(object{"n": bigID + 1})
	case "get large", "get large by right":
		return success(object{"text": string(bytes.Repeat([]byte("x"), DefaultMaxBytes))})
	case "get stray next":
		env := success(object{})
		env["next_action"] = s.offer("list", object{})
		return env
	case "home slow", "list slow", "get slow":
		time.Sleep(200 * time.Millisecond)
	case "get hangs":
		<-ctx.Done()
	}
	if spec == "get" && strings.HasPrefix(s.fault, "use ") {
		return s.withUses()
	}
	switch spec {
	case "hidden":
		return s.useTaken(args)
	case "home":
		if args.Shelf != bigID {
			return refusal("not_found")
		}
		env := success(object{}, s.offer("wipe", object{}), s.offer("add", object{"n": 1}, "title"), s.offer("list", object{}), s.offer("plan", object{}))
		env["next_action"] = s.offer("add", object{"n": 1}, "title")
		return env
	case "list":
		return s.page(args)
	case "plan":
		return refusal("not_implemented")
	case "wipe":
		if args.Confirm == "" {
			env := success(nil, s.offer("wipe", object{"confirm": "t"}))
			env["staged"] = object{"preview": "All goes.", "expires_at": "2030-01-01T00:00:00Z"}
			return env
		}
	}
	return success(object{"n": bigID})
}

func (s *shop) page(args shopArgs) object {
	const total = 30
	if args.Limit == 0 {
		args.Limit = 10
	}
	from, _ := strconv.Atoi(args.Cursor)
	shift := 0
	switch s.fault {
	case "ignores cursor":
		from = 0
	case "changing":
		shift = len(s.calls) * total
	}
	end := min(from+args.Limit, total)
	var rows []object
	for id := from; id < end; id++ {
		rows = append(rows, object{"id": id + shift, "age": len(s.calls)})
	}
	next := strconv.Itoa(end + map[string]int{"skips": 1, "overlaps": -1}[s.fault])
	more := end < total && (s.fault != "ends early" || from == 0)
	offers := []object{s.offer("get", object{"n": from})}
	if more && s.fault != "no continuation" {
		offers = append(offers, s.offer("list", object{"cursor": next, "limit": args.Limit}))
	}
	return success(object{"items": rows, "has_more": more, "nextCursor": next}, offers...)
}

func (s *shop) handle(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var call struct {
		shopArgs
		ID   string
		Args shopArgs
	}
	if err := json.Unmarshal(req.Params.Arguments, &call); err != nil {
		return nil, err
	}
	if call.ID == "" {
		call.ID, call.Args = req.Params.Name[len("shop_"):], call.shopArgs
	}
	s.calls = append(s.calls, call.ID+call.Args.Confirm)
	if s.fault == "drops" && call.ID == "get" {
		return nil, errors.New("dropped")
	}
	env := s.answer(ctx, call.ID, call.Args)
	data, err := json.Marshal(env)
	if s.fault == "two faces" && call.ID == "get" {
		env["say"] = "Something else."
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(data)}}, StructuredContent: env, IsError: env["ok"] == false}, err
}

func (s *shop) server() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "shop"}, nil)
	names := []string{"home", "list", "get", "plan", "add", "wipe", "hidden"}
	if s.generic {
		names = []string{"home", "query", "run_op", "hidden"}
	}
	for _, name := range names {
		tool := &mcp.Tool{
			Name: "shop_" + name, Meta: mcp.Meta{},
			InputSchema:  json.RawMessage(`{"type":"object","properties":{"id":{},"args":{},"limit":{},"title":{"type":"string"},"code":{"type":"string"}}}`),
			OutputSchema: json.RawMessage(fmt.Sprintf(`{"type":"object","properties":{"result":{"properties":{"n":{"maximum":%d}}}}}`, bigID)),
			Annotations:  &mcp.ToolAnnotations{DestructiveHint: new(name == "wipe" || name == "run_op"), ReadOnlyHint: name == "hidden" && s.fault != "use write"},
		}
		if name == "home" && s.fault != "no entry" {
			tool.Meta["waymark/entry"] = true
			tool.Meta["waymark/examples"] = []object{{"kind": "query", "args": object{"shelf": bigID}}}
		}
		if name == "add" {
			tool.Meta["waymark/samples"] = []object{{"kind": "op", "args": object{"title": "Gone"}}, {"kind": "op", "args": object{"title": "Tea", "n": 2}}}
		}
		if s.fault == "large by right" {
			tool.Meta["waymark/maxBytes"] = 2 * DefaultMaxBytes
		}
		server.AddTool(tool, s.handle)
	}
	return server
}

func (s *shop) serve(t *testing.T) string {
	server := s.server()
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}))
	t.Cleanup(web.Close)
	return web.URL
}
