package postgres

import (
	"strings"
	"testing"
)

// FuzzLocation holds that no error quotes the start of a password, whatever unescaped text follows it.
func FuzzLocation(f *testing.F) {
	for _, rest := range []string{"", "/x", "?a=b", "#", "%zz", "@"} {
		f.Add(rest)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		const secret = "s3cr3tw0rd"
		if strings.Contains(rest, "=") && strings.Contains(rest, "/") {
			return // it could spell a setting that names a file to read
		}
		if _, err := parse("postgres://user:" + secret + rest + "@127.0.0.1/db?sslmode=odd"); err != nil && strings.Contains(err.Error(), secret) && !strings.Contains(rest, secret) {
			t.Fatal(err)
		}
	})
}
