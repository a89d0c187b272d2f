package upstream

import (
	"net/http"
	"strings"
	"testing"
)

var links = map[string]string{
	`<a>; rel="next"`: "a",
	`<a>;REL=Next`:    "a",
	`<a>; rel="prev", <b?x=1,2;3>; rel="last next"`:  "b?x=1,2;3",
	`<a>; title="x; rel=next"; rel=prev`:             "",
	`<a>; title="<c>, \"d"; rel=next`:                "a",
	`<a>; rel=next-archive, <b>; rel=prev; rel=next`: "",
	`<a>, <b>; rel = "next"`:                         "b",
	`<a; rel=next`:                                   "",
}

func TestLink(t *testing.T) {
	for header, want := range links {
		if got := link(http.Header{"Link": {"<z>; rel=first", header}}, "next"); got != want {
			t.Errorf("%s: got %q, want %q", header, got, want)
		}
	}
}

func FuzzLink(f *testing.F) {
	for header := range links {
		f.Add(header)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := link(http.Header{"Link": {text}}, "next"); !strings.Contains(text, got) || strings.Contains(got, ">") {
			t.Errorf("%q is no target in %q", got, text)
		}
		title := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)
		if got := link(http.Header{"Link": {`<a>; title="` + title + `"; rel=prev, <b>; rel=next`}}, "next"); got != "b" {
			t.Errorf("the title %q led to %q", text, got)
		}
	})
}
