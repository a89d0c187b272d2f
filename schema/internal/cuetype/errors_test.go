package cuetype_test

import (
	"fmt"
	"strings"
	"testing"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
)

// expectOne checks for one diagnostic, placed where the mark » stood in src.
func expectOne(t *testing.T, diags diag.List, src, rule, words string) {
	t.Helper()
	place := fmt.Sprintf("spec.cue:2:%d", strings.Index(src, "»")+1)
	diags = diags.Sorted()
	if len(diags) != 1 || diags[0].Pos.String() != place || diags[0].Rule != rule || !strings.Contains(diags[0].Message, words) {
		t.Errorf("\n got %v\nwant %s: %s (%s)", diags, place, words, rule)
	}
}

func TestWhatCannotBeEnforcedIsRefusedAtItsPlace(t *testing.T) {
	for _, c := range [][3]string{
		{`t: x: string & »net.IPv4`, "unenforceable-constraint", "net.IPv4 cannot be enforced; write a pattern"},
		{`t: x: string & »strings.ContainsAny("ab")`, "unenforceable-constraint", "strings.ContainsAny"},
		{`t: »x: time.Duration`, "unenforceable-constraint", "time.Duration"},
		{`t: x: [...int] & »list.Contains(1)`, "unenforceable-constraint", "list.Contains"},
		{`t: x: [...string] & »list.IsSortedStrings`, "unenforceable-constraint", "list.IsSortedStrings"},
		{`t: x: [...string] & »list.IsSortedStrings()`, "unenforceable-constraint", "list.IsSortedStrings"},
		{`t: x: [...int] & »list.IsSorted(list.Ascending)`, "unenforceable-constraint", "list.IsSorted"},
		{`t: x: [...int] & »list.MatchN(>0, 1)`, "unenforceable-constraint", "list.MatchN"},
		{`t: »x: matchN(1, [>0, <0])`, "unenforceable-constraint", "matchN cannot be enforced; write a disjunction"},
		{`t: x: {a?: int, »matchN(0, [{a!: 1}])}`, "unenforceable-constraint", "matchN"},
		{`t: x: {a?: int} & »matchIf({a!: 1}, _, _)`, "unenforceable-constraint", "matchIf"},
		{`t: x: string & »>"a"`, "unenforceable-constraint", "orders values that are not numbers"},
		{`t: »x: >_n, _n: int`, "unenforceable-constraint", "> needs a constant"},
		{`t: »x: _n + 1, _n: int`, "invalid-type", "this is not a type"},
		{`t: »x: time.Format("2006") & time.Format("01")`, "unenforceable-constraint", "two time.Format layouts"},
		{`t: »x: time.Time & time.Format("01")`, "unenforceable-constraint", "both time.Time and time.Format"},
		{`t: »x: {a?: int} & struct.MaxFields(1)`, "unenforceable-constraint", "on maps only"},
		{`t: »x: bytes`, "unsupported-type", "base64"},
		{`t: x: string | »'a'`, "unsupported-type", "base64"},
		{`t: »x: null`, "unsupported-type", "T | null"},
		{`t: »x: [int, string]`, "unsupported-type", "tuple"},
		{`t: »x: [int, ...string]`, "unsupported-type", "tuple"},
		{`t: »x: 1 | 9223372036854775808`, "unsupported-type", "64 bits"},
		{`t: x: {[=~"a"]: int, »[=~"b"]: string}`, "unsupported-type", "one pattern constraint"},
		{`t: »x: {[=~"a"]: int, ...}`, "unsupported-type", "combined with ..."},
		{`t: »x: int | string`, "untagged-union", "mixes int and string"},
		{`t: »x: !=null`, "untagged-union", "or _ for any JSON"},
		{`t: »x: [...int] | [...string]`, "untagged-union", "between lists"},
		{`t: »x: {a: int} | {b: int}`, "untagged-union", "cannot be told apart"},
		{`t: »x: {k: "a", a: int} | {k: "a", b: int}`, "untagged-union", "cannot be told apart"},
		{`t: »x?: int & string`, "empty-type", "no value"},
		{`t: »x?: int & >1 & <2`, "empty-type", "no value"},
		{`t: »x?: int & >9223372036854775807`, "empty-type", "no value"},
		{`t: »x?: [...int] & list.MinItems(2) & list.MaxItems(1)`, "empty-type", "no value"},
		{`t: »x?: =~"("`, "invalid-type", "RE2"},
		{`t: »x?: strings.MinRunes(-1)`, "invalid-type", "whole number"},
		{`t: »x?: math.MultipleOf(0)`, "invalid-type", "other than 0"},
		{`t: »x?: strings.HasPrefix(_p), _p: string`, "invalid-type", "constant string"},
		{`t: x: #A, #A: int | »#A`, "invalid-type", "defined as itself"},
		{`t: #C, #C: {»c!: #C}`, "invalid-type", "without end"},
		{`t: #C, #C: {»c: *{} | #C}`, "invalid-type", "without end"},
		{`t: #C, #C: {»c: *[{}] | [...#C]}`, "invalid-type", "without end"},
		{`t: »x: *string | null`, "invalid-default", "not one complete value"},
		{`t: »x: *1 | *2`, "invalid-default", "not one complete value"},
		{`t: {a: int, b: int & >»a}`, "cross-field-reference", "value of a"},
		{`t: {a: *1 | int, b: »a + 1}`, "cross-field-reference", "value of a"},
		{`t: {a: string, b: {c: [...»a]}}`, "cross-field-reference", "value of a"},
		{`t: {a: int, let L = »a, b: L}`, "cross-field-reference", "value of a"},
		{`t: {a: int, _h: »a, b: _h}`, "cross-field-reference", "value of a"},
		{`t: {[N=string]: {name: »N}}`, "cross-field-reference", "value of N"},
		{`t: X={a: int, b: »X.a}`, "cross-field-reference", "value of X"},
		{`t: {a: *"k" | string, (»a): int}`, "cross-field-reference", "value of a"},
		{`t: {a: bool, »if a {b: int}}`, "conditional-field", "value of a"},
		{`t: #D, #D: {a?: int, »if a != _|_ {b: int}}`, "conditional-field", "value of a"},
		{`t: {if true {»#D}}, #D: {a: int}`, "conditional-field", "fields only"},
		{`t: {number: int, price: »number}`, "shadowed-name", `"number": ...`},
		{`t: {string: »string}`, "shadowed-name", "hides the type"},
		{`t: {time: string, at: »time.Time}, u: time.Time`, "shadowed-name", "hides the package"},
	} {
		t.Run(c[0], func(t *testing.T) {
			v, reader, diags := compile(t, strings.Replace(c[0], "»", "", 1))
			if reader.Read(v) == nil {
				t.Error("no placeholder")
			}
			expectOne(t, *diags, c[0], c[1], c[2])
		})
	}
}

