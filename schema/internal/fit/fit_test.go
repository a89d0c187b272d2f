package fit

import (
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/internal/cuetype"
	"github.com/waymark/waymark/schema/model"
)

func read(t *testing.T, expr string) *model.Type {
	t.Helper()
	v := cuecontext.New().CompileString(`import ("list", "math", "strings", "time")
_used: [list.MinItems, math.Abs, strings.MinRunes, time.Time]
#Tree: kids: [...#Tree]
#Shape: {is: "dot"} | {is: "box", side: int}
x: ` + expr)
	var diags diag.List
	typ := cuetype.NewReader(&diags, func(cue.Value) diag.Pos { return diag.Pos{} }).Read(v.LookupPath(cue.ParsePath("x")))
	if len(diags) > 0 {
		t.Fatal(expr, diags)
	}
	return typ
}

func TestType(t *testing.T) {
	for _, c := range []struct {
		from, to string
		fits     bool
	}{
		{"int", "number", true}, {"number", "int", false},
		{"time.Time", "string", true}, {"string", "time.Time", false},
		{`"a" | "b"`, "string", true}, {`"a"`, `"a" | "b"`, true}, {`"a" | "c"`, `"a" | "b"`, false},
		{"#Tree", "_", true}, {"_", "string", false}, {"#Tree", "#Tree", true},
		{"null | int", "int", true}, {"[...null | int]", "[...int]", false},
		{"{a: int}", "{a: int, b?: int}", true}, {"{a?: int}", "{a: int}", false},
		{"{a: int, ...}", "{a: int}", false}, {"{a: int, b: int}", "{a: int, ...}", true},
		{"{a: int}", "{[string]: number}", true},
		{`{is: "dot"}`, "#Shape", true}, {`{is: "box"}`, "#Shape", false}, {"#Shape", "#Shape", true},
	} {
		if err := Type(read(t, c.from), read(t, c.to)); (err == nil) != c.fits {
			t.Errorf("%s into %s: %v", c.from, c.to, err)
		}
	}
}

func TestValue(t *testing.T) {
	for _, c := range []struct {
		typ       string
		good, bad model.JSON
	}{
		{"int", "8.0", "8.5"},
		{"int", "9223372036854775807", "9223372036854775808"},
		{"int & <=9007199254740992", "9007199254740992", "9007199254740993"},
		{"number & >0", "0.1", "0"},
		{"int & math.MultipleOf(3)", "9", "10"},
		{`string & !="x"`, `"y"`, `"x"`},
		{`=~"^a" & !~"z"`, `"ab"`, `"az"`},
		{"strings.MaxRunes(2)", `"两个"`, `"abc"`},
		{"time.Time", `"2026-01-02T03:04:05Z"`, `"2026-01-02"`},
		{"[...int] & list.UniqueItems()", "[1,2]", "[1,1.0]"},
		{"null | bool", "null", `"true"`},
		{`{[=~"^k"]: int}`, `{"k":1}`, `{"x":1}`},
		{"#Shape", `{"is":"box","side":1}`, `{"is":"dot","side":1}`},
		{"#Tree", `{"kids":[{"kids":[]}]}`, `{"kids":[{}]}`},
	} {
		typ := read(t, c.typ)
		if good, bad := Value(c.good, typ), Value(c.bad, typ); good != nil || bad == nil {
			t.Errorf("%s: %s gives %v, and %s gives %v", c.typ, c.good, good, c.bad, bad)
		}
	}
}
