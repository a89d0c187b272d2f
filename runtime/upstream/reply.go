package upstream

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/waymark"
)

// reply is what the API answered.
type reply struct {
	status int
	header http.Header
	from   *url.URL
	value  jsontree.Node
}

func str(s string) jsontree.Node { return jsontree.Node{Kind: jsontree.String, Text: s} }

// readReply makes a JSON value of any reply: text is a string, nothing is {}, a
// redirect that was not followed has its location, and other bytes are base64.
func readReply(response *http.Response, body []byte) *reply {
	r := &reply{status: response.StatusCode, header: response.Header, from: response.Request.URL, value: jsontree.Node{Kind: jsontree.Object}}
	mediaType, _, _ := mime.ParseMediaType(r.header.Get("Content-Type"))
	if location := r.header.Get("Location"); location != "" && (r.status/100 == 3 || len(body) == 0) {
		r.value.Set("location", str(location))
		return r
	}
	saysJSON := strings.Contains(mediaType, "json")
	if saysJSON {
		body = bytes.ToValidUTF8(body, []byte("\ufffd"))
	}
	parsed, err := jsontree.Parse(strings.TrimPrefix(string(body), "\ufeff"), maxDepth)
	switch {
	case len(bytes.TrimSpace(body)) == 0:
	case err == nil && (saysJSON || parsed.Kind == jsontree.Object || parsed.Kind == jsontree.List):
		r.value = parsed
	case utf8.Valid(body) && !bytes.Contains(body, []byte{0}):
		r.value = str(string(body))
	default:
		r.value.Set("content_type", str(mediaType))
		r.value.Set("base64", str(base64.StdEncoding.EncodeToString(body)))
	}
	return r
}

// codes holds the statuses that mean to our caller what they mean to us. A 401
// and a 403 do not: they are about the server's credentials, not the caller's scopes.
var codes = map[int]waymark.Code{
	400: waymark.InvalidArgument, 422: waymark.InvalidArgument, 404: waymark.NotFound, 410: waymark.NotFound,
	409: waymark.Conflict, 412: waymark.Conflict, 413: waymark.TooLarge, 429: waymark.RateLimited,
}

var (
	answered = phrase.Phrase{En: "The upstream API answered %d: %s", Zh: "上游接口返回 %d：%s"}
	tryAfter = phrase.Phrase{En: " (try again in %v)", Zh: "（请在 %v 后重试）"}
)

func (k *call) refusal(r *reply) error {
	const maxTold = 1000
	said := strings.Join(strings.Fields(k.redact(complaint(&r.value))), " ")
	if runes := []rune(said); len(runes) > maxTold {
		said = string(runes[:maxTold]) + "…"
	}
	message := answered.In(k.lang, r.status, cmp.Or(said, http.StatusText(r.status)))
	wait := r.retryAfter().Round(time.Second)
	if wait > 0 {
		message += tryAfter.In(k.lang, wait)
	}
	code := cmp.Or(k.Errors[r.status], codes[r.status], waymark.Upstream)
	if r.status == http.StatusUnauthorized {
		code = waymark.Upstream
	}
	return &waymark.Error{Code: code, Message: message, RetryAfter: wait}
}

// succeeded reports whether a reply is a result. A redirect is one only where
// it says where something is, and not that the request belongs elsewhere.
func (k *call) succeeded(r *reply) bool {
	switch r.status {
	case http.StatusMovedPermanently, http.StatusPermanentRedirect:
		return false
	case http.StatusTemporaryRedirect:
		return !k.Paged && k.reads()
	case http.StatusFound, http.StatusSeeOther:
		return !k.Paged
	}
	return r.status < http.StatusBadRequest
}

// complaint finds the message in an error's body, and the details beside it.
func complaint(n *jsontree.Node) string {
	var said []string
	switch n.Kind {
	case jsontree.Object:
		for _, key := range []string{"message", "title", "error", "error_description", "detail", "fault_message", "errors", "details"} {
			if member := n.Get(key); member != nil {
				said = append(said, complaint(member))
			}
		}
		if said == nil && len(n.Items) > 0 {
			return text(n)
		}
	case jsontree.List:
		for i := range n.Items {
			said = append(said, complaint(&n.Items[i]))
		}
	default:
		return text(n)
	}
	return strings.Join(slices.DeleteFunc(said, func(s string) bool { return s == "" }), "; ")
}

// redact hides the token in text that may echo it.
func (k *call) redact(text string) string {
	if k.token == "" {
		return text
	}
	return strings.NewReplacer(k.token, hidden, escape(k.token), hidden, url.QueryEscape(k.token), hidden, basic(k.auth.Prefix+k.token), hidden).Replace(text)
}

const hidden = "[token]"

// hideQueryToken takes a token that travels in the query out of the links in a reply, which often repeat the query.
func (k *call) hideQueryToken(n *jsontree.Node) {
	for i := range n.Items {
		k.hideQueryToken(&n.Items[i])
	}
	if name := escape(k.auth.Name) + "="; n.Kind == jsontree.String && strings.Contains(n.Text, name) {
		token := k.auth.Prefix + k.token
		for _, written := range []string{escape(token), url.QueryEscape(token), token} {
			n.Text = strings.ReplaceAll(n.Text, name+written, name+hidden)
		}
	}
}

// at returns the value at a dotted path, or nil. The path "" is the value itself, and -1 is a list's last item.
func at(n *jsontree.Node, path string) *jsontree.Node {
	if whole := n.Get(path); whole != nil || path == "" {
		return cmp.Or(whole, n)
	}
	for key := range strings.SplitSeq(path, ".") {
		if key == "-1" && n != nil && n.Kind == jsontree.List && len(n.Items) > 0 {
			n = &n.Items[len(n.Items)-1]
		} else {
			n = n.Get(key)
		}
	}
	return n
}
