package upstream_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/upstreams/api"
)

// pager is an API that serves its rows in every style, with one habit.
type pager struct {
	rows  []api.Row
	habit string
}

var habits = []string{"none", "caps the size", "ignores the size", "ignores the page", "ignores both", "repeats its last page", "has no empty page"}

func (p *pager) serve(w http.ResponseWriter, r *http.Request) {
	number := func(name string) int { n, _ := strconv.Atoi(r.URL.Query().Get(name)); return n }
	style, size := path.Base(r.URL.Path), number("size")
	switch {
	case style == "whole", p.habit == "ignores both":
		size = len(p.rows) + 1
	case p.habit == "caps the size":
		size = min(size, 4)
	case p.habit == "ignores the size":
		size = 6
	}
	from := cmp.Or(number("after"), number("offset"), max(number("page")-1, 0)*size)
	switch past := from > 0 && from >= len(p.rows); {
	case p.habit == "ignores both", p.habit == "ignores the page" && style != "cursor" && style != "link":
		from = 0
	case past && p.habit == "repeats its last page":
		from = (len(p.rows) - 1) / size * size
	case past && p.habit == "has no empty page":
		w.WriteHeader(http.StatusNotFound)
		return
	}
	to := min(from+size, len(p.rows))
	rows, next := p.rows[min(from, to):to], "null"
	if to < len(p.rows) {
		if next = strconv.Itoa(to); style == "link" {
			w.Header().Set("Link", fmt.Sprintf(`<?after=%d&size=%d>; rel="next"`, to, size))
		}
	}
	body := string(caller.Must(json.Marshal(rows)))
	if style == "whole" || style == "cursor" || style == "counted" {
		body = fmt.Sprintf(`{"data":{"rows":%s},"next":%s,"total":%d}`, body, next, len(p.rows))
	}
	reply(200, body)(w, r)
}

// The limit changes from page to page, and long rows make the budget lower it.
func TestNoRowIsLostOrRepeated(t *testing.T) {
	random, p, lowered := rand.New(rand.NewPCG(1, 2)), &pager{}, 0
	f := start(t, p.serve)
	for _, style := range []string{"whole", "cursor", "page", "counted", "offset", "link"} {
		for round := range 12 * len(habits) {
			p.rows, p.habit = []api.Row{}, habits[round%len(habits)]
			for id := range random.IntN(25) {
				p.rows = append(p.rows, api.Row{ID: int64(id), Pad: strings.Repeat("x", random.IntN(2)*random.IntN(1500))})
			}
			var got []api.Row
			for cursor, calls := "", 0; calls == 0 || cursor != ""; calls++ {
				limit := 1 + random.IntN(12)
				env := f.Call("list_"+style, fmt.Sprintf(`{"limit":%d%s}`, limit, cursor))
				var page struct {
					Items      []api.Row
					NextCursor string
				}
				if !env.OK || json.Unmarshal(env.Result, &page) != nil || len(page.Items) > limit || calls > len(p.rows) {
					t.Fatalf("%s, %s, call %d: %.200s", style, p.habit, calls, caller.Outcome(env))
				}
				if got, cursor = append(got, page.Items...), ""; page.NextCursor != "" {
					cursor = fmt.Sprintf(`,"cursor":%q`, page.NextCursor)
					if style == "whole" && len(page.Items) < limit {
						lowered++
					}
				}
			}
			if !slices.Equal(got, p.rows) {
				t.Errorf("%s, %s: got %d rows of %d", style, p.habit, len(got), len(p.rows))
			}
		}
	}
	if lowered == 0 {
		t.Error("the budget never lowered a limit")
	}
}

func TestWhatIsBesideTheRowsIsKept(t *testing.T) {
	f := start(t, reply(200, `{"data":{"rows":[{"id":"a","new":1},null],"took":3},"has_more":"no"}`))
	f.Equal(caller.Outcome(f.Call("list_whole", "{}")), `{"items":[{"id":"a","new":1},null],"data":{"took":3},"upstream_has_more":"no","has_more":false,"nextCursor":null}`)
}
