package sampler

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/waymark/internal/sampler/api"
	"github.com/waymark/waymark/runtime/waymark"
)

func TestValuesArriveAndLeaveUnchanged(t *testing.T) {
	f := start(t)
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
		f.equal(outcome(f.call("echo", args)), args)

		var viaStdlib api.Awkward
		if err := json.Unmarshal([]byte(args), &viaStdlib); err != nil {
			t.Fatalf("%s: %v", args, err)
		}
		_, env, _ := api.NewLocalClient(f.server).Echo(f.ctx, viaStdlib)
		f.equal(outcome(env), args)
	}
}

func TestEnumValuesGetDistinctConstants(t *testing.T) {
	all := []api.AwkwardSign{
		api.AwkwardSignPlus, api.AwkwardSignHash, api.AwkwardSignHashTag, api.AwkwardSignMinusTag,
		api.AwkwardSignTag, api.AwkwardSign待办, api.AwkwardSignEmpty,
	}
	text, _ := json.Marshal(all)
	start(t).equal(string(text), `["+","#","#tag","-tag","tag","待办",""]`)
}

func TestLargeIntegerIsBoundExactly(t *testing.T) {
	f := start(t)
	f.equal(offers(f.call("echo", `{"big":9007199254740993}`)), `echo{"big":9007199254740993}`)
}

func TestEmptyResultListIsNotNull(t *testing.T) {
	f := start(t)
	f.equal(outcome(f.call("numbers", ``)), `[]`)
	f.equal(outcome(f.call("list", `{"min":8}`)), `{"items":[],"has_more":false,"nextCursor":null,"total":7000}`)
}

func TestLenientForms(t *testing.T) {
	f := start(t)
	for args, want := range map[string]string{
		`{"big":"7","2fa":"true","score":"1e2"}`:    `{"2fa":true,"big":7,"score":100}`,
		`{"big":8.0}`:                               `{"big":8}`,
		`{"tags":"[\"a\"]","error":"{\"code\":1}"}`: `{"error":{"code":1},"tags":["a"]}`,
		`{"type":null,"tags":null}`:                 `{}`,
		`{"type":"7","free":"7"}`:                   `{"type":"7","free":"7"}`,
		"\ufeff{}\r\n":                              `{}`,
		`null`:                                      `{}`,
	} {
		f.equal(outcome(f.call("echo", args)), want)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	f := start(t)
	for args, want := range map[string]string{
		`{"big":1.5}`:                 `big: expected an integer, got 1.5`,
		`{"big":9223372036854775808}`: `big: expected an integer that fits 64 bits, got 9223372036854775808`,
		`{"big":1e999999999}`:         `big: expected an integer that fits 64 bits, got 1e999999999`,
		`{"score":-1}`:                `score: expected a number (at least 0), got -1`,
		`{"level":"lwo"}`:             `level: expected a string (one of "low", "high"), got "lwo"; did you mean "low"?`,
		`{"tagz":[]}`:                 `tagz: is not a known argument; did you mean "tags"?`,
		`{"big":1,"big":2}`:           `big: is given twice`,
		`{"counts":{"a":1,"a":2}}`:    `counts.a: is given twice`,
		`{"tags":["a","b","a"]}`:      `tags[2]: repeats item 0: the items must all differ`,
		`{"error":{},"type":7}`:       `type: expected a string, got 7 | error.code: is required: expected an integer`,
		`{"shapes":{"a":{}}}`:         `shapes.a.kind: is required: expected a string (one of "circle", "square", "dot")`,
		`{"big":"x","lang":"zh"}`:     `big: 应为整数，收到的是 "x"`,
		`{"lang":"fr"}`:               `lang: expected a string (one of "en", "zh"), got "fr"`,

		`{"comment":{"text":"","replies":[{"text":1,"replies":[]}]}}`: `comment.replies[0].text: expected a string, got 1`,
	} {
		env := f.call("echo", args)
		if env.OK || env.Error.Code != waymark.InvalidArgument || env.Status != 400 {
			t.Fatalf("%s: %s", args, outcome(env))
		}
		var faults []string
		for _, field := range env.Error.Fields {
			faults = append(faults, field.Path+": "+field.Message)
		}
		f.equal(strings.Join(faults, " | "), want)
	}
}

func TestLimits(t *testing.T) {
	f := start(t)
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	f.equal(outcome(f.call("echo", `{"free":`+nested(63)+`}`)), `{"free":`+nested(63)+`}`)
	f.equal(outcome(f.call("echo", `{"free":`+nested(64)+`}`)), "400 invalid_argument: The arguments nest over 64 deep.")
	f.equal(outcome(f.call("echo", `{"type":"`+strings.Repeat("x", 4<<20)+`"}`)), "413 too_large: The arguments are over 4 MiB.")
	f.equal(outcome(f.call("echo", `{"type":`)), "400 invalid_argument: The arguments are not valid JSON at byte 8.")
	f.equal(outcome(f.call("echo", `[]`)), "400 invalid_argument: The arguments must be a JSON object.")

	deep := strings.Repeat(`{"text":"","replies":[`, 32) + strings.Repeat("]}", 32)
	smuggled, _ := json.Marshal(map[string]string{"comment": deep})
	if f.call("echo", string(smuggled)).OK {
		t.Error("nesting inside a string escapes the limit")
	}
	many := f.call("echo", `{"tags":[1`+strings.Repeat(",1", 100_000)+`]}`)
	if size := len(many.AppendJSON(nil)); many.OK || size > 4096 {
		t.Errorf("100,001 faults are answered in %d bytes", size)
	}
}

func TestClientSendsDefaults(t *testing.T) {
	f := start(t)
	client := api.NewLocalClient(f.server)
	_, env, _ := client.Defaults(f.ctx, api.DefaultDefaultsArgs())
	f.equal(outcome(env), `{"loud":true,"level":"low","tries":3,"tags":["a"]}`)
	_, env, _ = client.Defaults(f.ctx, api.DefaultsArgs{})
	f.equal(outcome(env), `{"loud":false,"level":"low","tries":3,"tags":["a"]}`)
	if result, _, err := client.Defaults(f.ctx, api.DefaultsArgs{Tries: 99}); result != nil || err != nil {
		t.Errorf("a null result is read as %v, %v", result, err)
	}
}

// FuzzArguments checks that whatever is accepted is written back in a form that is accepted as the same.
func FuzzArguments(fuzz *testing.F) {
	fuzz.Add(`{"grid":"[[1,null]]","shapes":{"a":{"kind":"square","size":"2"}},"open":{"名字":"","x":{}},"due":null}`)
	fuzz.Add(`{"when":"2030-01-31T09:00:00Z","comment":{"text":"","replies":[]},"big":1e3,"counts":{"":0}}`)
	fuzz.Fuzz(func(t *testing.T, args string) {
		f := start(t)
		first := f.call("echo", args)
		if first.OK {
			f.equal(outcome(f.call("echo", string(first.Result))), string(first.Result))
		} else if first.Status != 400 {
			t.Errorf("%q: %s\n%s", args, outcome(first), f.log)
		}
	})
}
