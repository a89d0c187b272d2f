package probe

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

func parse(t *testing.T, text string) *jsontree.Node {
	t.Helper()
	n, err := jsontree.Parse(text, answerDepth)
	if err != nil {
		t.Fatal(err)
	}
	return &n
}

// dialEcho connects to a surface, mounted under /v1, that wants a token and says what it was sent.
func dialEcho(t *testing.T, options Options) *Conn {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case r.Header.Get("Authorization") != "Bearer right":
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprint(w, `{"ok": false, "error": {"code": "unauthenticated"}}`)
		case r.URL.Path == "/v1/api/agent":
			fmt.Fprint(w, `{"routes": [{"spec": "a", "tool": "job", "action": "read", "method": "GET", "path": "/v1/jobs/{id}"},
				{"spec": "b", "tool": "job", "action": "stop", "method": "POST", "path": "/v1/jobs/{id}:stop"}]}`)
		default:
			fmt.Fprintf(w, `{"ok": true, "say": %q}`, r.Method+" "+r.RequestURI+" "+string(body))
		}
	}))
	t.Cleanup(server.Close)
	c, err := Dial(server.URL+"/v1/mcp", options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Kill)
	return c
}

func TestAMissingTokenIsARefusal(t *testing.T) {
	for _, transport := range []Transport{HTTP, Routes} {
		answer, err := dialEcho(t, Options{Transport: transport}).Call(t.Context(), "job", parse(t, `{}`))
		if err != nil || answer.OK || answer.Code() != "unauthenticated" {
			t.Errorf("%s: got %v, %v", transport, answer, err)
		}
	}
}

func TestRequestsOnTheRoutes(t *testing.T) {
	c := dialEcho(t, Options{Transport: Routes, Token: "wrong"})
	c.SetToken("right")
	for _, test := range []struct{ affordance, args, want string }{
		{`{"args": {"id": 7}, "http": {"method": "GET", "path": "/v1/own/7?x=1"}}`, `{"id": 7}`, "GET /v1/own/7?x=1 "},
		{`{"http": {"method": "GET", "path": "/v1/jobs/{id}?x=1"}}`, `{"id": "a/b c", "q": "&"}`, "GET /v1/jobs/a%2Fb%20c?x=1&q=%26 "},
		{
			`{"tool": "job", "args": {"action": "stop", "id": 7}, "http": {"method": "POST", "path": "/v1/jobs/7:stop"}}`,
			`{"action": "stop", "id": 9007199254740993}`, `POST /v1/jobs/9007199254740993:stop {"action":"stop","id":9007199254740993}`,
		},
	} {
		answer, err := c.Follow(t.Context(), ReadAffordance(parse(t, test.affordance)), parse(t, test.args))
		if err != nil {
			t.Fatal(err)
		}
		if got := answer.JSON.Get("say").Scalar(); got != test.want {
			t.Errorf("following %s with %s sent %q, want %q", test.affordance, test.args, got, test.want)
		}
	}
}
