package charset

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// A body comes back as it was or as valid UTF-8, and text survives UTF-16 whatever the label says.
func FuzzDecode(f *testing.F) {
	f.Add([]byte("caf\xe9"), "text/csv", "ISO-8859-1")
	f.Add([]byte("<?xml version='1.0' encoding='gbk'?>\xc4\xe3"), "application/xml", "")
	f.Add([]byte("{\x00}\x00"), "application/json", "")
	f.Add([]byte("\xff\xfe\x00\x00a"), "", "utf-16")
	f.Add([]byte("José 😀"), "image/png", "shift_jis")
	f.Fuzz(func(t *testing.T, body []byte, mediaType, label string) {
		if got := Decode(bytes.Clone(body), mediaType, label); !utf8.Valid(got) && !bytes.Equal(got, body) {
			t.Fatalf("got %q", got)
		}
		if !utf8.Valid(body) || len(body) == 0 {
			return
		}
		wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(body)
		if got := Decode(wide, "text/plain", label); !bytes.Equal(got, body) {
			t.Fatalf("from UTF-16: got %q", got)
		}
	})
}
