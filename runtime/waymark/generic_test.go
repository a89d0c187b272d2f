package waymark_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
)

func TestTheToolListIsBounded(t *testing.T) {
	names := func(f caller.Caller) (all string) {
		for _, tool := range caller.Must(f.Server.Tools(f.Ctx)) {
			all += strings.TrimPrefix(tool.Name, "depot_") + " "
		}
		return all
	}
	f := catalog.Start(t)
	f.Equal(names(f.Caller), "list_crates ship_crate query run_op ops manifest ")
	f.Equal(names(f.As("guest")), "list_crates query ops manifest ")
}

func TestGenericCalls(t *testing.T) {
	f := catalog.Start(t)
	const first = `{"id":1,"label":"crate 1","notes":"n"}`
	f.Equal(f.ToolOffers(f.Call("list_crates", `{"from":120,"lang":"zh"}`)), `query{"id":"get_crate","args":{"id":120},"lang":"zh"}`)
	read := f.Call("query", `{"id":"get_crate","args":{"id":"1"}}`)
	f.Equal(caller.Outcome(read), first)
	f.Equal(f.ToolOffers(read), `run_op{"id":"relabel_crate","args":{"id":1}}[label] run_op{"id":"scrap_crate","args":{"id":1}} `+
		`ship_crate{"id":1} run_op{"id":"weigh_crate","args":{}}`)
	f.Equal(caller.Outcome(f.Call("query", `{"id":"show_crate","args":"{\"id\":1,\"lang\":\"zh\"}"}`)), first)
	f.Equal(caller.Outcome(f.Call("run_op", `{"id":"relabel_crate","args":{"id":1},"label":"x"}`)), `{"id":1,"label":"x","notes":"n"}`)
	f.Equal(caller.Outcome(f.Call("run_op", `{"id":"weigh_crate"}`)), "not_implemented: This call is declared but not built yet.")

	f.Writes.Store(0)
	for args, want := range map[string]string{
		`{"id":"relabel_crate","args":{"id":1,"label":"x"}}`: `invalid_argument: Invalid arguments. id: relabel_crate is not a query, and this tool only reads; send it to depot_run_op. → manifest{"id":"relabel_crate","view":"brief"}`,
		`{"id":"get_crate"}`:            `invalid_argument: Invalid arguments. id: is required: expected an integer. → manifest{"id":"get_crate","view":"brief"}`,
		`{"id":"get_crate","args":[1]}`: `invalid_argument: Invalid arguments. args: expected an object, got a list of length 1. → ops{}`,
		`{"id":"get_crates"}`:           `not_found: There is no spec "get_crates"; did you mean "get_crate"? → ops{"q":"get_crates"}`,
		`{"id":"dump"}`:                 `not_found: There is no spec "dump". → ops{"q":"dump"}`,
		`{"id":"depot_run_op"}`:         `not_found: There is no spec "depot_run_op". → ops{"q":"depot_run_op"}`,
		`{"id":"audit_books"}`:          `forbidden: audit_books needs the scope "boss"; you hold clerk. → ops{}`,
	} {
		env := f.Call("query", args)
		f.Equal(caller.Outcome(env)+" → "+f.ToolOffers(env), want)
	}
	f.Equal(fmt.Sprint(f.Writes.Load()), "0")
}

func TestMiddlewareSeesTheCallInsideAGenericOne(t *testing.T) {
	var seen string
	f := catalog.Start(t, waymark.WithMiddleware(func(next waymark.Handler) waymark.Handler {
		return func(ctx context.Context, req *waymark.Request) (*waymark.Envelope, error) {
			seen = req.Spec + string(req.Args) + req.Lang
			return next(ctx, req)
		}
	}))
	f.Equal(caller.Outcome(f.Call("query", `{"id":"get_crate","args":{"id":1},"lang":"zh"}`))+seen, `{"id":1,"label":"crate 1","notes":"n"}get_crate{"id":1}zh`)
	if f.Call("query", `{"id":"relabel_crate","args":{"id":1,"label":"x"}}`).OK || f.Writes.Load() != 0 {
		t.Error("the query tool wrote")
	}
}

func TestOddGenericArguments(t *testing.T) {
	f := catalog.Start(t)
	for args, want := range map[string]string{
		`{"id":"relabel_crate","args":{"id":1,"label":"a"},"label":"b"}`: "label: is given both inside args and beside it",
		`{"id":"relabel_crate","args":"{\"id\":1,\"label\":\"a\"}"}`:     `"label":"a"`,
		`{"id":"relabel_crate","args":null}`:                             "label: is required",
		`{"id":"relabel_crate","args":[1]}`:                              "Invalid arguments. args: ",
		`{"id":"x"}`:                                                     `There is no spec "x".`,
		`{"id":"depot_run_op"}`:                                          `There is no spec "depot_run_op"`,
	} {
		if got := caller.Outcome(f.Call("run_op", args)); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", args, got, want)
		}
	}
}
