package serve_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/waymark/waymark/runtime/serve"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/runtime/wire"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"my-desk": desk}) }

// desk is a served binary. Its handlers' value is the context given to open.
func desk() {
	type handler = func(context.Context, context.Context, *waymark.Call) error
	surface := &waymark.Surface[context.Context]{
		Definition: &waymark.Definition{
			Name: "my-desk", Version: "1.2.3", Summary: waymark.Text{"A desk."}, Languages: []string{"en"},
			Protocols: []string{"2026-07-28"}, WorkingSet: true, DefaultScopes: []string{"member"},
			Scopes: []waymark.Scope{{ID: "member", Grants: []string{"member"}}, {ID: "admin", Grants: []string{"admin", "member"}}},
			Files:  []waymark.File{{Env: "DESK_RULES", Summary: waymark.Text{"House rules."}}},
			Specs: []waymark.Spec{
				{ID: "look", Kind: waymark.Query, Entry: true, Tool: "look", Routes: []string{"GET /look"}},
				{ID: "focus", Kind: waymark.Action, Scope: "member", Tool: "focus"},
				{ID: "slow", Kind: waymark.Query, Tool: "slow", Routes: []string{"GET /slow"}},
			},
			Documents: fstest.MapFS{"tools.json": {Data: []byte(`{"tools":[]}`)}},
		},
		Handlers: map[string]handler{
			"look": func(context.Context, context.Context, *waymark.Call) error {
				fmt.Println("a stray print")
				return nil
			},
			"focus": func(_, _ context.Context, c *waymark.Call) error {
				return c.Decode(func(v wire.Value) {
					on := v.Object().Required("on").String()
					c.SetWorkingSet(func(e *wire.Encoder) { e.Literal(`{"on":` + strconv.Quote(on) + `}`) })
				}, func(e *wire.Encoder) { e.Null() })
			},
			"slow": func(ctx, opened context.Context, _ *waymark.Call) error {
				fmt.Fprintln(os.Stderr, "slow has begun")
				_, err := io.Copy(io.Discard, os.Stdin)
				return errors.Join(err, ctx.Err(), opened.Err())
			},
		},
	}
	open := func(ctx context.Context, _ *serve.Env) (context.Context, error) {
		if reason := os.Getenv("FAIL_OPEN"); reason != "" {
			return nil, errors.New(reason)
		}
		return ctx, nil
	}
	logCalls := func(next waymark.Handler) waymark.Handler {
		return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
			fmt.Fprintln(os.Stderr, "middleware saw", req.Spec)
			return next(ctx, req)
		}
	}
	serve.Main(surface, open,
		serve.WithServerOptions(waymark.WithMiddleware(logCalls)),
		serve.WithCommand(func(env *serve.Env) *cobra.Command {
			return &cobra.Command{Use: "touch", Short: "Open the store", Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
				_, err := env.Store(cmd.Context())
				return err
			}}
		}))
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_DATA_HOME", env.WorkDir+"/data")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARG... runs the binary and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				status, err := 0, ts.Exec("my-desk", args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); ok {
					status = exit.ExitCode()
				} else {
					ts.Check(err)
				}
				if strconv.Itoa(status) != args[0] {
					ts.Fatalf("exit status %d, want %s", status, args[0])
				}
			},
		},
	})
}

// running is the binary, serving HTTP.
type running struct {
	t     *testing.T
	cmd   *exec.Cmd
	stdin io.Closer
	log   *bufio.Scanner
	url   string
}

func start(t *testing.T, variable string, args ...string) *running {
	cmd := exec.CommandContext(t.Context(), "my-desk", args...)
	cmd.Env = append(os.Environ(), "MY_DESK_STORE="+t.TempDir()+"/desk.db", variable)
	stdin, inErr := cmd.StdinPipe()
	stderr, outErr := cmd.StderrPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	r := &running{t: t, cmd: cmd, stdin: stdin, log: bufio.NewScanner(stderr)}
	r.url = strings.TrimPrefix(r.await(`url=http://127\.0\.0\.1:[1-9]\d*`), "url=")
	return r
}

func (r *running) await(pattern string) string {
	for re := regexp.MustCompile(pattern); r.log.Scan(); {
		if match := re.FindString(r.log.Text()); match != "" {
			return match
		}
	}
	r.t.Fatalf("the log ended without %s", pattern)
	return ""
}

// status sends a request, to /mcp a ping, and returns 0 if it fails.
func (r *running) status(path, host, origin string) int {
	method, body := http.MethodGet, ""
	if path == "/mcp" {
		method, body = http.MethodPost, `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	}
	req, err := http.NewRequest(method, r.url+path, strings.NewReader(body))
	if err != nil {
		return 0
	}
	req.Host = host
	req.Header.Set("Content-Type", "application/json")
	if origin != "" {
		req.Header.Set("Origin", origin)
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0
	}
	defer res.Body.Close()
	return res.StatusCode
}

func TestServeGuardsBothTransports(t *testing.T) {
	r := start(t, "MY_DESK_PROTOCOLS=all", "serve", "--addr", "127.0.0.1:0", "--allow-host", "desk.example")
	for _, path := range []string{"/mcp", "/look"} {
		for _, c := range []struct {
			host, origin string
			want         int
		}{
			{"", "", 200},
			{"desk.example", "https://desk.example", 200},
			{"other.example", "", 403},
			{"", "https://other.example", 403},
		} {
			if got := r.status(path, c.host, c.origin); got != c.want {
				t.Errorf("%s, Host %q, Origin %q: status %d, want %d", path, c.host, c.origin, got, c.want)
			}
		}
	}
}

func TestServeNamesItsURLAtAnyLogLevel(t *testing.T) {
	if got := start(t, "MY_DESK_LOG=error", "serve", "--addr", "127.0.0.1:0").status("/healthz", "", ""); got != 200 {
		t.Errorf("status %d", got)
	}
}

func TestSignalFinishesCallsInFlight(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send SIGTERM")
	}
	r := start(t, "MY_DESK_MCP_PORT=0")
	status := make(chan int, 1)
	go func() { status <- r.status("/slow", "", "") }()
	r.await("slow has begun")
	if err := r.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	r.await("stopping")
	r.stdin.Close()
	if got := <-status; got != 200 {
		t.Errorf("status %d", got)
	}
	if err := r.cmd.Wait(); err != nil {
		t.Error(err)
	}
}
