package wire_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/wire"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

// faults reads JSON as a call's arguments are read, and prints what is wrong with it.
func faults(text, lang string, decode func(wire.Value)) string {
	root := caller.Must(jsontree.Parse(text, jsontree.MaxDepth))
	var all []string
	for _, p := range wire.Check(&root, lang, decode) {
		all = append(all, strings.TrimPrefix(p.Path+": "+p.Message, ": "))
	}
	return strings.Join(all, " | ")
}

func TestEachRuleAtItsEdge(t *testing.T) {
	integer := func(r wire.Rule) func(wire.Value) { return func(v wire.Value) { v.Int(r) } }
	number := func(r wire.Rule) func(wire.Value) { return func(v wire.Value) { v.Float(r) } }
	text := func(r wire.Rule) func(wire.Value) { return func(v wire.Value) { v.String(r) } }
	for _, row := range []struct {
		decode           func(wire.Value)
		allowed, refused string
		expected         string
	}{
		{integer(wire.Min(9007199254740993)), `9007199254740993`, `9007199254740992`, "an integer (at least 9007199254740993)"},
		{integer(wire.Max(3)), `3`, `4`, "an integer (at most 3)"},
		{integer(wire.Not(wire.IsInt(0))), `1`, `0`, "an integer (not 0)"},
		{integer(wire.Either(wire.IsInt(1), wire.All(wire.Min(5), wire.Max(6)))), `6`, `7`, "an integer (1 or at least 5, at most 6)"},
		{number(wire.AtLeast(0.5)), `0.5`, `0.49`, "a number (at least 0.5)"},
		{number(wire.AtMost(0.5)), `0.5`, `0.51`, "a number (at most 0.5)"},
		{number(wire.Above(0)), `1e-9`, `0`, "a number (above 0)"},
		{number(wire.Below(1)), `0.99`, `1`, "a number (below 1)"},
		{number(wire.IsFloat(2.5)), `25e-1`, `2`, "a number (2.5)"},
		{number(wire.MultipleOf("0.1")), `0.3`, `0.35`, "a number (a multiple of 0.1)"},
		{text(wire.MinLen(2)), `"待办"`, `"待"`, "a string (length at least 2)"},
		{text(wire.MaxLen(2)), `"待办"`, `"abc"`, "a string (length at most 2)"},
		{text(wire.OneOf("low")), `"low"`, `"medium"`, `a string (one of "low")`},
		{text(wire.Matches("^a+$")), `"aa"`, `"ab"`, "a string (matching ^a+$)"},
		{text(wire.Layout("2006-01-02")), `"2028-02-29"`, `"2030-02-29"`, "a string (written like 2006-01-02)"},
		{func(v wire.Value) { v.Bool(wire.IsBool(true)) }, `true`, `false`, "true or false (only true)"},
	} {
		if got := faults(row.allowed, "en", row.decode); got != "" {
			t.Errorf("%s is refused: %s", row.allowed, got)
		}
		want := "expected " + row.expected + ", got " + row.refused
		if got := faults(row.refused, "en", row.decode); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := faults(row.refused, "zh", row.decode); !strings.HasPrefix(got, "应为") || strings.Contains(got, "%!") {
			t.Errorf("in Chinese, %s is refused with %q", row.refused, got)
		}
	}
}

func TestRulesOnListsAndMaps(t *testing.T) {
	list := func(v wire.Value) {
		for _, item := range v.List(wire.MaxLen(2)) {
			item.Int()
		}
		v.Unique()
	}
	counts := func(v wire.Value) {
		for _, count := range v.Object(wire.MinLen(1)).Rest(wire.Matches("^[a-z]$")) {
			count.Int()
		}
	}
	for _, row := range []struct {
		decode     func(wire.Value)
		text, want string
	}{
		{list, `[1,2]`, ""},
		{list, `[1,2,3]`, "expected a list (length at most 2), got a list of length 3"},
		{list, `[7.0,"7"]`, "[1]: repeats item 0: the items must all differ"},
		{counts, `{"a":1}`, ""},
		{counts, `{}`, "expected an object (length at least 1), got an object of length 0"},
		{counts, `{"A":1,"b":true}`, "A: is not an allowed key (matching ^[a-z]$) | b: expected an integer, got true"},
	} {
		if got := faults(row.text, "en", row.decode); got != row.want {
			t.Errorf("%s: got %q, want %q", row.text, got, row.want)
		}
	}
}