func TestLimits(t *testing.T) {
	nested := func(n int) string { return "t: " + strings.Repeat("a: ", n) + "int" }
	v, reader, diags := compile(t, nested(63))
	if reader.Read(v); len(*diags) > 0 {
		t.Errorf("64 levels: %v", *diags)
	}
	v, reader, diags = compile(t, nested(64))
	reader.Read(v)
	expectOne(t, *diags, "t: "+strings.Repeat("a: ", 63)+"»", "type-too-large", "more than 64 deep")

	var many []string
	for i := range 101 {
		many = append(many, fmt.Sprintf(`=~"%d"`, i))
	}
	for _, src := range []string{
		`t: _n, _n: {a?: _n, b?: _n}`,
		`t: #N, #N: {n: int, a?: #N & {n: >0}, b?: #N & {n: <0}}`,
		`t: x: _a & _a, _a: ` + strings.Join(many, "|"),
	} {
		v, reader, diags := compile(t, src)
		if reader.Read(v); len(*diags) != 1 || (*diags)[0].Rule != "type-too-large" || (*diags)[0].Pos.Line != 2 {
			t.Errorf("%.60s: %v", src, *diags)
		}
	}
}

func TestPatterns(t *testing.T) {
	const state = `"open" | "closed"`
	for _, c := range [][4]string{
		{state, `"open"`, `value(in["open"])`},
		{state, `"open" | "closed"`, `value(in["open" "closed"])`},
		{state, `!="open"`, `value(not["open"])`},
		{`string`, `=~"x"`, `value(~[x])`},
		{`int`, `>0`, `value(>=1)`},
		{`float`, `>0 | -1`, `value(in[-1])(>0)`},
		{`bool`, `true`, `value(in[true])`},
		{`int | null`, `!=null`, `value`},
		{`int | null`, `null`, `null`},
		{`int | null`, `_`, `null value`},
		{`int | null`, `null | 0`, `null value(in[0])`},
		{`int`, `_`, `value`},
		{`_`, `!=null`, `value`},
		{`{a: int} | null`, `!=null`, `value`},
		{`[...int]`, `[]`, `value(len<=0)`},
		{`[...int]`, `[_, ...]`, `value(len>=1)`},
		{`[...int]`, `[_] | list.MinItems(3)`, `value(len>=1 len<=1)(len>=3)`},
		{`{[string]: int}`, `struct.MinFields(1)`, `value(len>=1)`},

		{state, `"opne"`, `never "opne"; did you mean "open"?`, "never-matches"},
		{state, `!="close"`, `did you mean "closed"?`, "never-matches"},
		{state, `=~"x"`, `no value of the type`, "never-matches"},
		{`int & >0`, `<0`, `no value of the type`, "never-matches"},
		{`int`, `1.5`, `never 1.5`, "never-matches"},
		{`int`, `>1 & <2`, `no value meets`, "never-matches"},
		{`int`, `"7"`, `kind string never matches a value of kind int`, "never-matches"},
		{`int`, `null`, `not nullable`, "never-matches"},
		{`[...int]`, `[1, ...]`, `not its items`, "invalid-pattern"},
		{`[...int]`, `list.UniqueItems()`, `UniqueItems`, "invalid-pattern"},
		{`{a: int} | null`, `{a: 1} | null`, `for each field`, "invalid-pattern"},
		{`_`, `"a"`, `null, !=null or _`, "invalid-pattern"},
		{`time.Time`, `=~"^2"`, `null, !=null or _`, "invalid-pattern"},
	} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			v, reader, diags := compile(t, "t: {p: "+c[1]+", of: "+c[0]+"}")
			cond, ok := reader.Pattern(v.LookupPath(cue.ParsePath("p")), reader.Read(v.LookupPath(cue.ParsePath("of"))))
			if ok != (c[3] == "") {
				t.Fatalf("ok = %v: %v", ok, *diags)
			}
			if !ok {
				expectOne(t, *diags, "t: {»", c[3], c[2])
				return
			}
			var got string
			if cond.Null {
				got = "null "
			}
			if cond.Value {
				got += "value"
			}
			if got = strings.TrimSpace(got + showRules(cond.Rules)); got != c[2] {
				t.Errorf("got %s, want %s", got, c[2])
			}
		})
	}
}
