package redact

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestData(t *testing.T) {
	const long = "ab/cd+ef=&0123456"
	for _, row := range [][3]string{
		{long, `{"a":"x` + long + `y"}`, `{"a":"x[token]y"}`},
		{long, `{"a":"ab\/cd\u002Bef=\u00260123456"}`, `{"a":"[token]"}`},
		{long, `{"a":"{\"b\":\"ab\\\/cd+ef=\\u00260123456\"}"}`, `{"a":"{\"b\":\"[token]\"}"}`},
		{long, `/next?key=ab%2fcd%2Bef%3D%260123456&page=2`, `/next?key=[token]&page=2`},
		{long, `back=%3Fkey%3Dab%252Fcd%252Bef%253D%25260123456`, `back=%3Fkey%3D[token]`},
		{long, `<b>ab&#x2F;cd&#43;ef=&amp;0123456</b>`, `<b>[token]</b>`},
		{long, `["YWIvY2QrZWY9JjAxMjM0NTY="]`, `["[token]"]`},
		{long, `["ab/cd ef=&0123456"]`, `["[token]"]`},
		{"pässword 123", `p%C3%A4ssword+123 "p\u00e4ssword 123"`, `[token] "[token]"`},
		{"Bearer abcdefgh1", `["abcdefgh1"]`, `["[token]"]`},
		{"123456789012", `{"a":123456789012,"b":91234567890129}`, `{"a":"[token]","b":91234567890129}`},
		{"n0123456789", `["\n0123456789"]`, `["[token]"]`},

		{"password", `{"password":"password","a":"passwords"}`, `{"password":"[token]","a":"passwords"}`},
		{"1", `{"id":1,"a":"1","token":"1","api_key":1,"b":"?token=12"}`, `{"id":1,"a":"1","token":"[token]","api_key":1,"b":"?token=12"}`},
		{"test", `["a test","Bearer test","?sig=test&a=test"]`, `["a test","Bearer [token]","?sig=[token]&a=test"]`},
	} {
		var s Secrets
		s.Add(row[0])
		s.AddLabel("Sig")
		if got := s.Data(row[1]); got != row[2] {
			t.Errorf("%s in %s: got %s, want %s", row[0], row[1], got, row[2])
		}
	}
}

func TestACredentialIsHiddenWithinBase64(t *testing.T) {
	const token = "s3cret???>>>~~~key-0123"
	var s Secrets
	s.Add(token)
	for _, alphabet := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
		for _, before := range []string{"Basic ", "Bearer ", `{"tok":"`} {
			got := s.Data(alphabet.EncodeToString([]byte(before + token + `","and":"more"}`)))
			if kept, _, hidden := strings.Cut(got, Mark); !hidden || alphabet.DecodedLen(len(kept)) > len(before)+2 {
				t.Errorf("after %q: got %s", before, got)
			}
		}
	}
}

func TestAMessageNeedsNoLabel(t *testing.T) {
	var s Secrets
	s.Add("e")
	if got := s.Message("the key e is wrong"); got != "the key [token] is wrong" {
		t.Error(got)
	}
}

// JSON stays valid whatever the secret is, and a long one is gone from it.
func FuzzData(f *testing.F) {
	f.Add("ab/cd+ef=&0123456", "a\\", "\n")
	f.Add("1", "1", "token=")
	f.Add("&abcdefgh%25", "0", "0")
	f.Add(`""""`, "0", "0")
	f.Add(`abcdefghijk\`, "0", `"`)
	f.Add(`abcdefghijk\`, "0", "/")
	f.Add("abc%41defghij%2Fk%25", "1", "1")
	f.Add("00e9abcdefghi", "\x00", `"`)
	f.Add(`ab"cd\ef<0123456`, "%", "25")
	f.Fuzz(func(t *testing.T, secret, before, after string) {
		if !utf8.ValidString(secret) || strings.ContainsFunc(secret, func(r rune) bool { return r < ' ' }) {
			t.Skip("no variable can hold it")
		}
		var s Secrets
		s.Add(secret)
		text, _ := json.Marshal([]string{before + secret + after, before, url.QueryEscape(secret)})
		var got []string
		if hidden := s.Data(string(text)); json.Unmarshal([]byte(hidden), &got) != nil {
			t.Fatalf("%s became %s", text, hidden)
		}
		if len(secret) >= 12 && !strings.Contains(secret, "]") && !strings.Contains(secret, "[") && !strings.Contains(before+after, secret[:1]) && (strings.Contains(got[0], secret) || !strings.Contains(got[2], Mark)) {
			t.Fatalf("%s became %q", text, got)
		}
	})
}

func BenchmarkData(b *testing.B) {
	var s Secrets
	s.Add("ghp_0123456789abcdefghijklmnopqrstuvwxyz")
	text := strings.Repeat(`{"id":12345,"name":"A thing with a name","url":"https://example.com/things/12345?a=1&b=2","note":"one\ntwo"},`, 200)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		s.Data(text)
	}
}
