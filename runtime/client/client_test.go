package client_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/client"
	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/internal/harness/echo"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/runtime/wire"
)

func dial(t *testing.T, h http.Handler, options ...client.Option) *client.Client {
	t.Helper()
	server := httptest.NewServer(http.StripPrefix("/v1", h))
	t.Cleanup(server.Close)
	c, err := client.New(echo.NewServer().Definition(), server.URL+"/v1/", options...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func literal(text string) func(*wire.Encoder) { return func(e *wire.Encoder) { e.Literal(text) } }

func TestArgumentsArriveAndRefusalsReturn(t *testing.T) {
	srv := echo.NewServer()
	for _, c := range []*client.Client{dial(t, httpserver.Handler(srv), client.WithLang("zh")), client.Local(srv, client.WithLang("zh"))} {
		for _, call := range [][2]string{
			{"get", `{"job-id":"x/y?z#待"}`}, {"get", `{"job-id":"1","note":null}`}, {"cancel", `{"job-id":9007199254740993,"a":[1]}`},
			{"search", `{"tags":[],"any":"7"}`}, {"search", `{"tags":["[1]"],"any":null}`},
		} {
			var got string
			env, err := c.Call(t.Context(), call[0], literal(call[1]), func(v wire.Value) { got = string(v.Object().Required("args").JSON()) }, nil)
			if err != nil || got != call[1] || env.Lang != "zh" || env.NextAction.Tool != "echo_get" {
				t.Errorf("%v: got %s, %+v, %v", call, got, env, err)
			}
		}
		if env, err := c.Call(t.Context(), "purge", literal(`{"job-id":1}`), nil, nil); !errors.Is(err, waymark.Forbidden) || env.Status != 403 {
			t.Errorf("got %+v, %v", env, err)
		}
	}
	if _, err := client.Local(srv, client.WithScopes("admin")).Call(t.Context(), "purge", nil, nil, nil); err != nil {
		t.Error(err)
	}
}

func TestRefusedWithoutARequest(t *testing.T) {
	c := dial(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }), client.WithScopes())
	if _, err := c.Call(t.Context(), "purge", literal(`{"job-id":1}`), nil, nil); !errors.Is(err, waymark.Forbidden) ||
		!strings.Contains(err.Error(), `"write"; you hold none`) {
		t.Errorf("got %v", err)
	}
	for _, id := range []string{"search", "..", ""} {
		if _, err := c.Call(t.Context(), "get", literal(`{"job-id":"`+id+`"}`), nil, nil); !errors.Is(err, waymark.InvalidArgument) {
			t.Errorf("%q: got %v", id, err)
		}
	}
}

func TestRepliesThatAreNoEnvelope(t *testing.T) {
	c := dial(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer secret" {
			t.Error("no token was sent")
		}
		switch r.URL.Path {
		case "/jobs/moved":
			http.Redirect(w, r, "/v1/elsewhere", http.StatusFound)
		case "/jobs/json":
			_, _ = io.WriteString(w, `{"ok":true}`)
		case "/jobs/endless":
			for chunk := make([]byte, 1<<20); ; {
				if _, err := w.Write(chunk); err != nil {
					return
				}
			}
		default:
			http.Error(w, "gateway down", http.StatusBadGateway)
		}
	}), client.WithToken("secret"), client.WithHTTPClient(&http.Client{}))
	for id, want := range map[string]string{"moved": "not followed", "json": "not an envelope", "endless": "over 64 MiB", "text": "status 502"} {
		if env, err := c.Call(t.Context(), "get", literal(`{"job-id":"`+id+`"}`), nil, nil); env != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v", id, env, err)
		}
	}
	if _, err := client.New(echo.NewServer().Definition(), "localhost:80"); err == nil {
		t.Error("a base URL with no scheme was taken")
	}
}
