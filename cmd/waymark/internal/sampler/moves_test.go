package sampler

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/sampler/api"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestSentences(t *testing.T) {
	f := start(t)
	const tail = `/{it's} %d "\\"`
	for args, want := range map[string]string{
		`{}`: `nobody/0th/0 shares/off/angular////` + tail,
		`{"count":2,"share":1,"flag":true,"shape":{"kind":"circle","size":2.5},"name":"{x}","at":"2030-01-31T09:00:00Z","words":["a","b"],"counts":{"x":4}}`: `you and 1 other/2nd/1 share/on/round 2.5/{x}/2030-01-31/a, b/4` + tail,
		`{"count":23,"share":1.5,"name":null,"shape":{"kind":"dot"}}`:                                                                                        `you and 22 others/23rd/1.5 shares/off/angular////` + tail,
		`{"count":1,"at":"2030-01-31T09:00:00Z","words":["甲","乙"],"lang":"ZH-cn"}`:                                                                           `1 人/2030年1月31日/甲、乙`,
	} {
		f.equal(f.call("describe", args).Say, want)
	}
	f.equal(f.call("list", `{}`).Say, "2 of 7,000: 1, 2. More pages remain.")
	f.equal(f.call("list", `{"min":7,"lang":"zh"}`).Say, "共 7,000 条，本页是 7。")
}

func TestOnlyAndAbsentPaths(t *testing.T) {
	f := start(t)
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
		f.equal(offers(f.call("describe", args)), want)
	}
}

var cursors = regexp.MustCompile(`"cursor":"[^"]+"`)

func masked(env *waymark.Envelope) string {
	return cursors.ReplaceAllString(offers(env), `"cursor":…`)
}

func TestMovesComeInOrderThenTheContinuation(t *testing.T) {
	f := start(t)
	f.equal(masked(f.call("list", `{"limit":"99","q":"x"}`)), `focus{"doc_id":1} focus{"doc_id":3} `+
		`label{"action":"label","ids":[1,2,3,4],"meta":{"owner":"root","source":"list"}}[meta.why] list{"q":"x","limit":4,"cursor":…}`)
	f.equal(masked(f.as("reader", "read").call("list", `{"limit":0}`)), `focus{"doc_id":1} list{"limit":1,"cursor":…}`)

	last := f.as("root", "admin").call("list", `{"min":8}`)
	f.equal(offers(last), `purge{"action":"purge"}`)
	if last.NextAction != nil {
		t.Errorf("next_action is the destructive %s", last.NextAction.Spec)
	}
	onRoutes := f.server.Call(f.ctx, waymark.Request{Spec: "list", Args: json.RawMessage(`{"min":8}`), Transport: waymark.HTTP})
	f.equal(offers(onRoutes), `report{}`)
}

func TestContinuationsReachEveryRowOnce(t *testing.T) {
	f := start(t)
	var said []string
	for env := f.call("list", `{"lang":"zh","min":"2"}`); ; env = f.follow(env.Affordances[len(env.Affordances)-1]) {
		if said = append(said, env.Say); !strings.Contains(string(env.Result), `"has_more":true`) {
			break
		}
	}
	const more = "后面还有，可以继续翻页。"
	f.equal(strings.Join(said, ""), "共 7,000 条，本页是 2、3。"+more+"共 7,000 条，本页是 4、5。"+more+"共 7,000 条，本页是 6、7。")

	var ids []int64
	for row, err := range api.NewLocalClient(f.server).ListAll(f.ctx, api.ListArgs{Limit: 3}) {
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, row.ID)
	}
	f.equal(fmt.Sprint(ids), "[1 2 3 4 5 6 7]")
}

func TestCursorsAreTiedToTheirQuery(t *testing.T) {
	f := start(t)
	var page api.ListResult
	if err := json.Unmarshal(f.call("list", `{"q":"a"}`).Result, &page); err != nil {
		t.Fatal(err)
	}
	withCursor := func(args, cursor string) string { return `{` + args + `,"cursor":"` + cursor + `"}` }
	if env := f.call("list", withCursor(`"order":"up","q":"a","limit":1,"lang":"zh"`, page.NextCursor)); !env.OK {
		t.Errorf("the same query, spelt otherwise: %s", outcome(env))
	}
	refused := func(f fixture, args, cursor string) {
		t.Helper()
		env := f.call("list", withCursor(args, cursor))
		if env.OK || env.Error.Fields[0].Path != "cursor" {
			t.Fatalf("cursor %s: %s", cursor, outcome(env))
		}
		f.equal(offers(env), `list{`+args+`}`)
	}
	refused(f, `"q":"b"`, page.NextCursor)
	refused(start(t, waymark.WithSigningKey([]byte("secret"))), `"q":"a"`, page.NextCursor)
	for i := range page.NextCursor {
		refused(f, `"q":"a"`, page.NextCursor[:i]+"~"+page.NextCursor[i+1:])
		refused(f, `"q":"a"`, page.NextCursor[:i]+page.NextCursor[i+1:])
	}
}
