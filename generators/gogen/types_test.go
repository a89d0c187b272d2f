package gogen_test

import (
	"encoding/json"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
	"github.com/waymark/waymark/testdata/fixtures/constructs/api"
)

func TestValuesArriveAndLeaveUnchanged(t *testing.T) {
	f := constructs.Start(t)
	for _, args := range []string{
		`{"sign":"+"}`, `{"sign":"#"}`, `{"sign":"#tag"}`, `{"sign":"-tag"}`, `{"sign":"待办"}`, `{"sign":""}`,
		`{"user-name":"a","user_name":"b"}`,
		`{"type":"t","func":"f","2fa":false,"service":{"client":{"name":"c"}},"error":{"code":1}}`,
		`{"comment":{"text":"a","replies":[{"text":"b","replies":[{"text":"c","replies":[]}]}]}}`,
		`{"big":9007199254740993}`, `{"big":-9223372036854775808}`,
		`{}`, `{"due":null}`, `{"due":"soon"}`, `{"level":null}`, `{"level":"low"}`,
		`{"tags":[]}`, `{"counts":{"a":1,"b":2}}`, `{"grid":[[1,null],[]]}`, `{"rows":null}`, `{"rows":[]}`,
		`{"shapes":{"a":{"kind":"circle","size":1.5,"color":"red"},"b":null,"c":{"kind":"dot"}}}`,
		`{"when":"2030-01-31T09:00:00.5+08:00","score":0.1}`,
		`{"free":null}`, `{"free":{"z":[12345678901234567890123,"<&>"],"a":1.0}}`, `{"open":{"名字":"x","more":[1]}}`,
	} {
		f.Equal(caller.StatusOutcome(f.Call("echo", args)), args)

		var viaStdlib api.Awkward
		if err := json.Unmarshal([]byte(args), &viaStdlib); err != nil {
			t.Fatalf("%s: %v", args, err)
		}
		_, env, _ := api.NewLocalClient(f.Server).Echo(f.Ctx, viaStdlib)
		f.Equal(caller.StatusOutcome(env), args)
	}
}

func TestEnumValuesGetDistinctConstants(t *testing.T) {
	all := []api.AwkwardSign{
		api.AwkwardSignPlus, api.AwkwardSignHash, api.AwkwardSignHashTag, api.AwkwardSignMinusTag,
		api.AwkwardSignTag, api.AwkwardSign待办, api.AwkwardSignEmpty,
	}
	text, _ := json.Marshal(all)
	constructs.Start(t).Equal(string(text), `["+","#","#tag","-tag","tag","待办",""]`)
}

func TestEmptyResultListIsNotNull(t *testing.T) {
	f := constructs.Start(t)
	f.Equal(caller.StatusOutcome(f.Call("numbers", ``)), `[]`)
	f.Equal(caller.StatusOutcome(f.Call("list", `{"min":8}`)), `{"items":[],"has_more":false,"nextCursor":null,"total":7000}`)
}
