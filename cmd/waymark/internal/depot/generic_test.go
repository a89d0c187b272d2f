package depot

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestTheToolListIsBounded(t *testing.T) {
	names := func(f fixture) (all string) {
		for _, tool := range must(f.server.Tools(f.ctx)) {
			all += strings.TrimPrefix(tool.Name, "depot_") + " "
		}
		return all
	}
	f := start(t)
	f.equal(names(f), "list_crates ship_crate query run_op ops manifest ")
	f.equal(names(f.as("guest")), "list_crates query ops manifest ")
}

func TestGenericCalls(t *testing.T) {
	f := start(t)
	const first = `{"id":1,"label":"crate 1","notes":"n"}`
	f.equal(offers(f.call("list_crates", `{"from":120,"lang":"zh"}`)), `query{"id":"get_crate","args":{"id":120},"lang":"zh"}`)
	read := f.call("query", `{"id":"get_crate","args":{"id":"1"}}`)
	f.equal(outcome(read), first)
	f.equal(offers(read), `run_op{"id":"relabel_crate","args":{"id":1}}label run_op{"id":"scrap_crate","args":{"id":1}} `+
		`ship_crate{"id":1} run_op{"id":"weigh_crate","args":{}}`)
	f.equal(outcome(f.call("query", `{"id":"show_crate","args":"{\"id\":1,\"lang\":\"zh\"}"}`)), first)
	f.equal(outcome(f.call("run_op", `{"id":"relabel_crate","args":{"id":1},"label":"x"}`)), `{"id":1,"label":"x","notes":"n"}`)
	f.equal(outcome(f.call("run_op", `{"id":"weigh_crate"}`)), "not_implemented: This call is declared but not built yet.")

	f.writes.Store(0)
	for args, want := range map[string]string{
		`{"id":"relabel_crate","args":{"id":1,"label":"x"}}`: `invalid_argument: Invalid arguments. id: relabel_crate is not a query, and this tool only reads; send it to depot_run_op. → manifest{"id":"relabel_crate","view":"brief"}`,
		`{"id":"get_crate"}`:            `invalid_argument: Invalid arguments. id: is required: expected an integer. → manifest{"id":"get_crate","view":"brief"}`,
		`{"id":"get_crate","args":[1]}`: `invalid_argument: Invalid arguments. args: expected an object, got a list of length 1. → ops{}`,
		`{"id":"get_crates"}`:           `not_found: There is no spec "get_crates"; did you mean "get_crate"? → ops{"q":"get_crates"}`,
		`{"id":"dump"}`:                 `not_found: There is no spec "dump". → ops{"q":"dump"}`,
		`{"id":"depot_run_op"}`:         `not_found: There is no spec "depot_run_op". → ops{"q":"depot_run_op"}`,
		`{"id":"audit_books"}`:          `forbidden: audit_books needs the scope "boss"; you hold clerk. → ops{}`,
	} {
		env := f.call("query", args)
		f.equal(outcome(env)+" → "+offers(env), want)
	}
	f.equal(fmt.Sprint(f.writes.Load()), "0")
}

func TestMiddlewareSeesTheCallInsideAGenericOne(t *testing.T) {
	var seen string
	f := start(t, waymark.WithMiddleware(func(next waymark.Handler) waymark.Handler {
		return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
			seen = req.Spec + string(req.Args) + req.Lang
			return next(ctx, req)
		}
	}))
	f.equal(outcome(f.call("query", `{"id":"get_crate","args":{"id":1},"lang":"zh"}`))+seen, `{"id":1,"label":"crate 1","notes":"n"}get_crate{"id":1}zh`)
	if f.call("query", `{"id":"relabel_crate","args":{"id":1,"label":"x"}}`).OK || f.writes.Load() != 0 {
		t.Error("the query tool wrote")
	}
}

func (f fixture) found(args string) string {
	var ids []string
	for env := f.call("ops", args); ; env = f.follow(env.Affordances[len(env.Affordances)-1]) {
		var page struct {
			Items   []struct{ ID string }
			HasMore bool `json:"has_more"`
		}
		if !env.OK || json.Unmarshal(env.Result, &page) != nil {
			return outcome(env)
		}
		for _, row := range page.Items {
			ids = append(ids, strings.TrimSuffix(row.ID, "_crate"))
		}
		if !page.HasMore {
			return strings.Join(ids, " ")
		}
	}
}

func TestSearch(t *testing.T) {
	f := start(t)
	f.equal(f.found(`{"limit":4}`), "get list_crates relabel scrap ship weigh")
	f.equal(f.as("root", "boss").found(`{"group":"Books"}`), "audit_books")
	f.equal(f.found(`{"group":"books"}`), `invalid_argument: Invalid arguments. group: there is no group "books".`)
	f.equal(f.found(`{"kind":"query"}`), "get list_crates")
	f.equal(f.found(`{"q":"audit"}`), "")
	for q, want := range map[string]string{"Shipping crates": "ship", "changing labels": "relabel", "rename": "relabel", "报废货箱": "scrap", "get_crate": "get"} {
		best, _, _ := strings.Cut(f.found(`{"q":"`+q+`"}`), " ")
		f.equal(best, want)
	}
	env := f.call("ops", `{"q":"称重","lang":"zh"}`)
	f.equal(outcome(env), `{"items":[{"id":"weigh_crate","kind":"op","summary":"给货箱称重。","group":"crates","planned":true}],"has_more":false,"nextCursor":null,"total":1}`)
	f.equal(offers(env), `manifest{"id":"weigh_crate","view":"brief","lang":"zh"}`)
}

