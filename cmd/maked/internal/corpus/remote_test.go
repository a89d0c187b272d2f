package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const rss = `<?xml version="1.0"?>
<rss version="2.0" xmlns:m="http://search.yahoo.com/mrss/" xmlns:c="http://purl.org/rss/1.0/modules/content/"><channel>
<item><m:title>Photo</m:title><title>R&D on Vec&lt;T&gt;</title><link>https://example.test/1?a=1&b=2</link><guid>g</guid>
 <description>One</description><c:encoded><![CDATA[<p>One&nbsp;<b>t</b>wo</p><script>fail()</script><p>x &lt; y</p>]]></c:encoded></item>
<item><guid>g</guid><link>javascript:void(0)</link><description>No <i>title</i></description></item>
<item><guid>g</guid><link>javascript:void(0)</link><description>No <i>title</i></description></item>
</channel></rss>`

const atom = `<feed xmlns="http://www.w3.org/2005/Atom">
<entry><id>1</id><title type="html">A &lt;i&gt;b&lt;/i&gt;</title><link rel="edit" href="/e"/><link href="/1"/>
 <summary>n&lt;k, new
 method</summary></entry>
<entry><id>2</id><title>C</title><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">d<br/>e</div></content></entry>
</feed>`

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestFeedForms(t *testing.T) {
	dir := write(t, map[string]string{
		"rss": rss, "empty": "<rss><channel/></rss>",
		"gbk":   "<?xml version='1.0' encoding='GB2312'?><rss><channel><item><guid>1</guid><title>\xd7\xdb\xca\xf6</title></item></channel></rss>",
		"utf16": inUTF16(`<?xml version="1.0" encoding="UTF-16"?><r:RDF xmlns:r="r" xmlns="http://purl.org/rss/1.0/"><channel/><item><guid>1</guid><title>综述</title></item></r:RDF>`),
	})
	wantDocuments(t, parse(t, `"feed": "rss"`, dir),
		Document{"g", "R&D on Vec<T>", "One two\nx < y", "https://example.test/1?a=1&b=2"},
		Document{"g#2", "No title", "No title", ""})
	wantDocuments(t, parse(t, `"feed": "empty"`, dir))
	wantDocuments(t, parse(t, `"feed": "gbk"`, dir), Document{ID: "1", Title: "综述"})
	wantDocuments(t, parse(t, `"feed": "utf16"`, dir), Document{ID: "1", Title: "综述"})
	address := serve(t, answer(200, atom))
	wantDocuments(t, parse(t, `"feed": "`+address+`"`, ""),
		Document{"1", "A b", "n<k, new method", address + "/1"}, Document{"2", "C", "d\ne", ""})
}

func TestEveryCutOfAFeedIsAnError(t *testing.T) {
	for _, whole := range []string{rss, atom} {
		for n := range len(whole) {
			if _, err := parseFeed([]byte(whole[:n]), "", &url.URL{}); err == nil {
				t.Fatalf("it read %q", whole[:n])
			}
		}
	}
}

func TestUnreadableFeeds(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"503 Service Unavailable": answer(503, atom),
		"an HTML page":            answer(200, "<!DOCTYPE html><html lang=en><body>Sign in"),
		"empty or not XML":        answer(200, `{"items": []}`),
		"no <channel>":            answer(200, "<rss/>"),
		"cut off":                 answer(200, atom[:200]),
		"over 16 MiB":             answer(200, strings.Repeat(" ", maxFeedBytes+1)),
		"over 10000 entries":      answer(200, "<feed>"+strings.Repeat("<entry/>", maxDocuments+1)+"</feed>"),
		"did not arrive whole": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "9999")
			answer(200, atom)(w, r)
		},
	} {
		address := serve(t, handler)
		_, err := parse(t, `"feed": "`+address+`/f?key=private"`, "").Documents(t.Context())
		wantError(t, err, address+"/f: ", want)
	}
}

func TestFeedThatHangsEndsWithItsCaller(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	address := serve(t, func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() })
	if _, err := parse(t, `"feed": "`+address+`"`, "").Documents(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestCacheKeepsAnswersButNotFailures(t *testing.T) {
	var requests atomic.Int32
	s := parse(t, `"feed": "`+serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(500)
			return
		}
		answer(200, atom)(w, r)
	})+`"`, "")
	_, err := s.Documents(t.Context())
	wantError(t, err, "500")
	for _, want := range []int32{2, 3} {
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				if got, err := s.Documents(t.Context()); err != nil || len(got) != 2 {
					t.Error(got, err)
				}
			})
		}
		readers.Wait()
		if got := requests.Load(); got != want {
			t.Errorf("%d requests, want %d", got, want)
		}
		s.(*cache).expires = time.Now()
	}
}

