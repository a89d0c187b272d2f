package conduit

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/conduit/api"
	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/runtime/waymark"
)

const token = "s3cret+key"

// remote is an API that keeps the requests that it gets.
type remote struct {
	*httptest.Server
	mu       sync.Mutex
	requests []sent
}

type sent struct {
	line, body string
	header     http.Header
}

func listen(t *testing.T, handle http.HandlerFunc) *remote {
	api := &remote{}
	api.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		api.mu.Lock()
		api.requests = append(api.requests, sent{r.Method + " " + r.RequestURI, string(body), r.Header})
		api.mu.Unlock()
		handle(w, r)
	}))
	t.Cleanup(api.Close)
	return api
}

// take returns the requests since the last take.
func (r *remote) take() (all []sent) {
	r.mu.Lock()
	defer r.mu.Unlock()
	all, r.requests = r.requests, nil
	return all
}

// reply answers with a status, a body, and pairs of a header and its value.
func reply(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// fixture is a server in front of a remote.
type fixture struct {
	*testing.T
	*remote
	server *waymark.Server
}

func start(t *testing.T, handle http.HandlerFunc, options ...upstream.Option) fixture {
	f := fixture{T: t, remote: listen(t, handle)}
	options = append([]upstream.Option{upstream.WithURL(f.URL + "/v1/"), upstream.WithToken(token)}, options...)
	client := must(upstream.New(api.Surface.Definition, options...))
	f.server = must(waymark.NewServer[api.Service](api.Surface, struct{}{}, waymark.WithUpstream(client), waymark.WithLogger(slog.New(slog.DiscardHandler))))
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f fixture) call(tool, args string) *waymark.Envelope {
	return f.server.Call(f.Context(), waymark.Request{Tool: "conduit_" + tool, Args: json.RawMessage(args)})
}

// send makes a call that must succeed with one request.
func (f fixture) send(tool, args string) sent {
	f.Helper()
	env, all := f.call(tool, args), f.take()
	if !env.OK || len(all) != 1 {
		f.Fatalf("%s %s: %s after %d requests", tool, args, outcome(env), len(all))
	}
	return all[0]
}

func (f fixture) equal(got, want string) {
	f.Helper()
	if got != want {
		f.Errorf("got\n\t%s\nwant\n\t%s", got, want)
	}
}

func outcome(env *waymark.Envelope) string {
	if env.OK {
		return string(env.Result)
	}
	return env.Error.Error()
}

func offers(env *waymark.Envelope) string {
	var all []string
	for _, a := range env.Affordances {
		all = append(all, a.Spec+string(a.Args))
	}
	return strings.Join(all, " ")
}
