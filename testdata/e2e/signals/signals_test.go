//go:build unix

// Package signals tests a served binary whose stdio client goes away.
package signals

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/runtime/serve"
	_ "github.com/waymark/waymark/runtime/store/sqlite"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/catalog/api"
)

func TestMain(m *testing.M) {
	open := func(context.Context, *serve.Env) (api.Service, error) { return service{new(catalog.Service)}, nil }
	testscript.Main(m, map[string]func(){"depot": func() { serve.Main(api.Surface, open) }})
}

type service struct{ *catalog.Service }

// ScrapCrate waits for the file "go" to appear, and then writes to both outputs before it succeeds.
func (service) ScrapCrate(ctx context.Context, args api.ScrapCrateArgs) (api.ScrapCrateResult, error) {
	fmt.Fprintln(os.Stderr, "scrapping")
	for _, err := os.Stat("go"); err != nil && ctx.Err() == nil; _, err = os.Stat("go") {
		time.Sleep(10 * time.Millisecond)
	}
	fmt.Fprintln(os.Stderr, "nearly done")
	waymark.Progress(ctx, 1, 2, "nearly done")
	time.Sleep(100 * time.Millisecond) // time for a wrong server to die, or to cancel the call
	return api.ScrapCrateResult{Scrapped: args.ID}, ctx.Err()
}

func depot(t *testing.T, dir string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "depot", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "DEPOT_STORE="+filepath.Join(dir, "db"), "DEPOT_SCOPES=clerk")
	return cmd
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAConfirmationOutlivesItsClient(t *testing.T) {
	for name, signals := range map[string][]os.Signal{
		"the client exits":        nil,
		"its terminal closes":     {syscall.SIGHUP, syscall.SIGHUP},
		"it signals as it leaves": {syscall.SIGTERM, syscall.SIGHUP},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			var staged waymark.Envelope
			preview := must(depot(t, dir, "call", "depot_run_op", `{"id":"scrap_crate","args":{"id":7}}`).Output())
			if err := json.Unmarshal(preview, &staged); err != nil {
				t.Fatal(err)
			}
			confirm := staged.Affordances[0]

			server := depot(t, dir)
			in, out, log := must(server.StdinPipe()), must(server.StdoutPipe()), must(server.StderrPipe())
			if err := server.Start(); err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(in, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s,"_meta":{"progressToken":1,`+
				`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`+"\n", confirm.Tool, confirm.Args)
			if line := must(bufio.NewReader(log).ReadString('\n')); line != "scrapping\n" {
				t.Fatalf("the server said %s", line)
			}
			for _, stream := range []io.Closer{in, out, log} {
				stream.Close()
			}
			for _, signal := range signals {
				_ = server.Process.Signal(signal)
				time.Sleep(20 * time.Millisecond) // so that two are not merged into one
			}
			must(os.Create(filepath.Join(dir, "go"))).Close()
			if err := server.Wait(); server.ProcessState.ExitCode() != 1 {
				t.Errorf("the server ended with %v, want status 1 for the lost answer", err)
			}

			again, _ := depot(t, dir, "call", confirm.Tool, string(confirm.Args)).CombinedOutput()
			if !strings.Contains(string(again), `"scrapped":7`) || strings.Contains(string(again), "scrapping") {
				t.Errorf("the retry was not given the recorded answer: %s", again)
			}
		})
	}
}
