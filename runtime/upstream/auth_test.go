package upstream_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/auth"
	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/upstreams/api"
)

var schemes = map[string]string{
	"bearer": "|Bearer s3cret+key||",
	"basic":  "|Basic czNjcmV0K2tleTo=||",
	"header": "||key s3cret+key|",
	"cookie": "|||key=s3cret+key",
	"query":  "key=s3cret%2Bkey|||",
	"none":   "|||",
}

func credentials(s sent) string {
	_, query, _ := strings.Cut(s.line, "?")
	return strings.Join([]string{query, s.header.Get("Authorization"), s.header.Get("X-Key"), s.header.Get("Cookie")}, "|")
}

func TestCredentialsFollowARedirectOnlyWithinTheOrigin(t *testing.T) {
	other := listen(t, reply(200, "{}"))
	for scheme, want := range schemes {
		for _, status := range []int{301, 302, 303, 307, 308} {
			f := start(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/v1/auth" {
					http.Redirect(w, r, "/v1/moved", status)
				} else {
					http.Redirect(w, r, other.URL+"/file?"+r.URL.RawQuery, status)
				}
			})
			env, all := f.Call("by_"+scheme, "{}"), f.take()
			if len(all) != 2 || len(other.take()) > 0 {
				t.Fatalf("%s, %d: %v", scheme, status, all)
			}
			f.Equal(credentials(all[0]), want)
			f.Equal(credentials(all[1]), want)
			if got := caller.Outcome(env); !strings.Contains(got, other.URL) || strings.Contains(got, "s3cret") || env.OK == (status == 301 || status == 308) {
				t.Errorf("%s, %d: %s", scheme, status, got)
			}
		}
	}
}

func TestARedirectIsNoWriteAndNoEmptyPage(t *testing.T) {
	other := listen(t, reply(200, "{}"))
	for status, tool := range map[int]string{301: "post_json", 307: "post_json", 302: "list_page"} {
		env := start(t, reply(status, "", "Location", other.URL)).Call(tool, "{}")
		if env.OK || len(other.take()) > 0 {
			t.Errorf("%d: %s", status, caller.Outcome(env))
		}
	}
}

func TestALinkLeadsOnlyToTheAPI(t *testing.T) {
	other := listen(t, reply(200, "[]"))
	f := start(t, inTurn(reply(200, `[{"id":1}]`, "Link", "<"+other.URL+`/x?page=2>; rel="next"`), reply(200, "[]")))
	next := f.Call("list_link", "{}").Affordances[0]
	f.take()
	f.Equal(f.send("list_link", string(next.Args)).line, "GET /v1/link?page=2")
	f.Equal(fmt.Sprint(other.take()), "[]")
}

// overHTTP makes a call as a caller who has a bearer token and a cookie.
func (f fixture) overHTTP(path string) *httptest.ResponseRecorder {
	const own = "the-callers-own-token-0123456789abcdef"
	tokens := caller.Must(auth.ParseTokens(api.Surface.Definition, []byte(`{"format":1,"tokens":[{"token":"`+own+`","caller":"ada"}]}`)))
	handler := caller.Must(auth.Require(f.Server, httpserver.Handler(f.Server), auth.Config{Verifiers: []auth.Verifier{tokens}}))
	r, w := httptest.NewRequestWithContext(f.Context(), "GET", "http://127.0.0.1"+path, nil), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer "+own)
	r.Header.Set("Cookie", "session="+own)
	handler.ServeHTTP(w, r)
	return w
}

func TestTheCallersTokenStaysHere(t *testing.T) {
	perCaller := upstream.WithCredentials(func(ctx context.Context) (string, error) { return "for-" + waymark.CallerFrom(ctx).ID, nil })
	for want, option := range map[string]upstream.Option{"|||": upstream.WithToken(""), "|Bearer for-ada||": perCaller} {
		f := start(t, reply(200, "{}"), option)
		w, all := f.overHTTP("/api/by_bearer"), f.take()
		if len(all) != 1 || strings.Contains(fmt.Sprint(all), "callers-own") {
			t.Fatal(w.Body, all)
		}
		f.Equal(credentials(all[0]), want)
	}
	f := start(t, reply(200, "{}"), upstream.WithCredentials(func(context.Context) (string, error) { return "", waymark.Forbidden.Errorf("No account.") }))
	f.Equal(fmt.Sprint(caller.Outcome(f.Call("by_bearer", "{}")), f.take()), "forbidden: No account.[]")
}

func TestAnUpstreamChallengeIsNotOurs(t *testing.T) {
	for _, status := range []int{401, 403} {
		f := start(t, reply(status, `{"message":"bad token `+token+`"}`, "WWW-Authenticate", `Bearer scope="x"`))
		w := f.overHTTP("/api/by_bearer")
		if w.Code != 502 || w.Header().Get("WWW-Authenticate") != "" || !strings.Contains(w.Body.String(), fmt.Sprint("answered ", status, ": bad token [token]")) {
			t.Error(w.Code, w.Header(), w.Body)
		}
	}
}
