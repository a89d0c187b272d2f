package naming_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/naming"
)

func TestSplitting(t *testing.T) {
	for _, c := range []struct{ name, words, lower, plain string }{
		{"list_pets", "list pets", "list pets", "listpets"},
		{"listPets", "list Pets", "list pets", "listpets"},
		{"/v2Pets/{id}", "v2Pets id", "v2 pets id", "v2petsid"},
		{"HTTPServer", "HTTPServer", "http server", "httpserver"},
		{"userIDs", "user IDs", "user ids", "userids"},
		{"待办-事项", "待办 事项", "待办 事项", "待办事项"},
		{"--", "", "", ""},
	} {
		got := [3]string{strings.Join(naming.Words(c.name), " "), strings.Join(naming.LowerWords(c.name), " "), naming.Plain(c.name)}
		if want := [3]string{c.words, c.lower, c.plain}; got != want {
			t.Errorf("%s: got %q, want %q", c.name, got, want)
		}
	}
}
