package connection

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

var getItem = Operation{ID: "get", Method: "GET", Path: "/items/{id}/view", Query: []string{"q"}}

const secret = "made/up+secret"

func local(t *testing.T, handler http.HandlerFunc) (*Connection, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("TEST_SECRET", secret)
	return &Connection{Provider: "local", BaseURL: server.URL + "/v1", TimeoutSeconds: 30, Credential: &Credential{Env: "TEST_SECRET", Header: "X-Key"}}, &requests
}

func failsWith(err error, kind Kind) bool {
	failure, ok := errors.AsType[*Failure](err)
	return ok && failure.Kind == kind && !strings.Contains(failure.Message, "127.0.0.1")
}

func TestValuesStayInTheirPlace(t *testing.T) {
	c, requests := local(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.RequestURI, " ", r.Header.Get("X-Key") == secret)
	})
	for _, id := range []string{"", ".", "..", "a/b", `a\b`, "%2e%2e", "..;", "a\r\nb"} {
		if _, err := c.Call(t.Context(), getItem, map[string]string{"id": id}, nil); !failsWith(err, BadParams) || requests.Load() > 0 {
			t.Fatalf("id %q: %v", id, err)
		}
	}
	reply, err := c.Call(t.Context(), getItem, map[string]string{"id": "a?b#c", "q": "x&y=z"}, nil)
	if want := "/v1/items/a%3Fb%23c/view?q=x%26y%3Dz true"; err != nil || reply.Text != want {
		t.Errorf("got %+v, %v; want %s", reply, err, want)
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	c, requests := local(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/moved", http.StatusFound) })
	if reply, err := c.Call(t.Context(), getItem, map[string]string{"id": "1"}, nil); err != nil || reply.Status != http.StatusFound || requests.Load() != 1 {
		t.Errorf("got %+v, %v after %d requests", reply, err, requests.Load())
	}
}

func TestNoReply(t *testing.T) {
	id := map[string]string{"id": "1"}
	slow, _ := local(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	slow.TimeoutSeconds = 0.05
	if _, err := slow.Call(t.Context(), getItem, id, nil); !failsWith(err, TimedOut) {
		t.Errorf("a slow service: %v", err)
	}
	broken, requests := local(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	if _, err := broken.Call(t.Context(), getItem, id, nil); !failsWith(err, Unreachable) || requests.Load() != 1 {
		t.Errorf("a broken service: %v", err)
	}
	t.Setenv("TEST_SECRET", "")
	if _, err := broken.Call(t.Context(), getItem, id, nil); !failsWith(err, NoCredential) || requests.Load() != 1 {
		t.Errorf("no credential: %v", err)
	}
}

func TestReplyIsBoundedAndHidesTheSecret(t *testing.T) {
	for _, start := range []string{strings.Repeat("x", maxReply-6) + secret, url.QueryEscape(secret), strings.Repeat("\x01\xff", maxReply)} {
		c, _ := local(t, func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, start+strings.Repeat("y", 1<<20))
		})
		reply, err := c.Call(t.Context(), getItem, map[string]string{"id": "1"}, nil)
		encoded, _ := json.Marshal(reply.Text)
		if err != nil || !reply.Truncated || reply.Text == "" || len(encoded) > maxEncoded || strings.Contains(reply.Text, "made") {
			t.Errorf("%.20q: %d bytes, truncated %v, %v", start, len(encoded), reply.Truncated, err)
		}
	}
}

func TestParseNamesThePlace(t *testing.T) {
	const good = `{"format": 1, "connections": [{"provider": "p", "base_url": "https://service.invalid", "credential": {"env": "KEY"},
		"operations": [{"id": "get", "method": "get", "path": "/a/{id}"}]}]}`
	if got, err := Parse([]byte("\uFEFF" + good)); err != nil || got[0].Operations[0].Method != "GET" || got[0].TimeoutSeconds != defaultTimeout {
		t.Fatalf("got %+v, %v", got, err)
	}
	for _, c := range [][3]string{
		{`"format": 1`, `"format": 2, "new": 1`, "its format is 2"},
		{`"format": 1,`, ``, `"format": 1`},
		{"https:", "http:", "connections[0].base_url: must be https"},
		{"https://", "https://user:word@", "connections[0].base_url"},
		{`"env"`, `"value"`, "value"},
		{"/a/{id}", "a", "operations[0].path"},
		{"/a/{id}", "/a/..", "operations[0].path"},
		{"/a/{id}", "/a/x{id}", "operations[0].path"},
		{`"method": "get"`, `"method": "trace"`, "operations[0].method"},
		{`"operations": [`, `"operations": [{"id": "get", "method": "PUT", "path": "/"},`, "operations[1].id: get is there twice"},
	} {
		if _, err := Parse([]byte(strings.Replace(good, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func FuzzTarget(f *testing.F) {
	f.Add("a?b", "c#d")
	f.Add("工单 7", "&")
	f.Fuzz(func(t *testing.T, id, q string) {
		target, err := getItem.target(map[string]string{"id": id, "q": q})
		if err != nil {
			return
		}
		u, err := url.Parse(target)
		if err != nil || u.JoinPath().Path != "/items/"+id+"/view" || strings.Count(u.Path, "/") != 3 || u.Query().Get("q") != q {
			t.Errorf("%q and %q gave %s", id, q, target)
		}
	})
}
