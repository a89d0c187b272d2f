package upstream_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/upstreams/api"
)

const mayBeDone = "The change may have been made"

func rawReply(status int, header, body string) string {
	return fmt.Sprintf("HTTP/1.1 %d X\r\n%sContent-Length: %d\r\n\r\n%s", status, header, len(body), body)
}

const asJSON = "Content-Type: application/json\r\n"

// cut is what becomes of one attempt of a write.
type cut struct {
	applies        bool
	reply          string // with none, the connection drops
	stall, cancel  bool   // the API never answers; the caller gives up
	early, partial bool   // the connection drops within the request; within the reply
}

var cuts = map[string]cut{
	"done":            {applies: true, reply: rawReply(200, asJSON, `{"id":1}`)},
	"not found":       {reply: rawReply(404, "", "")},
	"rate limited":    {reply: rawReply(429, "", "")},
	"unauthorized":    {reply: rawReply(401, "", "")},
	"mid-request":     {early: true},
	"dropped before":  {},
	"dropped after":   {applies: true},
	"mid-reply":       {applies: true, partial: true, reply: rawReply(200, asJSON, `{"id":1}`)},
	"gateway before":  {reply: rawReply(502, "", "")},
	"gateway after":   {applies: true, reply: rawReply(504, "", "")},
	"declared error":  {applies: true, reply: rawReply(503, "", "")},
	"cut-off JSON":    {applies: true, reply: rawReply(200, asJSON, `{"id":`)},
	"sent to log in":  {applies: true, reply: rawReply(302, "Location: /login\r\n", "")},
	"stalled":         {applies: true, stall: true},
	"caller gives up": {applies: true, stall: true, cancel: true},
}

// flakyAPI speaks HTTP over pipes, so that net/http's own retries take part. It
// applies every write that reaches it, as if the thing had been made anew in between.
type flakyAPI struct {
	mu      sync.Mutex
	random  *rand.Rand
	cancel  context.CancelFunc
	applied int
	story   []string
}

func (a *flakyAPI) dial(context.Context, string, string) (net.Conn, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.random.IntN(4) == 0 {
		return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
	}
	near, far := net.Pipe()
	go a.serve(far)
	return near, nil
}

func (a *flakyAPI) draw() (cut, context.CancelFunc) {
	a.mu.Lock()
	defer a.mu.Unlock()
	name := slices.Sorted(maps.Keys(cuts))[a.random.IntN(len(cuts))]
	if a.story = append(a.story, name); cuts[name].applies {
		a.applied++
	}
	return cuts[name], a.cancel
}

func (a *flakyAPI) serve(conn net.Conn) {
	defer conn.Close()
	in := bufio.NewReaderSize(conn, 16)
	for {
		start, err := in.Peek(len("GET /text"))
		if err != nil {
			return
		}
		c, cancel := cut{reply: rawReply(200, "", "warm")}, context.CancelFunc(nil)
		if string(start) != "GET /text" {
			c, cancel = a.draw()
		}
		if c.early {
			return
		}
		if _, err := http.ReadRequest(in); err != nil {
			return
		}
		if c.cancel {
			cancel()
		}
		if c.stall {
			_, _ = io.Copy(io.Discard, in) // until the client hangs up
		}
		if c.partial {
			c.reply = c.reply[:len(c.reply)-3]
		}
		if c.reply == "" {
			return
		}
		if _, err := io.WriteString(conn, c.reply); err != nil || c.partial {
			return
		}
	}
}

// flakyLedger fails now and then, before or after it has done its work.
type flakyLedger struct {
	mu     sync.Mutex
	random *rand.Rand
	claims map[string][]byte
}

func (l *flakyLedger) do(work func()) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	luck := l.random.IntN(16)
	if luck != 0 {
		work()
	}
	if luck <= 1 {
		return errors.New("the ledger is down")
	}
	return nil
}

func (l *flakyLedger) Secret(context.Context) ([]byte, error) { return []byte("secret"), nil }

func (l *flakyLedger) Claim(_ context.Context, id string, _ time.Time) (claimed bool, answer []byte, err error) {
	err = l.do(func() {
		if answer = l.claims[id]; answer == nil {
			claimed, l.claims[id] = true, []byte{}
		}
	})
	return claimed, answer, err
}

func (l *flakyLedger) Answer(_ context.Context, id string) (answer []byte, err error) {
	err = l.do(func() { answer = l.claims[id] })
	return answer, err
}

func (l *flakyLedger) Settle(_ context.Context, id string, answer []byte) error {
	return l.do(func() { l.claims[id] = answer })
}

func (l *flakyLedger) Release(_ context.Context, id string) error {
	return l.do(func() { delete(l.claims, id) })
}

