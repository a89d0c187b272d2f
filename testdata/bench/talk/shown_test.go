package talk

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/offered"
)

func TestAScriptMayUseOnlyWhatWasShown(t *testing.T) {
	s := newShown()
	s.about(row{offered.Parse([]byte(`{"id":"org_list_members","summary":"List by role","args":"org:string","returns":"rows of login, email"}`))})
	const call = `return [...rows("org_list_members", {org: "acme"})]`
	for _, c := range []struct{ script, field, want string }{
		{call + `.map(u => u.login)`, "login", ""},
		{call + `.map(u => u.email)`, "login", "field email"},
		{call + `.map(u => u.phone)`, "phone", "[phone]"},
		{call + `.map(u => u.login.first)`, "login.first", "[login.first]"},
		{`return call("org_list_members", {org: "acme", role: "admin"})`, "login", "argument role"},
		{`return call("org_get", {org: "acme"})`, "login", "org_get"},
		{`const id = "org_get"; return call(id)`, "login", "call("},
	} {
		err := s.checkScript(play{script: c.script, steps: []step{{id: "org_list_members", fields: []string{c.field}}}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: the error is %v, and should have %q", c.script, err, c.want)
		}
	}
}
