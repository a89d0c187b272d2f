package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzParse holds the parser and the writer to encoding/json's verdict and values.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e3,true,null,{"b":"\u00e9\n\ud83d\ude00\ud800"}],"":{}}`, ` [ ] `, `9007199254740993`, `"待办"`,
		`[[1],[[2],3],4]`, `[1,]`, `[,1]`, `{"a":1,}`, `{"a" 1}`, `01`, `1.`, `-`, `"\x"`, `"a`, `"\`, "\"\t\"", "\"\xff\"", `nul`, `{} x`, "1\x00", ``,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text, 10000)
		text = strings.TrimPrefix(text, "\ufeff")
		if valid := json.Valid([]byte(text)) && utf8.ValidString(text); valid != (err == nil) {
			t.Fatalf("Parse(%q) = %v, but valid = %v", text, err, valid)
		}
		if err != nil {
			return
		}
		if out := n.Append(nil); !reflect.DeepEqual(decoded(t, out), decoded(t, []byte(text))) {
			t.Fatalf("%q is written back as %q", text, out)
		}
	})
}

func decoded(t *testing.T, data []byte) (v any) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if err := d.Decode(&v); err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return v
}

func TestDepth(t *testing.T) {
	nested := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	if _, err := Parse(nested(MaxDepth), MaxDepth); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := Parse(nested(MaxDepth+1), MaxDepth); !errors.Is(err, ErrTooDeep) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestAppendStringMendsBadUTF8(t *testing.T) {
	if got := string(AppendString(nil, "a\xffb\x01")); got != "\"a\ufffdb\\u0001\"" {
		t.Errorf("got %s", got)
	}
}
