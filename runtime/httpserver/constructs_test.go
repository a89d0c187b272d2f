package httpserver_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
	"github.com/waymark/waymark/testdata/fixtures/constructs/api"
)

func TestAgentTellsWhatPicksARouteOfASharedTool(t *testing.T) {
	w := httptest.NewRecorder()
	httpserver.Handler(constructs.Start(t).Server).ServeHTTP(w, httptest.NewRequest("GET", "/api/agent", nil))
	if want := `"spec":"rename","kind":"op","tool":"constructs_doc","given":"title"`; !strings.Contains(w.Body.String(), want) {
		t.Errorf("no %s in %s", want, w.Body)
	}
}

func TestNullableEnumInAQuery(t *testing.T) {
	var got api.DefaultsArgs
	f := constructs.Start(t)
	f.Service.SawDefaults = &got
	get := func(query string) {
		w := httptest.NewRecorder()
		httpserver.Handler(f.Server).ServeHTTP(w, httptest.NewRequest("GET", "/api/defaults?"+query, nil))
		if w.Code != 200 {
			t.Fatalf("%s: %s", query, w.Body)
		}
	}
	if get("pace=null&rank=null"); !got.Pace.Present || got.Pace.Value != nil || got.Rank.Value == nil || *got.Rank.Value != "null" {
		t.Errorf("got %+v", got)
	}
	if get("pace=slow&rank=1"); *got.Pace.Value != "slow" || *got.Rank.Value != "1" {
		t.Errorf("got %+v", got)
	}
}
