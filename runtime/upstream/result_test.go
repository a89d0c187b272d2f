package upstream_test

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/testdata/fixtures/caller"
)

func TestCharsetsAndLines(t *testing.T) {
	in := func(e encoding.Encoding, text string) string { return caller.Must(e.NewEncoder().String(text)) }
	const jose = `{"name":"José"}`
	for _, row := range [][3]string{
		{"text/csv; charset=ISO-8859-1", "caf\xe9", `"café"`},
		{"text/plain; charset=ISO-8859-1", "café", `"café"`},
		{"text/plain; charset=GBK", in(simplifiedchinese.GBK, "你好"), `"你好"`},
		{"text/plain; charset=unknown", "plain", `"plain"`},
		{"text/csv", "\ufeffa,b", `"a,b"`},
		{"text/csv", in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "é,b"), `"é,b"`},
		{"application/xml", "<?xml version='1.0' encoding='latin1'?><a>\xe9</a>", `"<?xml version='1.0' encoding='latin1'?><a>é</a>"`},
		{"application/pdf; charset=ISO-8859-1", "\xff\xfe", `{"content_type":"application/pdf","base64":"//4="}`},
		{"application/json; charset=ISO-8859-1", "{\"name\":\"Jos\xe9\"}", jose},
		{"application/json", in(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), jose), jose},
		{"application/json; charset=utf-16", in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), jose), jose},
		{"application/x-ndjson", "{\"id\":1}\r\n\r\n{\"id\":2}\n", `[{"id":1},{"id":2}]`},
		{"application/jsonl", `{"id":1}`, `[{"id":1}]`},
		{"application/x-ndjson", "", `[]`},
		{"application/json-seq", "\x1e1\n\x1e2\n", `[1,2]`},
		{"application/json", "{\"id\":1}\n{\"id\":2}\n", `[{"id":1},{"id":2}]`},
		{"application/x-ndjson", "{\"id\":1}\n{\"id\"", "upstream: The upstream API answered 200 with JSON that is cut off or not valid."},
		{"text/html", "<html>A page</html>", `"<html>A page</html>"`},
	} {
		f := start(t, reply(200, row[1], "Content-Type", row[0]))
		f.Equal(caller.Outcome(f.Call("get_text", "{}")), row[2])
	}
}

func TestAReplyThatIsNoResultSaysSo(t *testing.T) {
	for want, answer := range map[string]http.HandlerFunc{
		"Got Ada.": reply(200, `{"name":"Ada"}`),
		"The upstream API answered 204 with no content.":                 reply(204, ""),
		"The upstream API answered 200 with no content.":                 reply(200, "{}"),
		"The upstream API answered 200 with content that is not JSON.":   reply(200, "OK", "Content-Type", "text/plain"),
		"The upstream API answered 304: not modified.":                   reply(304, ""),
		"refused: The upstream API answered 200 with JSON that is cut":   reply(200, `{"name":"A`, "Content-Type", "text/plain"),
		"refused: The upstream API answered 200 with JSON that is nest":  reply(200, strings.Repeat("[", 300)+strings.Repeat("]", 300)),
		"refused: The upstream API answered 200 with a web page":         reply(200, "<!DOCTYPE html><title>Sign in</title>", "Content-Type", "text/html"),
		"refused: The upstream API redirected the request more than 5 t": reply(302, "", "Location", "/v1/item"),
		"refused: The upstream API answered 302":                         reply(302, "", "Location", "http://127.0.0.1:9/sso"),
	} {
		env := start(t, answer).Call("say_item", "{}")
		got := env.Say
		if !env.OK {
			got = "refused: " + got
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestReplyHeadersAreInTheAnswer(t *testing.T) {
	const headers, move = `"reply_headers":{"etag":"v1"}}`, `search_items{"q":"v1"}`
	for _, row := range []struct {
		tool               string
		status             int
		body, want, offers string
	}{
		{"tagged_item", 200, `{"id":1}`, `{"id":1,` + headers, move},
		{"tagged_item", 202, ``, `{` + headers, move},
		{"tagged_item", 304, ``, `{"not_modified":true,` + headers, move},
		{"tagged_list", 200, `[{"id":7}]`, `{"body":[{"id":7}],` + headers, move + ` get_item{"id":7}`},
		{"tagged_page", 200, `[{"id":7}]`, strings.TrimSuffix(headers, "}"), move},
	} {
		f := start(t, reply(row.status, row.body, "ETag", "v1", "X-Other", "1"))
		env := f.Call(row.tool, "{}")
		caller.Contains(t, caller.Outcome(env), row.want)
		f.Equal(caller.Offers(env), row.offers)
	}
	f := start(t, reply(200, "{}", "X-Request-Id", "for "+token))
	env := f.Call("tagged_item", "{}")
	f.Equal(caller.Outcome(env)+caller.Offers(env), `{"reply_headers":{"x_request_id":"for [token]"}}`)
}
