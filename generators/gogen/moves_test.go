package gogen_test

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
)

func TestOnlyAndAbsentPaths(t *testing.T) {
	f := constructs.Start(t)
	for args, want := range map[string]string{
		`{}`:                                   ``,
		`{"shape":{"kind":"circle","size":2}}`: `echo{"type":"round"} echo{"type":"sized","score":2}`,
		`{"shape":{"kind":"square","size":3}}`: `echo{"type":"sized","score":3}`,
		`{"shape":{"kind":"dot"}}`:             ``,
		`{"count":2}`:                          `echo{"type":"range"}`,
		`{"count":3,"flag":false,"share":0.5}`: ``,
		`{"count":5,"share":0.6}`:              `echo{"type":"either"}`,
		`{"flag":true,"name":null}`:            `echo{"type":"either"} echo{"type":"null"}`,
		`{"name":"Ab","words":[]}`:             `echo{"type":"pattern"} echo{"type":"empty"}`,
		`{"name":"bA","words":["a"]}`:          ``,
		`{"counts":{"x":0},"lang":"zh"}`:       `echo{"type":"entry","big":0,"lang":"zh"}`,
		`{"counts":{"x":1},"name":"b"}`:        `echo{"user_name":"b","type":"entry","big":1}`,
		`{"counts":{"y":1}}`:                   ``,
	} {
		f.Equal(caller.Offers(f.Call("describe", args)), want)
	}
}

func TestLargeIntegerIsBoundExactly(t *testing.T) {
	f := constructs.Start(t)
	f.Equal(caller.Offers(f.Call("echo", `{"big":9007199254740993}`)), `echo{"big":9007199254740993}`)
}

var cursors = regexp.MustCompile(`"cursor":"[^"]+"`)

func masked(env *waymark.Envelope) string {
	return cursors.ReplaceAllString(caller.Offers(env), `"cursor":…`)
}

func TestMovesComeInOrderThenTheContinuation(t *testing.T) {
	f := constructs.Start(t)
	f.Equal(masked(f.Call("list", `{"limit":"99","q":"x"}`)), `focus{"doc_id":1} focus{"doc_id":3} `+
		`label{"action":"label","ids":[1,2,3,4],"meta":{"owner":"root","source":"list"}}[meta.why] list{"q":"x","limit":4,"cursor":…}`)
	f.Equal(masked(f.As("reader", "read").Call("list", `{"limit":0}`)), `focus{"doc_id":1} list{"limit":1,"cursor":…}`)

	last := f.As("root", "admin").Call("list", `{"min":8}`)
	f.Equal(caller.Offers(last), `purge{"action":"purge"}`)
	if last.NextAction != nil {
		t.Errorf("next_action is the destructive %s", last.NextAction.Spec)
	}
	onRoutes := f.Server.Call(f.Ctx, waymark.Request{Spec: "list", Args: json.RawMessage(`{"min":8}`), Transport: waymark.HTTP})
	f.Equal(caller.Offers(onRoutes), `report{}`)
}