func arxivFeed(total int, entries string) string {
	return fmt.Sprintf(`<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">
<opensearch:totalResults>%d</opensearch:totalResults>%s</feed>`, total, entries)
}

func papers(from, to int) string {
	var b strings.Builder
	for n := from; n < to; n++ {
		fmt.Fprintf(&b, `<entry><id>p%d</id><title>Paper
  %[1]d</title><summary> If a&lt;b. </summary><link rel="related" title="pdf" href="http://example.test/pdf"/>
<link rel="alternate" href="http://example.test/abs/%[1]d"/></entry>`, n)
	}
	return b.String()
}

const testPause = 20 * time.Millisecond

func queryArxiv(t *testing.T, start, count int, handler http.HandlerFunc) ([]Document, error) {
	t.Helper()
	a, err := checkArxiv(arxivQuery{SearchQuery: `ti:"a & b" AND cat:cs.AI`, Start: start, MaxResults: &count, BaseURL: serve(t, handler) + "/api/query"})
	if err != nil {
		t.Fatal(err)
	}
	a.pause = testPause
	return a.documents(t.Context())
}

func TestArxivPages(t *testing.T) {
	for _, c := range []struct {
		start, count, total, most, want int
		asked                           []string
	}{
		{5, 450, 1000, 2000, 450, []string{"5+200", "205+200", "405+50"}},
		{0, 450, 210, 2000, 210, []string{"0+200", "200+10"}},
		{0, 10, 100, 6, 10, []string{"0+10", "6+4"}},
		{0, 10, 0, 2000, 0, []string{"0+10"}},
		{50, 10, 20, 2000, 0, []string{"50+10"}},
	} {
		var asked []string
		var last time.Time
		got, err := queryArxiv(t, c.start, c.count, func(w http.ResponseWriter, r *http.Request) {
			q := r.URL.Query()
			if q.Get("search_query") != `ti:"a & b" AND cat:cs.AI` || q.Get("sortBy") != "submittedDate" || q.Get("sortOrder") != "descending" || time.Since(last) < testPause {
				t.Errorf("%s came %s after the last request", r.URL, time.Since(last))
			}
			asked, last = append(asked, q.Get("start")+"+"+q.Get("max_results")), time.Now()
			start, _ := strconv.Atoi(q.Get("start"))
			count, _ := strconv.Atoi(q.Get("max_results"))
			answer(200, arxivFeed(c.total, papers(start, min(start+count, start+c.most, c.total))))(w, r)
		})
		if err != nil || len(got) != c.want || !slices.Equal(asked, c.asked) {
			t.Errorf("%+v: %d documents from %v, %v", c, len(got), asked, err)
		}
		for i, d := range got {
			if n := strconv.Itoa(c.start + i); d != (Document{"p" + n, "Paper " + n, "If a<b.", "http://example.test/abs/" + n}) {
				t.Fatalf("document %d is %q", i, d)
			}
		}
	}
}

func TestUnreadableArxiv(t *testing.T) {
	refusal := func(why string) string {
		return arxivFeed(1, `<entry><id>http://arxiv.org/api/errors#e</id><title>Error</title><summary>`+why+`</summary></entry>`)
	}
	for want, handler := range map[string]http.HandlerFunc{
		"refused it: bad start":      answer(400, refusal("bad start")),
		"refused it: bad query":      answer(200, refusal("bad query")),
		"429":                        answer(429, "Rate exceeded."),
		"no opensearch:totalResults": answer(200, atom),
		"sent none from 0":           answer(200, arxivFeed(9, "")),
		"sent none from 3": func(w http.ResponseWriter, r *http.Request) {
			body := arxivFeed(0, "")
			if r.FormValue("start") == "0" {
				body = arxivFeed(9, papers(0, 3))
			}
			answer(200, body)(w, r)
		},
	} {
		_, err := queryArxiv(t, 0, 10, handler)
		wantError(t, err, "/api/query", want)
	}
}

func FuzzDocuments(f *testing.F) {
	f.Add(rss)
	f.Add(atom)
	f.Add("---\ntitle: a\n---\n# b\nc")
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := parseDocument("a.md", []byte(text), true); err == nil && (d.Title == "" || strings.Contains(d.Text, "\r")) {
			t.Errorf("%q", d)
		}
		parsed, _ := parseFeed([]byte(text), "", &url.URL{})
		seen := map[string]bool{"": true}
		for _, d := range distinct(parsed.documents) {
			if seen[d.ID] || d.Title == "" {
				t.Errorf("%q", d)
			}
			seen[d.ID] = true
		}
	})
}
