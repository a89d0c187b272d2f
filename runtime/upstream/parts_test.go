package upstream_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/waymark/waymark/runtime/internal/parts/partstest"
	"github.com/waymark/waymark/testdata/fixtures/caller"
)

func TestALongReplyIsReadInPartsThoughItsRequestIDVaries(t *testing.T) {
	body := `{"request":%d,"id":1,"log":"` + strings.Repeat("行", 40_000) + `","lines":[` + strings.Repeat(`{"tags":["a","b"]},`, 5000) + `{}]}`
	var requests atomic.Int64
	f := start(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.RequestURI, "_part") {
			t.Errorf("the API was sent %s", r.RequestURI)
		}
		reply(http.StatusOK, fmt.Sprintf(body, requests.Add(1)))(w, r)
	})
	var whole partstest.Whole
	env := f.Call("get_item", `{"id":1}`)
	for !strings.Contains(string(env.Part), `"last":true`) {
		env = f.Follow(*env.NextAction)
		whole.Add(t, env.Part)
	}
	if whole.String() != fmt.Sprintf(body, 2) {
		t.Errorf("the parts add up to %.200s", whole.String())
	}
	caller.Contains(t, env.Say, "has since changed")
}
