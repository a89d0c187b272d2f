package manifest

import (
	"reflect"
	"strings"
	"testing"
)

const shop = `{"format": 1, "name": "shop", "languages": ["en", "zh"], "catalog": {"generic": true}, "added later": 1,
	"fallbackMoves": [{"to": "pay"}],
	"specs": [{"id": "pay", "kind": "op", "summary": {"en": "Pay.", "zh": "付款。"}, "staged": true, "deprecated": {"en": "Use settle."},
		"routes": [{"method": "POST", "path": "/pay"}], "aliases": [{"id": "buy", "tool": "shop_buy"}], "after": ["cart"],
		"args": {"properties": {"sum": {"$ref": "#/$defs/Money"}, "note": {}}, "required": ["sum"]},
		"errors": [{"code": "broke", "fallback": true, "moves": [{"to": "pay", "when": {"en": "to retry"}}]}]}],
	"$defs": {"Unused": {}, "Unit": {"$ref": "#/$defs/Money"}, "Money": {"items": {"$ref": "#/$defs/Unit"}}}}`

func TestParse(t *testing.T) {
	m, err := Parse(File, []byte("\uFEFF"+strings.ReplaceAll(shop, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	if m.Name != "shop" || !m.Generic || m.FallbackMoves[0].To != "pay" || m.Spec("buy") != nil {
		t.Errorf("read %+v", m)
	}
	got := m.Spec("pay")
	want := &Spec{
		ID: "pay", Kind: "op", Summary: Text{"en": "Pay.", "zh": "付款。"}, Staged: true, Deprecated: true,
		Routes: []Route{{"POST", "/pay"}}, Aliases: []Alias{{ID: "buy", Tool: "shop_buy"}}, After: []string{"cart"},
		Args:   Args{Names: []string{"sum", "note"}, Required: []string{"sum"}, Schema: got.JSON.Get("args")},
		Errors: []Error{{Code: "broke", Fallback: true, Moves: []*Move{{To: "pay", When: Text{"en": "to retry"}}}}},
		JSON:   got.JSON,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if defs := m.Defs(got.Args.Schema); len(defs) != 2 || defs[0].Key != "Money" || defs[1].Key != "Unit" {
		t.Errorf("the arguments lead to %v", defs)
	}
}

func TestAFaultIsNamed(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{`"format": 1, "name": "shop"`, `"format": 2, "name": 7`, "a.json has format 2, and this version of Waymark reads format 1"},
		{`"format": 1,`, ``, `"format" is missing or malformed`},
		{`"format": 1`, `"format": "1"`, `"format"`},
		{`["en", "zh"]`, `[]`, `"languages"`},
		{`"specs": [`, `"specs": [null, `, `"specs"`},
		{`"staged": true`, `"staged": "yes"`, `"staged"`},
		{`"to retry"`, `7`, `"when"`},
		{`}}}}`, ``, "a.json is not a manifest.json"},
	} {
		_, err := Parse("a.json", []byte(strings.Replace(shop, test.old, test.new, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %q for %q: got %v, want %s", test.new, test.old, err, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(shop)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Parse(File, []byte(text))
		if err != nil {
			return
		}
		for _, spec := range m.Specs {
			if m.Spec(spec.ID) == nil || len(m.Defs(spec.JSON)) > len(m.defs) {
				t.Errorf("%q is not found by its id, or leads to a type twice", spec.ID)
			}
		}
	})
}
