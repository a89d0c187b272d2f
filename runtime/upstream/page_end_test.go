package upstream_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/upstreams/api"
)

func TestEqualPagesAreNotTheEnd(t *testing.T) {
	p := &pager{}
	f := start(t, p.serve)
	for _, p.rows = range [][]api.Row{rowsOf(1, 2, 2, 3, 4), rowsOf(1, 1, 1), rowsOf(1, 2, 1, 2, 2)} {
		for _, style := range listStyles {
			if got := f.readList(style, always(1)); !slices.Equal(got.rows, p.rows) || got.incomplete {
				t.Errorf("%s: got %v of %v, and %q", style, got.rows, p.rows, got.say)
			}
		}
	}
}

func TestHowAListEnds(t *testing.T) {
	const one, two, none = `"data":{"rows":[{"id":1}]}`, `"data":{"rows":[{"id":2}]}`, `"data":{"rows":[]}`
	pages := func(bodies ...string) http.HandlerFunc {
		var replies []http.HandlerFunc
		for _, body := range bodies {
			replies = append(replies, reply(200, "{"+body+"}"))
		}
		return inTurn(replies...)
	}
	for name, c := range map[string]struct {
		style string
		api   http.HandlerFunc
		want  string
	}{
		"no paging, a total":             {"whole", pages(one + `,"total_count":5`), "1 rows, 4 missing"},
		"no paging, a nested total":      {"whole", pages(one + `,"Meta":{"TotalItems":"3"}`), "1 rows, 2 missing"},
		"no paging, a total in a header": {"whole", reply(200, "[{}]", "Content-Range", "items 0-0/9"), "1 rows, 8 missing"},
		"no paging, a token":             {"whole", pages(one + `,"nextPageToken":"t"`), "1 rows, in doubt"},
		"no paging, a flag":              {"whole", pages(one + `,"isLast":false`), "1 rows, in doubt"},
		"no paging, a link":              {"whole", reply(200, "[{}]", "Link", `<?p=2>; rel="next"`), "1 rows, in doubt"},
		"no paging, all there":           {"whole", pages(one + `,"total":1,"next":null,"has_more":false`), "1 rows"},
		"a total that is no count":       {"alone", pages(one + `,"total":1250`), "1 rows"},
		"a token that stops early":       {"cursor", pages(one+`,"next":"a","total":5`, two), "2 rows, 3 missing"},
		"a flag with no token":           {"cursor", pages(one + `,"has_more":true`), "1 rows, in doubt"},
		"a token that is ignored":        {"cursor", pages(one + `,"next":"a"`), "1 rows, in doubt"},
		"an empty page with a token":     {"cursor", pages(one+`,"next":"a"`, `"next":"b"`, two), "2 rows"},
		"a page from a cache":            {"cursor", pages(one+`,"next":"a"`, one+`,"next":"a"`, two), "2 rows"},
		"a total too high":               {"counted", pages(one+`,"total":3`, none+`,"total":0`), "1 rows, 2 missing"},
		"a total too low":                {"counted", pages(one+`,"total":0`, two+`,"total":0`, two+`,"total":0`, none), "2 rows"},
		"a page filtered to nothing":     {"counted", pages(one+`,"total":2`, none+`,"total":2`, two+`,"total":2`, none), "2 rows"},
		"a flag against the total":       {"body_page", pages(one+`,"meta":{"follows":false,"total":2}`, two+`,"meta":{"follows":false}`), "2 rows"},
		"an empty list left out":         {"cursor", pages(`"kind":"rows"`), "0 rows"},
		"a success with no list":         {"whole", pages(`"success":true,"message":"none found"`), "0 rows"},
		"a null list":                    {"whole", pages(`"data":null`), "0 rows"},
		"a row on each line":             {"whole", reply(200, "{\"id\":1}\r\n\n{\"id\":2}\n", "Content-Type", "application/x-ndjson"), "2 rows"},
		"a search that gave up":          {"cursor", pages(one+`,"next":"a","incomplete_results":true`, two), "2 rows, in doubt"},
		"rows beside errors":             {"cursor", pages(one+`,"next":"a"`, two+`,"errors":["a shard is down"]`), "2 rows, in doubt"},
		"rows beside no errors":          {"cursor", pages(one + `,"errors":[],"timed_out":false,"code":1000`), "1 rows"},
		"nothing, once":                  {"cursor", pages(one+`,"next":"a"`, ``, two), "2 rows"},
		"no content":                     {"page", reply(204, ""), "0 rows"},
	} {
		got := start(t, c.api).readList(c.style, always(5))
		outcome := fmt.Sprint(len(got.rows), " rows")
		if got.missing != nil {
			outcome += fmt.Sprintf(", %d missing", *got.missing)
			caller.Contains(t, got.say, fmt.Sprintf("did not give %d of the rows", *got.missing))
		} else if got.incomplete || got.stuck {
			outcome += ", in doubt"
		}
		if outcome != c.want {
			t.Errorf("%s: got %s, want %s", name, outcome, c.want)
		}
	}
}

func TestA404IsTheEndOnlyIfTheListAgrees(t *testing.T) {
	all := rowsOf(1, 2, 3, 4, 5, 6, 7, 8)
	// fails is told which row a request starts at, and how many have come since the first for the third page, with that one.
	for name, c := range map[string]struct {
		fails func(from, visits int) bool
		stuck bool
	}{
		"once":               {func(from, visits int) bool { return from == 4 && visits == 1 }, false},
		"once, the last":     {func(from, visits int) bool { return from == 6 && visits == 2 }, false},
		"one page, always":   {func(from, _ int) bool { return from == 4 }, true},
		"every page, always": {func(_, visits int) bool { return visits > 0 }, true},
	} {
		visits, failed := 0, false
		f := start(t, func(w http.ResponseWriter, r *http.Request) {
			size, from, page := asked("page", r)
			if from += max(page-1, 0) * size; from == 4 || visits > 0 {
				visits++
			}
			if c.fails(from, visits) {
				failed = true
				w.WriteHeader(http.StatusNotFound)
				return
			}
			rows := all[min(from, len(all)):min(from+size, len(all))]
			reply(200, string(caller.Must(json.Marshal(rows))))(w, r)
		})
		if got := f.readList("page", always(2)); !failed || got.stuck != c.stuck || got.incomplete || !c.stuck && !slices.Equal(got.rows, all) {
			t.Errorf("%s: got %v, and %q", name, got.rows, got.say)
		}
	}
}

func TestCursorsThatGoInACircleEndTheList(t *testing.T) {
	for _, row := range []string{`{"id":%d}`, ""} {
		for length := 2; length < 9; length++ {
			const lead = 3 // pages before the circle
			f := start(t, func(w http.ResponseWriter, r *http.Request) {
				at, _ := strconv.Atoi(r.URL.Query().Get("after"))
				next, rows := at+1, ""
				if next == lead+length {
					next = lead
				}
				if row != "" {
					rows = fmt.Sprintf(row, at)
				}
				reply(200, fmt.Sprintf(`{"data":{"rows":[%s]},"next":"%d"}`, rows, next))(w, r)
			})
			if got := f.readList("cursor", always(5)); !got.incomplete || len(got.rows) > 3*(lead+length) {
				t.Errorf("a circle of %d: got %d rows, and %q", length, len(got.rows), got.say)
			}
		}
	}
}
