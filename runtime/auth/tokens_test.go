package auth

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/config"
	"github.com/waymark/waymark/runtime/waymark"
)

// A file that is taken admits each of its tokens as its own caller, and no other token.
func FuzzParseTokens(f *testing.F) {
	const entry = `{"token":"0123456789abcdef","caller":"ada"}`
	f.Add([]byte("\ufeff{\"format\":1,\r\n\"tokens\":[" + entry + "]}"))
	f.Add([]byte(`{"format":1,"tokens":[` + entry + "," + entry + `]}`))
	f.Add([]byte(`{"format":1,"tokens":[{"sha256":"` + strings.Repeat("ab", 32) + `","caller":"ci","scopes":[]},` + entry + `]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		verifier, err := ParseTokens(&waymark.Definition{}, data)
		if err != nil {
			return
		}
		file, _ := config.Decode[tokenFile](data)
		for _, entry := range file.Tokens {
			if caller, err := verifier.Verify(t.Context(), entry.Token); (err == nil) != (entry.Token != "") || err == nil && caller.ID != entry.Caller {
				t.Fatalf("%+v gave %+v, %v", entry, caller, err)
			}
			if _, err := verifier.Verify(t.Context(), entry.Token+" "); err == nil {
				t.Fatalf("another token passes for %+v", entry)
			}
		}
	})
}
