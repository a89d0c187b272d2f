package language

import (
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/waymark/waymark/runtime/waymark"
)

// FuzzOf holds that the language is a declared one, that a choice of weight 0 changes nothing, and that ?lang= wins.
func FuzzOf(f *testing.F) {
	f.Add("fr, ZH-cn;q=0.8, en;q=NaN", "a=b")
	def := &waymark.Definition{Languages: []string{"en", "zh"}}
	of := func(header, query string) string {
		return Of(def, &http.Request{URL: &url.URL{RawQuery: query}, Header: http.Header{"Accept-Language": {header}}})
	}
	f.Fuzz(func(t *testing.T, header, query string) {
		got := of(header, query)
		if !slices.Contains(def.Languages, got) || of("zh;q=0,"+header, query) != got || of(header, "lang=zh&"+query) != "zh" {
			t.Fatalf("it chose %q", got)
		}
	})
}
