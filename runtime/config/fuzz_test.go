package config

import (
	"encoding/json"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// FuzzDecode holds that a file which is accepted reads alike when it is saved again as UTF-16.
func FuzzDecode(f *testing.F) {
	type file struct {
		Format int      `json:"format"`
		Names  []string `json:"names"`
	}
	f.Add([]byte("\ufeff{\"format\": 1,\r\n\"names\": [\"工\"]}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := Decode[file](data)
		if err != nil {
			return
		}
		saved, _ := json.Marshal(first)
		saved, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(saved)
		if again, err := Decode[file](saved); err != nil || again.Format != first.Format || !slices.Equal(again.Names, first.Names) {
			t.Fatalf("%+v became %+v: %v", first, again, err)
		}
	})
}
