package audit

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func FuzzBaseline(f *testing.F) {
	f.Add([]byte("\ufeffwaymark baseline 1\r\n\r\n" + `{"rule":"isolated","spec":"a","subject":"工\n","size":3}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := ParseBaseline("f", data)
		if err != nil {
			return
		}
		written, err := b.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := ParseBaseline("f", written); err != nil || !slices.Equal(again.keys(), b.keys()) {
			t.Fatalf("%q does not read back: %v", written, err)
		}
	})
}

func TestABaselineReadsAlikeHoweverItWasSaved(t *testing.T) {
	const text = "waymark baseline 1\n" + `{"rule":"isolated","spec":"a"}` + "\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{utf16, strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", " \r\n\r\n")} {
		if b, err := ParseBaseline("f", []byte(saved)); err != nil || b.Len() != 1 {
			t.Errorf("%q has %d gaps: %v", saved, b.Len(), err)
		}
	}
}
