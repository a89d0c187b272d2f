package upstream_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/upstreams/api"
)

const token = "s3cret+key"

// remote is an API that keeps the requests that it gets.
type remote struct {
	URL      string
	mu       sync.Mutex
	requests []sent
}

type sent struct {
	line, body string
	header     http.Header
}

func listen(t *testing.T, handle http.HandlerFunc) *remote {
	api := &remote{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		api.mu.Lock()
		api.requests = append(api.requests, sent{r.Method + " " + r.RequestURI, string(body), r.Header})
		api.mu.Unlock()
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	api.URL = server.URL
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
	caller.Caller
	*remote
}

func start(t *testing.T, handle http.HandlerFunc, options ...upstream.Option) fixture {
	f := fixture{remote: listen(t, handle)}
	options = append([]upstream.Option{upstream.WithURL(f.URL + "/v1/"), upstream.WithToken(token)}, options...)
	client := caller.Must(upstream.New(api.Surface.Definition, options...))
	f.Caller = caller.Start[api.Service](t, api.Surface, struct{}{}, "upstreams_", waymark.WithUpstream(client))
	return f
}

// send makes a call that must succeed with one request.
func (f fixture) send(tool, args string) sent {
	f.Helper()
	env, all := f.Call(tool, args), f.take()
	if !env.OK || len(all) != 1 {
		f.Fatalf("%s %s: %s after %d requests", tool, args, caller.Outcome(env), len(all))
	}
	return all[0]
}