func TestManifest(t *testing.T) {
	f := start(t)
	f.equal(outcome(f.call("manifest", `{}`)), `{"name":"depot","version":"0.0.0","summary":"Crates in a depot.","languages":["en","zh"],"scopes":["clerk"],`+
		`"specs":6,"groups":{"crates":6},"entries":[{"id":"list_crates","kind":"query","summary":"List the crates.","group":"crates","tool":"depot_list_crates","entry":true}]}`)
	one := f.call("manifest", `{"id":"list_crates"}`)
	if text := outcome(one); !strings.Contains(text, `"$defs":{"Brief":`) || !strings.Contains(text, "get_crate") || strings.Contains(text, "audit_books") {
		t.Errorf("one spec in full is %s", text)
	}
	f.equal(offers(f.call("manifest", `{"id":"relabel_crate"}`)), `run_op{"id":"relabel_crate","args":{}}id,label`)
	f.equal(outcome(f.call("manifest", `{"id":"audit_books"}`)), `forbidden: audit_books needs the scope "boss"; you hold clerk.`)

	f.equal(outcome(f.call("manifest", `{"id":"get_crate","view":"brief"}`)),
		`{"id":"get_crate","kind":"query","args":{"type":"object","properties":{"id":{"type":"integer"},"cut":{"type":"integer"}},"required":["id"],"additionalProperties":false}}`)

	tight := f.replica(waymark.WithMaxAnswerBytes(4700))
	if text := outcome(tight.call("manifest", `{"id":"list_crates"}`)); !strings.HasSuffix(text, `"omitted":["#Brief","#Crate"]}`) {
		t.Errorf("without room for its types it is %s", text)
	}
	if text := outcome(tight.call("manifest", `{"id":"#Crate"}`)); !strings.Contains(text, `"notes":{"type":"string"}`) {
		t.Errorf("one type is %s", text)
	}
}

func TestGenericAffordancesCanBeFollowedOnTheRoutes(t *testing.T) {
	f := start(t)
	send := func(method, path, body string) *waymark.Envelope {
		reply := httptest.NewRecorder()
		httpserver.Handler(f.server).ServeHTTP(reply, httptest.NewRequest(method, path, strings.NewReader(body)))
		var env waymark.Envelope
		if err := json.Unmarshal(reply.Body.Bytes(), &env); err != nil {
			t.Fatal(err)
		}
		return &env
	}
	link := send("GET", "/api/list_crates?from=120&lang=zh", "").NextAction.HTTP
	f.equal(link.Method+" "+link.Path, "GET /api/crates/120?lang=zh")
	scrap := send(link.Method, link.Path, "").Affordances[1]
	apply := send(scrap.HTTP.Method, scrap.HTTP.Path, string(scrap.Args)).Affordances[0]
	f.equal(outcome(send(apply.HTTP.Method, apply.HTTP.Path, string(apply.Args))), `{"scrapped":1}`)
	f.equal(send("GET", "/api/depot_ops?q=weigh", "").NextAction.HTTP.Path, "/api/depot_manifest?id=weigh_crate&view=brief")
}

func TestTheManifestLeadsToAWriteThroughItsReads(t *testing.T) {
	f := start(t)
	f.equal(offers(f.call("manifest", `{"id":"scrap_crate"}`)), `query{"id":"get_crate","args":{}}id`)
}

func TestTheManifestHidesAnErrorsForbiddenMoves(t *testing.T) {
	f := start(t)
	tells := func(f fixture) bool {
		return strings.Contains(outcome(f.call("manifest", `{"id":"ship_crate"}`)), "audit_books")
	}
	if tells(f) || !tells(f.as("ann", "boss")) {
		t.Errorf("told the clerk: %t; told the boss: %t", tells(f), tells(f.as("ann", "boss")))
	}
}

func TestOddGenericArguments(t *testing.T) {
	f := start(t)
	for args, want := range map[string]string{
		`{"id":"relabel_crate","args":{"id":1,"label":"a"},"label":"b"}`: "label: is given both inside args and beside it",
		`{"id":"relabel_crate","args":"{\"id\":1,\"label\":\"a\"}"}`:     `"label":"a"`,
		`{"id":"relabel_crate","args":null}`:                             "label: is required",
		`{"id":"relabel_crate","args":[1]}`:                              "Invalid arguments. args: ",
		`{"id":"x"}`:                                                     `There is no spec "x".`,
		`{"id":"depot_run_op"}`:                                          `There is no spec "depot_run_op"`,
	} {
		if got := outcome(f.call("run_op", args)); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", args, got, want)
		}
	}
}
