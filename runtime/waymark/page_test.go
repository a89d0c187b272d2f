package waymark_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
	"github.com/waymark/waymark/testdata/fixtures/constructs/api"
)

func TestContinuationsReachEveryRowOnce(t *testing.T) {
	f := constructs.Start(t)
	var said []string
	for env := f.Call("list", `{"lang":"zh","min":"2"}`); ; env = f.Follow(env.Affordances[len(env.Affordances)-1]) {
		if said = append(said, env.Say); !strings.Contains(string(env.Result), `"has_more":true`) {
			break
		}
	}
	const more = "后面还有，可以继续翻页。"
	f.Equal(strings.Join(said, ""), "共 7,000 条，本页是 2、3。"+more+"共 7,000 条，本页是 4、5。"+more+"共 7,000 条，本页是 6、7。")

	var ids []int64
	for row, err := range api.NewLocalClient(f.Server).ListAll(f.Ctx, api.ListArgs{Limit: 3}) {
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, row.ID)
	}
	f.Equal(fmt.Sprint(ids), "[1 2 3 4 5 6 7]")
}

func TestCursorsAreTiedToTheirQuery(t *testing.T) {
	f := constructs.Start(t)
	var page api.ListResult
	if err := json.Unmarshal(f.Call("list", `{"q":"a"}`).Result, &page); err != nil {
		t.Fatal(err)
	}
	withCursor := func(args, cursor string) string { return `{` + args + `,"cursor":"` + cursor + `"}` }
	if env := f.Call("list", withCursor(`"order":"up","q":"a","limit":1,"lang":"zh"`, page.NextCursor)); !env.OK {
		t.Errorf("the same query, spelt otherwise: %s", caller.StatusOutcome(env))
	}
	refused := func(f caller.Caller, args, cursor string) {
		t.Helper()
		env := f.Call("list", withCursor(args, cursor))
		if env.OK || env.Error.Fields[0].Path != "cursor" {
			t.Fatalf("cursor %s: %s", cursor, caller.StatusOutcome(env))
		}
		f.Equal(caller.Offers(env), `list{`+args+`}`)
	}
	refused(f.Caller, `"q":"b"`, page.NextCursor)
	refused(constructs.Start(t, waymark.WithSigningKey([]byte("secret"))).Caller, `"q":"a"`, page.NextCursor)
	for i := range page.NextCursor {
		refused(f.Caller, `"q":"a"`, page.NextCursor[:i]+"~"+page.NextCursor[i+1:])
		refused(f.Caller, `"q":"a"`, page.NextCursor[:i]+page.NextCursor[i+1:])
	}
}
