package upstream_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/seal"
	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/upstreams/api"
)

// reading is what a caller has after following a list as far as it goes.
type reading struct {
	rows              []api.Row
	incomplete, stuck bool // the last answer was a page with that mark, or one refusal too many
	missing           *int
	say               string
	refusals, lowered int
}

// readList follows the moves of a list, with a new limit for each call.
func (f fixture) readList(style string, limit func() int) (got reading) {
	f.Helper()
	const patience, mostCalls = 12, 400
	var args struct {
		Limit  int    `json:"limit"`
		Cursor string `json:"cursor,omitempty"`
	}
	for failures, calls := 0, 0; calls < mostCalls; calls++ {
		args.Limit = limit()
		env := f.Call("list_"+style, string(caller.Must(json.Marshal(args))))
		var page struct {
			Items      []api.Row
			HasMore    bool                    `json:"has_more"`
			Incomplete *struct{ Missing *int } `json:"incomplete_list"`
		}
		switch got.say = env.Say; {
		case !env.OK && env.Error.Code == waymark.Upstream:
			got.refusals++
			if failures++; failures == patience {
				got.stuck = true
				return got
			}
		case !env.OK || json.Unmarshal(env.Result, &page) != nil || len(page.Items) > args.Limit:
			f.Fatalf("%s: %.200s", style, caller.Outcome(env))
		case !page.HasMore:
			if got.rows, got.incomplete = append(got.rows, page.Items...), page.Incomplete != nil; got.incomplete {
				got.missing = page.Incomplete.Missing
			}
			return got
		case style == "whole" && len(page.Items) < args.Limit:
			got.lowered++
			fallthrough
		default:
			got.rows, failures = append(got.rows, page.Items...), 0
		}
		if args.Cursor = ""; env.NextAction == nil || env.NextAction.Spec != "list_"+style || json.Unmarshal(env.NextAction.Args, &args) != nil {
			f.Fatalf("%s: no move goes on from %.200s", style, caller.Outcome(env))
		}
	}
	f.Fatalf("%s: the list does not end", style)
	return got
}

func always(limit int) func() int { return func() int { return limit } }

func rowsOf(ids ...int64) []api.Row {
	rows := []api.Row{}
	for _, id := range ids {
		rows = append(rows, api.Row{ID: id})
	}
	return rows
}

// The limit changes from call to call, long rows make the budget lower it, some
// rows equal the one before, and in half of the rounds a fifth of the replies are not pages.
func TestAListIsCompleteOrSaysThatItIsNot(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 2)), &pager{}
	f := start(t, p.serve)
	habits, kinds := slices.Concat(fairHabits, unfairHabits), slices.Sorted(maps.Keys(faults))
	var lowered, refusals, marked int
	for _, style := range listStyles {
		for round := range 6 * len(habits) {
			p.rows, p.habit, p.fault = rowsOf(), habits[round%len(habits)], nil
			for id := range random.IntN(25) {
				row := api.Row{ID: int64(id), Pad: strings.Repeat("x", random.IntN(2)*random.IntN(1500))}
				if id > 0 && random.IntN(4) == 0 {
					row = p.rows[id-1]
				}
				p.rows = append(p.rows, row)
			}
			if garble := rand.New(rand.NewPCG(3, uint64(round))); random.IntN(2) == 0 {
				p.fault = func() http.HandlerFunc {
					if garble.IntN(5) > 0 {
						return nil
					}
					return faults[kinds[garble.IntN(len(kinds))]]
				}
			}
			most := 1 + random.IntN(12)
			got := f.readList(style, func() int { return 1 + random.IntN(most) })
			lacks, warned := len(p.rows)-len(got.rows), got.incomplete || got.stuck
			switch name := fmt.Sprintf("%s, %s, round %d, %d rows of %d", style, p.habit, round, len(got.rows), len(p.rows)); {
			case lacks < 0 || !slices.Equal(got.rows, p.rows[:len(got.rows)]):
				t.Errorf("%s: rows are repeated, skipped or out of order", name)
			case lacks > 0 && !warned:
				t.Errorf("%s: the answer passes for complete", name)
			case warned && slices.Contains(fairHabits, p.habit), warned != strings.Contains(got.say, "incomplete"):
				t.Errorf("%s: the answer says %q", name, got.say)
			case got.missing != nil && *got.missing != lacks:
				t.Errorf("%s: the answer says that %d are missing", name, *got.missing)
			case got.incomplete:
				marked++
			}
			lowered, refusals = lowered+got.lowered, refusals+got.refusals
			f.take()
		}
	}
	if lowered == 0 || refusals == 0 || marked == 0 {
		t.Errorf("the budget lowered %d limits, %d pages were refused and %d lists marked; want some of each", lowered, refusals, marked)
	}
}

func TestOneBadReplyAnywhereLosesNoRow(t *testing.T) {
	p := &pager{rows: rowsOf(1, 2, 3, 4, 5)}
	f := start(t, p.serve)
	for _, style := range listStyles {
		all := maps.Clone(faults)
		if !slices.Contains([]string{"whole", "page", "offset", "body_offset"}, style) { // its pages say that more follow
			all["a 404"], all["a 400"] = reply(404, "{}"), reply(400, "{}")
		}
		for name, fault := range all {
			for nth := 1; nth <= 3; nth++ {
				requests := 0
				p.fault = func() http.HandlerFunc {
					if requests++; requests != nth || nth == 1 && strings.HasPrefix(name, "a 40") {
						return nil
					}
					return fault
				}
				if got := f.readList(style, always(2)); !slices.Equal(got.rows, p.rows) || got.incomplete || got.stuck {
					t.Errorf("%s, %s for request %d: %d rows, and %q", style, name, nth, len(got.rows), got.say)
				}
			}
		}
	}
}

