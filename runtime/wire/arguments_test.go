package wire_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
)

func TestLenientForms(t *testing.T) {
	f := constructs.Start(t)
	for args, want := range map[string]string{
		`{"big":"7","2fa":"true","score":"1e2"}`:    `{"2fa":true,"big":7,"score":100}`,
		`{"big":8.0}`:                               `{"big":8}`,
		`{"tags":"[\"a\"]","error":"{\"code\":1}"}`: `{"error":{"code":1},"tags":["a"]}`,
		`{"type":null,"tags":null}`:                 `{}`,
		`{"type":"7","free":"7"}`:                   `{"type":"7","free":"7"}`,
		"\ufeff{}\r\n":                              `{}`,
		`null`:                                      `{}`,
	} {
		f.Equal(caller.StatusOutcome(f.Call("echo", args)), want)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	f := constructs.Start(t)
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
		env := f.Call("echo", args)
		if env.OK || env.Error.Code != waymark.InvalidArgument || env.Status != 400 {
			t.Fatalf("%s: %s", args, caller.StatusOutcome(env))
		}
		var faults []string
		for _, field := range env.Error.Fields {
			faults = append(faults, field.Path+": "+field.Message)
		}
		f.Equal(strings.Join(faults, " | "), want)
	}
}

// FuzzArguments checks that whatever is accepted is written back in a form that is accepted as the same.
func FuzzArguments(fuzz *testing.F) {
	fuzz.Add(`{"grid":"[[1,null]]","shapes":{"a":{"kind":"square","size":"2"}},"open":{"名字":"","x":{}},"due":null}`)
	fuzz.Add(`{"when":"2030-01-31T09:00:00Z","comment":{"text":"","replies":[]},"big":1e3,"counts":{"":0}}`)
	fuzz.Fuzz(func(t *testing.T, args string) {
		f := constructs.Start(t)
		first := f.Call("echo", args)
		if first.OK {
			f.Equal(caller.StatusOutcome(f.Call("echo", string(first.Result))), string(first.Result))
		} else if first.Status != 400 {
			t.Errorf("%q: %s\n%s", args, caller.StatusOutcome(first), f.Log)
		}
	})
}
