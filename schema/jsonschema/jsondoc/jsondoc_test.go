package jsondoc

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func TestLayout(t *testing.T) {
	long := strings.Repeat("x", lineWidth)
	v := Of("z", Of("n", Raw("9007199254740993")).With("s", String("<待>&"))).With("a", Array{String(long), Object{}})
	want := "{\n  \"z\": {\"n\": 9007199254740993, \"s\": \"<待>&\"},\n  \"a\": [\n    \"" + long + "\",\n    {}\n  ]\n}\n"
	if got := string(Indent(v)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(want)); err != nil || !bytes.Equal(compact.Bytes(), Compact(v)) {
		t.Errorf("compact form is %s (%v)", Compact(v), err)
	}
}

func FuzzString(f *testing.F) {
	f.Add("a\"b\\c\n\t\x00\x7f\u2028待\xff")
	f.Fuzz(func(t *testing.T, s string) {
		var got string
		if err := json.Unmarshal(Compact(String(s)), &got); err != nil || got != string([]rune(s)) {
			t.Errorf("%q came back as %q (%v)", s, got, err)
		}
	})
}