func TestAFailedLookAheadKeepsTheRowsBeforeIt(t *testing.T) {
	f := start(t, inTurn(reply(200, `[{"id":1}]`), faults["HTML"]))
	first := f.Call("list_page", "{}")
	caller.Contains(t, caller.Outcome(first), `"items":[{"id":1}]`, `"has_more":true`)
	second := f.Follow(*first.NextAction)
	caller.Contains(t, caller.Outcome(second), "upstream: The upstream API answered 200 with a web page", "not the end of the list")
	f.Equal(caller.Offers(second), caller.Offers(first)+" list_page{}")
}

// inTurn answers each request with the next of some replies, and with the last from then on.
func inTurn(replies ...http.HandlerFunc) http.HandlerFunc {
	turns := make(chan http.HandlerFunc, len(replies))
	for _, r := range replies {
		turns <- r
	}
	close(turns)
	return func(w http.ResponseWriter, r *http.Request) {
		next, ok := <-turns
		if !ok {
			next = replies[len(replies)-1]
		}
		next(w, r)
	}
}

func TestAPositionJoinsTheCallersBody(t *testing.T) {
	f := start(t, (&pager{rows: rowsOf(1, 2, 3)}).serve)
	f.Call("list_body_offset", `{"window":{"tag":"a"},"limit":2}`)
	f.Equal(f.take()[1].body, `{"window":{"tag":"a","size":"2","offset":2}}`)
}

func TestALinkFromAPostToAnotherPathIsAGet(t *testing.T) {
	for link, want := range map[string]string{"?p=2": "POST /v1/body_link?p=2 {}", "/v1/more?p=2": "GET /v1/more?p=2 "} {
		f := start(t, inTurn(reply(200, `{"data":{"rows":[{}]},"meta":{"onward":"`+link+`"}}`), reply(200, "[]")))
		f.readList("body_link", always(1))
		second := f.take()[1]
		f.Equal(second.line+" "+second.body, want)
	}
}

// These positions have only the fields that the first release wrote.
func TestOlderCursorsGoOn(t *testing.T) {
	f := start(t, (&pager{rows: rowsOf(1, 2, 3, 4, 5)}).serve)
	for style, position := range map[string]string{
		"whole": `{"s":2,"k":4}`, "cursor": `{"a":"4","s":2,"n":4}`, "page": `{"a":"3","s":2,"n":4,"w":7}`, "offset": `{"s":6,"k":4,"g":true}`,
	} {
		cursor := seal.Cursor(nil, seal.Subject{Surface: "upstreams", Spec: "list_" + style, Args: []byte("{}")}, position)
		caller.Contains(t, caller.Outcome(f.Call("list_"+style, fmt.Sprintf(`{"cursor":%q}`, cursor))), `"items":[{"id":5,"pad":""}]`, `"has_more":false`)
	}
	cursor := seal.Cursor(nil, seal.Subject{Surface: "upstreams", Spec: "list_counted", Args: []byte("{}")}, `{"a":"2","s":2,"n":2,"w":7}`)
	caller.Contains(t, caller.Outcome(start(t, reply(404, "")).Call("list_counted", fmt.Sprintf(`{"cursor":%q}`, cursor))), "not the end of the list")
}

func TestWhatIsBesideTheRowsIsKept(t *testing.T) {
	f := start(t, reply(200, `{"data":{"rows":[{"id":"a","new":1},null],"took":3},"has_more":"no"}`))
	f.Equal(caller.Outcome(f.Call("list_whole", "{}")), `{"items":[{"id":"a","new":1},null],"data":{"took":3},"upstream_has_more":"no","has_more":false,"nextCursor":null}`)
}

// inProcess is a transport that answers with a handler, and opens no connection.
type inProcess http.HandlerFunc

func (handle inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	handle(w, r)
	response := w.Result()
	response.Request = r
	return response, nil
}

// FuzzPages gives a list any replies. It must answer with JSON, and never fail of itself.
func FuzzPages(f *testing.F) {
	f.Add(uint8(1), `{"data":{"rows":[1]},"next":{"a":1},"total":"0-1/9"}`, `{"meta":{"hasMore":1}}`, "items 0-1/5")
	f.Add(uint8(8), `{"data":{"rows":[1]},"meta":{"key":[1,"a"]}}`, `[]`, "*")
	f.Fuzz(func(t *testing.T, style uint8, first, later, header string) {
		replies := inProcess(inTurn(reply(200, first, "Content-Range", header, "X-Then", header), reply(200, later)))
		client := caller.Must(upstream.New(api.Surface.Definition, upstream.WithURL("http://127.0.0.1"), upstream.WithTransport(replies)))
		list := caller.Start[api.Service](t, api.Surface, struct{}{}, "upstreams_", waymark.WithUpstream(client))
		env := list.Call("list_"+listStyles[int(style)%len(listStyles)], `{"limit":1}`)
		if env.NextAction != nil && env.OK {
			env = list.Follow(*env.NextAction)
		}
		if !env.OK && env.Error.Code == waymark.Internal {
			t.Fatal(list.Log)
		}
	})
}
