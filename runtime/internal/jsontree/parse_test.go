package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzParse holds both readers and the writer to encoding/json's verdict and values, and the lazy reader to the eager one.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e3,true,null,{"b":"\u00e9\n\ud83d\ude00\ud800"}],"":{}}`, ` [ ] `, `9007199254740993`, `"待办"`,
		`[[1],[[2],3],4]`, `[1,]`, `[12,3.5,6e1,7 ,8}`, `{"a":10,"b":9}`, `["! #\"  !#!#!#!#"]`, `[,1]`, `{"a":1,}`, `{"a" 1}`, `01`, `1.`, `-`, `"\x"`, `"a`, `"\`, "\"\t\"", "\"\xff\"", `nul`, `{} x`, "1\x00", ``,
		"\ufeff { \"a\\/\\u0022\" : [ \"\\r\\u001F\\\\\" , { } ] , \"é\":1,\"é\":2 } ", `"\ud83d\u0041\u+123"`,
		`[{"\r":"\b\f\u000d\u000D\u0009\t\\r"}]`, `[[` + strings.Repeat(`["`+strings.Repeat(`\r`, 60)+`"],`, 12) + `0],1]`,
		`{"rows": [` + strings.Repeat(`{"id": 1, "tags": ["a]", "\u5f85}"], "text": "`+strings.Repeat("long ", 30)+`"}, `, 9) + `[]], "n": 9}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text, 10000)
		lazy, lazyErr := Scan(text, 10000)
		if !reflect.DeepEqual(err, lazyErr) {
			t.Fatalf("%q: Parse gives %v, and Scan %v", text, err, lazyErr)
		}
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
		if out := lazy.JSON(); !bytes.Equal(out, n.JSON()) {
			t.Fatalf("%q is scanned and written back as %q", text, out)
		}
		agree(t, &n, &lazy, 6)
	})
}

// agree fails unless a lazy node reads, and takes changes, as an eager one does, to the given depth.
func agree(t *testing.T, eager, lazy *Node, depth int) {
	same := func(what string, a, b *Node) {
		if (a == nil) != (b == nil) {
			t.Fatalf("%s of %s: %v and %v", what, eager.JSON(), a, b)
		}
		if a == nil {
			return
		}
		if back, err := Parse(string(b.JSON()), 10000); err != nil || a.Len() != b.Len() || a.Text != b.Text || !bytes.Equal(a.JSON(), back.JSON()) {
			t.Fatalf("%s: %s eagerly, and %s lazily", what, a.JSON(), b.JSON())
		}
	}
	if same("the value", eager, lazy); depth == 0 || eager.Kind < List {
		return
	}
	if !bytes.Equal(lazy.Shared(), lazy.JSON()) {
		t.Fatalf("%s is shared as %s", lazy.JSON(), lazy.Shared())
	}
	same("Rewrite", eager, new(lazy.Rewrite(func(*Node) bool { return true })))
	if shifted := *lazy; eager.Kind == List {
		shifted.Extend(*eager)
		shifted.Extend(*lazy)
		for _, item := range slices.Concat(eager.Items, eager.Items, eager.Items, []Node{{}}) {
			same("Shift", &item, new(shifted.Shift()))
		}
	}
	a, b := *eager, *lazy
	a.Items = slices.Clone(a.Items)
	a.Extend(*eager)
	b.Extend(*lazy)
	for i, item := range lazy.All() {
		if item.Key != eager.Items[i].Key {
			t.Fatalf("the key %q is read as %q", eager.Items[i].Key, item.Key)
		}
		if agree(t, &eager.Items[i], &item, depth-1); i > 20 {
			break
		}
		same("Get", a.Get(item.Key), b.Get(item.Key))
		if found, ok := new(b.Keys()).Find(item.Key); ok || a.Get(item.Key) != nil {
			same("Find", a.Get(item.Key), &found)
		}
		same("Index", a.Index(i-2), b.Index(i-2))
		same("Slice", &Node{Kind: a.Kind, Items: a.Items[min(i, len(a.Items)):min(2*i+1, len(a.Items))]}, new(b.Slice(i, 2*i+1)))
		if i%2 == 0 {
			a.Remove(item.Key)
			b.Remove(item.Key)
		} else if a.Kind == Object {
			a.Set(item.Key, Node{})
			b.Set(item.Key, Node{})
		}
		same("a change", &a, &b)
	}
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
	for _, read := range []func(string, int) (Node, error){Parse, Scan} {
		if _, err := read(nested(MaxDepth), MaxDepth); err != nil {
			t.Errorf("at the limit: %v", err)
		}
		if _, err := read(nested(MaxDepth+1), MaxDepth); !errors.Is(err, ErrTooDeep) {
			t.Errorf("past the limit: %v", err)
		}
	}
}

func TestAppendStringMendsBadUTF8(t *testing.T) {
	if got := string(AppendString(nil, "a\xffb\x01")); got != "\"a\ufffdb\\u0001\"" {
		t.Errorf("got %s", got)
	}
}

func TestScanningTakesNoTextOverTheLimit(t *testing.T) {
	const item = `a line\r\n\b\f12`
	for more, want := range map[string]bool{"": false, "x": true} {
		n, err := Scan(`["`+strings.Repeat(item, MaxBytes/len(item))[len(`[""]`):]+more+`"]`, 1)
		if got := TooLong(n.Shared()); err != nil || got != want {
			t.Errorf("%d bytes past the limit: TooLong is %v, %v", len(more), got, err)
		}
	}
}
