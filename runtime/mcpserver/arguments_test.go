package mcpserver_test

import (
	"bytes"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"
)

// Go's JSON decoders disagree on these arguments, and no path may show it.
func TestAwkwardArgumentsGetOneAnswer(t *testing.T) {
	srv, _ := newSurface(t, "a")
	overHTTP, routes := mcpserver.Handler(srv), httpserver.Handler(srv)
	for _, args := range []string{
		`{"n":1e400}`, `{"n":[{"a":-1E+400}]}`, `{"n":1e-400}`, `{"n":-0}`, `{"m":1e400}`, `1e400`, `[1e400]`, `"{\"n\":1e400}"`,
		`{"n":18446744073709551616}`, `{"n":1` + strings.Repeat("0", 400) + `}`,
		`{"n":1,"n":2}`, `{"n":1,"\u006e":2}`, `{"n":1,"N":2}`, `{"n":{"a":1,"a":2}}`,
		`{"n":"\ud800"}`, `{"n":"\udc00\ud800x"}`, `{"\ud800":1}`, `{"n":"\u0000"}`,
		`{"n":` + nested(63) + `}`, ` { "n" : 1 } `, `null`,
	} {
		t.Run(args, func(t *testing.T) {
			env := srv.Call(t.Context(), waymark.Request{Tool: "a_echo", Args: []byte(args)})
			want, _, _ := strings.Cut(string(env.AppendJSON(nil)), `"affordances"`) // a route adds links to those
			w := httptest.NewRecorder()
			routes.ServeHTTP(w, httptest.NewRequest("POST", "/echo", strings.NewReader(args)))
			contains(t, w.Body.String(), want)

			for _, kind := range []protocolKind{withHandshake, withNone} {
				plain, withExtra := kind.call("1", "a_echo", args, false), kind.call("1", "a_echo", args, true)
				for _, message := range []string{plain, withExtra, strings.Replace(withExtra, "example.com/extra", "progressToken", 1)} {
					contains(t, post(t.Context(), overHTTP, message, kind.headers("a_echo")...).Body.String(), want)
					var out bytes.Buffer
					if err := await(t, serveLines(t.Context(), srv, &out, initialize, message)); err != nil {
						t.Fatal(err)
					}
					contains(t, out.String(), want)
				}
			}
		})
	}
}
