package upstream_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestAWriteDoesNotPassForMadeWhenItsReplyShowsOtherwise(t *testing.T) {
	const failed, none = "reports a failure, so the change may not have been made", ""
	for name, c := range map[string]struct {
		tool, args string
		api        http.HandlerFunc
		want       string
	}{
		"not ok":               {"post_json", "{}", reply(200, `{"ok":false,"error":"not_allowed"}`), failed},
		"errors":               {"post_json", "{}", reply(200, `{"data":null,"errors":[{"message":"no"}]}`), failed},
		"no errors":            {"post_json", "{}", reply(200, `{"errors":[],"status":"failed"}`), none},
		"a thing's own error":  {"post_json", "{}", reply(201, `{"id":1,"error":"disk full"}`), none},
		"a read":               {"get_item", `{"id":1}`, reply(200, `{"ok":false}`), none},
		"not ok after a doubt": {"put_item", `{"id":1}`, inTurn(reply(502, ""), reply(200, `{"ok":false}`)), "may have been made;"},
		"a web page":           {"put_item", `{"id":1}`, reply(200, "<html>Wait</html>", "Content-Type", "text/html"), "a web page"},
		"single sign-on":       {"post_json", "{}", reply(302, "", "Location", "https://id.example.com/a?response_type=code"), "may have been made;"},
	} {
		said := start(t, c.api).Call(c.tool, c.args).Say
		if !strings.Contains(said, c.want) || c.want == none && strings.Contains(said, "upstream API") {
			t.Errorf("%s: the answer says %q", name, said)
		}
	}
}
