package upstream_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

func TestRepliesThatStray(t *testing.T) {
	const big = "9007199254740993"
	for body, want := range map[string]string{
		`{"id":` + big + `,"name":"a","owner":{"id":0}}`:             `delete_item{"id":` + big + `} get_item{"id":0}`,
		`{"id":2,"extra":[1.10,123456789012345678901234567890]}`:     `delete_item{"id":2}`,
		`{"id":2,"name":null,"owner":{},"tags":null}`:                `delete_item{"id":2}`,
		`{"id":"seven","name":7,"owner":{"id":3},"tags":[1,"a",{}]}`: `get_item{"id":3}`,
		`{"id":null,"owner":{"id":1.5}}`:                             ``,
		`{"id":123456789012345678901234567890,"owner":"ada"}`:        ``,
		`{}`:   ``,
		`[1]`:  ``,
		`null`: ``,
	} {
		f := start(t, reply(200, body))
		env := f.Call("get_item", `{"id":1}`)
		f.Equal(caller.Outcome(env), body)
		f.Equal(caller.Offers(env), want)
	}
	for _, row := range [][3]string{
		{"application/json", "\ufeff{\"id\":1}\r\n", `{"id":1}`},
		{"application/json", `{"id":`, "upstream: The upstream API answered 200 with JSON that is cut off or not valid."},
		{"text/html", `{"id":1}`, `{"id":1}`},
		{"text/plain", "7", `"7"`},
		{"image/png", "\x00\xff", `{"content_type":"image/png","base64":"AP8="}`},
		{"", "", `{}`},
	} {
		f := start(t, reply(200, row[1], "Content-Type", row[0]))
		f.Equal(caller.Outcome(f.Call("get_item", `{"id":1}`)), row[2])
	}
}

func TestErrorsBecomeRefusals(t *testing.T) {
	for _, row := range []struct {
		status     int
		body, want string
	}{
		{404, `{"message":"No such item"}`, "not_found: The upstream API answered 404: No such item"},
		{422, `{"message":"Invalid","errors":[{"field":"id"}]}`, `invalid_argument: The upstream API answered 422: Invalid; {"field":"id"}`},
		{409, `{"error":{"message":"Taken"}}`, "conflict: The upstream API answered 409: Taken"},
		{423, ``, "locked: The upstream API answered 423: Locked"},
		{500, "it\n  broke", "upstream: The upstream API answered 500: it broke"},
		{500, strings.Repeat("长", 5000), "upstream: The upstream API answered 500: " + strings.Repeat("长", 1000) + "…"},
	} {
		f := start(t, reply(row.status, row.body))
		f.Equal(caller.Outcome(f.Call("get_item", `{"id":1}`)), row.want)
	}
}

func TestAnEndlessReplyIsCutOff(t *testing.T) {
	f := start(t, func(w http.ResponseWriter, _ *http.Request) {
		for chunk := make([]byte, 1<<20); ; {
			if _, err := w.Write(chunk); err != nil {
				return
			}
		}
	})
	f.Equal(fmt.Sprint(caller.Outcome(f.Call("get_item", `{"id":1}`)), len(f.take())), "upstream: The upstream API's reply is over 16 MiB.1")
}

func TestTimeouts(t *testing.T) {
	f := start(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			fmt.Fprint(w, "{")
			w.(http.Flusher).Flush()
		}
		<-r.Context().Done()
	}, upstream.WithTimeout(50*time.Millisecond))
	const late = "timeout: The upstream API did not answer within 50ms."
	f.Equal(caller.Outcome(f.Call("get_item", `{"id":1}`)), late)
	f.Equal(caller.Outcome(f.Call("post_json", `{}`)), late+" The change may have been made; check before you send it again.")
}

// script is a transport that gives its answers in turn, and notes when. For nil it drops the connection.
type script struct {
	answers []http.HandlerFunc
	times   []time.Time
}

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := s.answers[min(len(s.times), len(s.answers)-1)]
	if s.times = append(s.times, time.Now()); answer == nil {
		return nil, errors.New("connection reset")
	}
	w := httptest.NewRecorder()
	answer(w, r)
	response := w.Result()
	response.Request = r
	return response, nil
}

func TestRetries(t *testing.T) {
	ok, busy := reply(200, "{}"), reply(503, "", "Retry-After", "3")
	for _, row := range []struct {
		tool, args string
		answers    []http.HandlerFunc
		want       string // the attempts, the whole seconds between the first and the last, and the outcome
	}{
		{"get_item", `{"id":1}`, []http.HandlerFunc{busy, ok}, "2 3 {}"},
		{"put_item", `{"id":1}`, []http.HandlerFunc{nil, ok}, "2 0 {}"},
		{"touch", `{}`, []http.HandlerFunc{reply(429, "", "Retry-After", "Sat, 01 Jan 2000 00:00:05 GMT"), ok}, "2 5 {}"},
		{"get_item", `{"id":1}`, []http.HandlerFunc{busy}, "3 6 upstream:"},
		{"get_item", `{"id":1}`, []http.HandlerFunc{reply(500, ""), ok}, "1 0 upstream:"},
		{"get_item", `{"id":1}`, []http.HandlerFunc{reply(429, "", "Retry-After", "60"), ok}, "1 0 rate_limited: The upstream API answered 429: Too Many Requests (try again in 1m0s)"},
		{"post_json", `{}`, []http.HandlerFunc{busy, ok}, "1 0 upstream:"},
		{"post_json", `{}`, []http.HandlerFunc{nil, ok}, "1 0 upstream: The upstream API could not be reached; the server's log has the cause. The change may"},
	} {
		s := &script{answers: row.answers}
		f := start(t, nil, upstream.WithTransport(s))
		synctest.Test(t, func(t *testing.T) {
			f.TB, f.Ctx = t, t.Context()
			env := f.Call(row.tool, row.args)
			got := fmt.Sprintf("%d %d %s", len(s.times), s.times[len(s.times)-1].Sub(s.times[0])/time.Second, caller.Outcome(env))
			if !strings.HasPrefix(got, row.want) {
				t.Errorf("%s: got %s, want %s", row.tool, got, row.want)
			}
		})
	}
}