func TestAStagedWriteNeverAppliesTwice(t *testing.T) {
	writes := [][2]string{{"delete_item", `{"id":1}`}, {"rotate_key", `{}`}, {"charge", `{}`}}
	met := map[string]bool{}
	for seed := range uint64(300) {
		synctest.Test(t, func(t *testing.T) {
			remote := &flakyAPI{random: rand.New(rand.NewPCG(seed, 1))}
			transport := &http.Transport{DialContext: remote.dial}
			defer transport.CloseIdleConnections()
			client := caller.Must(upstream.New(api.Surface.Definition, upstream.WithURL("http://127.0.0.1"), upstream.WithTransport(transport)))
			ledger := &flakyLedger{random: rand.New(rand.NewPCG(seed, 2)), claims: map[string][]byte{}}
			c := caller.Start[api.Service](t, api.Surface, struct{}{}, "upstreams_", waymark.WithUpstream(client), waymark.WithLedger(ledger))
			write := writes[seed%3]
			confirm := c.Call(write[0], write[1]).Affordances[0]
			var said []string
			for round := range 4 {
				c.Call("get_text", "{}") // net/http retries only on a connection that it has used before
				confirming := c
				remote.mu.Lock()
				confirming.Ctx, remote.cancel = context.WithCancel(c.Ctx)
				remote.mu.Unlock()
				answers := make([]*waymark.Envelope, 1+(int(seed/3)+round)%2*2)
				var group sync.WaitGroup
				for i := range answers {
					group.Go(func() { answers[i] = confirming.Follow(confirm) })
				}
				group.Wait()
				synctest.Wait()
				for _, env := range answers {
					said = append(said, fmt.Sprint("ok=", env.OK, " ", env.Say))
				}
			}
			told := strings.Join(said, "\n")
			if remote.applied > 1 || remote.applied == 1 && !strings.Contains(told, "ok=true") && !strings.Contains(told, mayBeDone) {
				t.Errorf("seed %d: %s applied %d times after %q, and said:\n%s", seed, write[0], remote.applied, remote.story, told)
			}
			for _, name := range remote.story {
				met[write[0]+" "+name] = true
			}
		})
	}
	if len(met) < len(writes)*len(cuts) {
		t.Errorf("the seeds meet only %d pairs of a write and a cut", len(met))
	}
}

func TestWhatLeavesAWriteInDoubt(t *testing.T) {
	for _, row := range []struct {
		tool, args string
		answers    []http.HandlerFunc
		attempts   int
		want       string // the start of the outcome
		inDoubt    bool
	}{
		{"put_item", `{"id":1}`, []http.HandlerFunc{nil, reply(404, "")}, 2, "upstream: An earlier attempt got no clear answer. The upstream API answered 404", true},
		{"put_item", `{"id":1}`, []http.HandlerFunc{reply(504, ""), reply(409, "")}, 2, "upstream: An earlier", true},
		{"put_item", `{"id":1}`, []http.HandlerFunc{reply(504, ""), reply(200, "{}")}, 2, "{}", true},
		{"put_item", `{"id":1}`, []http.HandlerFunc{reply(429, ""), reply(404, "")}, 2, "not_found", false},
		{"post_json", `{}`, []http.HandlerFunc{reply(504, "")}, 1, "upstream: The upstream API answered 504", true},
		{"post_json", `{}`, []http.HandlerFunc{reply(500, "")}, 1, "upstream: The upstream API answered 500", true},
		{"post_json", `{}`, []http.HandlerFunc{reply(200, strings.Repeat(" ", 16<<20+1))}, 1, "upstream: The upstream API's reply is over", true},
		{"post_json", `{}`, []http.HandlerFunc{reply(303, "", "Location", "/jobs/1")}, 1, `{"location":"/jobs/1"}`, false},
		{"search_items", `{}`, []http.HandlerFunc{nil, reply(504, "")}, 3, "upstream: The upstream API answered 504", false},
	} {
		s := &script{answers: row.answers}
		f := start(t, nil, upstream.WithTransport(s))
		synctest.Test(t, func(t *testing.T) {
			f.TB, f.Ctx = t, t.Context()
			env := f.Call(row.tool, row.args)
			if got := caller.Outcome(env); !strings.HasPrefix(got, row.want) || len(s.times) != row.attempts || strings.Contains(env.Say, "may have been made") != row.inDoubt {
				t.Errorf("%s: %s (%s) after %d attempts, want %s", row.tool, got, env.Say, len(s.times), row.want)
			}
		})
	}
}

func TestARequestThatNeverLeftKeepsItsConfirmation(t *testing.T) {
	down := true
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if down {
			return nil, errors.New("no route to " + token)
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	f := start(t, reply(200, `{"id":1}`), upstream.WithTransport(transport))
	confirm := f.Call("charge", "{}").Affordances[0]
	f.Equal(caller.Outcome(f.Follow(confirm)), "upstream: The upstream API could not be reached; the server's log has the cause.")
	caller.Contains(t, f.Log.String(), "no route to [token]")
	down = false
	f.Equal(caller.Outcome(f.Follow(confirm)), `{"id":1}`)
	f.Equal(f.take()[0].header.Get("Idempotency-Key"), "k1")
}
