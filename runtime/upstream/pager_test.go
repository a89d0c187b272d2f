package upstream_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/upstreams/api"
)

// pager is an API that serves its rows in the style of each of the fixture's lists, with one habit.
type pager struct {
	mu    sync.Mutex
	rows  []api.Row
	habit string
	fault func() http.HandlerFunc // returns what answers in place of a page, or nil
}

var (
	listStyles = strings.Fields("whole cursor page counted offset link body_offset body_page body_cursor form_offset header_cursor body_link")

	// From an API with one of these habits, every row can be read.
	fairHabits = []string{"none", "caps the size", "ignores the size", "has no empty page"}
	// From these, either that or the end of the list may be in doubt.
	unfairHabits = []string{"ignores the page", "ignores both", "caps and ignores the page", "repeats its last page", "starts over", "stops at a depth"}

	faults = map[string]http.HandlerFunc{
		"HTML":            reply(200, "<html>Sign in</html>", "Content-Type", "text/html"),
		"cut-off JSON":    reply(200, `{"data":{"rows":[{"id":1,`),
		"no body":         reply(200, ""),
		"an error object": reply(200, `{"ok":false,"error":"ratelimited"}`),
		"an empty error":  reply(200, `{"errors":[{"message":"down"}],"data":{"rows":[]}}`),
		"another object":  reply(200, `{"notice":"maintenance"}`),
		"a login":         reply(302, "", "Location", "https://login.example.com/"),
		"a 500":           reply(500, "{}"),
	}
)

// asked returns the size and the position of a request. It takes each only from
// the style's own place, and only with the type that the style declares.
func asked(style string, r *http.Request) (size, after, page int) {
	number := func(text string) int { n, _ := strconv.Atoi(text); return n }
	var body struct {
		Size, Page int
		After      struct{ Row int }
		Window     struct {
			Offset int
			Size   string
		}
	}
	query := r.URL.Query()
	switch style {
	case "body_offset", "body_page", "body_cursor":
		if json.NewDecoder(r.Body).Decode(&body) != nil || r.Header.Get("Content-Type") != "application/json" {
			return 0, 0, 0
		}
		return cmp.Or(body.Size, number(body.Window.Size), number(query.Get("size"))), body.After.Row + body.Window.Offset, body.Page
	case "form_offset":
		return number(r.PostFormValue("size")), number(r.PostFormValue("offset")) - 1, 0
	case "header_cursor":
		return number(r.Header.Get("X-Size")), number(r.Header.Get("X-After")), 0
	}
	return number(query.Get("size")), number(query.Get("after")) + number(query.Get("offset")), number(query.Get("page"))
}

func (p *pager) serve(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fault != nil {
		if instead := p.fault(); instead != nil {
			instead(w, r)
			return
		}
	}
	style := path.Base(r.URL.Path)
	size, from, page := asked(style, r)
	switch {
	case style == "whole", p.habit == "ignores both":
		size = len(p.rows) + 1
	case size == 0 || from < 0:
		w.WriteHeader(http.StatusTeapot)
		return
	case strings.HasPrefix(p.habit, "caps"):
		size = min(size, 4)
	case p.habit == "ignores the size":
		size = 6
	}
	from += max(page-1, 0) * size
	switch past := from > 0 && from >= len(p.rows); {
	case p.habit == "ignores both", strings.HasSuffix(p.habit, "ignores the page"), past && p.habit == "starts over":
		from = 0
	case past && p.habit == "repeats its last page":
		from = (len(p.rows) - 1) / size * size
	case past && p.habit == "has no empty page":
		w.WriteHeader(http.StatusNotFound)
		return
	case from > 12 && p.habit == "stops at a depth":
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	p.write(w, r, style, from, size)
}

func (p *pager) write(w http.ResponseWriter, r *http.Request, style string, from, size int) {
	to := min(from+size, len(p.rows))
	body := string(caller.Must(json.Marshal(p.rows[min(from, to):to])))
	next, key, onward := "null", "null", "null"
	if to < len(p.rows) {
		target := fmt.Sprintf("?after=%d&size=%d", to, size)
		next, key, onward = strconv.Itoa(to), fmt.Sprintf(`{"row":%d}`, to), fmt.Sprintf(`{"href":%q}`, target)
		if w.Header().Set("X-Then", next); style == "link" {
			w.Header().Set("Link", "<"+target+`>; rel="next"`)
		}
	}
	switch style {
	case "whole", "cursor", "counted":
		body = fmt.Sprintf(`{"data":{"rows":%s},"next":%s,"total":"%d"}`, body, next, len(p.rows))
	case "body_page", "body_cursor", "body_link":
		body = fmt.Sprintf(`{"data":{"rows":%s},"meta":{"follows":%t,"key":%s,"onward":%s}}`, body, to < len(p.rows), key, onward)
	}
	reply(200, body, "X-Rows", strconv.Itoa(len(p.rows)))(w, r)
}
