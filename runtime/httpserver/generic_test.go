package httpserver_test

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
)

func TestGenericAffordancesCanBeFollowedOnTheRoutes(t *testing.T) {
	f := catalog.Start(t)
	send := func(method, path, body string) *waymark.Envelope {
		reply := httptest.NewRecorder()
		httpserver.Handler(f.Server).ServeHTTP(reply, httptest.NewRequest(method, path, strings.NewReader(body)))
		var env waymark.Envelope
		if err := json.Unmarshal(reply.Body.Bytes(), &env); err != nil {
			t.Fatal(err)
		}
		return &env
	}
	link := send("GET", "/api/list_crates?from=120&lang=zh", "").NextAction.HTTP
	f.Equal(link.Method+" "+link.Path, "GET /api/crates/120?lang=zh")
	scrap := send(link.Method, link.Path, "").Affordances[1]
	apply := send(scrap.HTTP.Method, scrap.HTTP.Path, string(scrap.Args)).Affordances[0]
	f.Equal(caller.Outcome(send(apply.HTTP.Method, apply.HTTP.Path, string(apply.Args))), `{"scrapped":1}`)
	f.Equal(send("GET", "/api/depot_ops?q=weigh", "").NextAction.HTTP.Path, "/api/depot_manifest?id=weigh_crate&view=brief")
}
