package audit

import (
	"slices"
	"testing"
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
