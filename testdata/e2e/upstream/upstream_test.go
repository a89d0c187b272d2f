// Package upstream tests projects that forward their calls to another API, against a stand-in for that API.
package upstream

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/waymark/waymark/testdata/e2e"
)

// shop holds the replies that are no echo, by path. The second order's list lacks rows that it counts.
var shop = map[string]string{
	"/orders/1":                   `{"customer_id": 9007199254740993, "note": {"not": "the text that the document promises"}}`,
	"/orders/1/lines":             `{"total_count": 2, "items": [{"cents": 10}, {"cents": 20}]}`,
	"/orders/2/lines":             `{"total_count": 5, "items": [{"cents": 10}]}`,
	"/customers/9007199254740993": `{"name": "Ann"}`,
}

// TestUpstream runs the scripts that import a document and serve it. At $ECHO
// is an API that answers each request with its own line, body and credentials.
func TestUpstream(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		if reply, ok := shop[r.URL.Path]; ok {
			_, _ = io.WriteString(w, reply)
			return
		}
		if r.URL.Path == "/orders/404" {
			w.WriteHeader(http.StatusNotFound)
		}
		line := r.Method + " " + r.RequestURI
		reply := map[string]any{"line": line, "body": string(body), "key": r.Header.Get("X-Key")}
		if version := r.Header.Get("X-Api-Version"); version != "" {
			reply["version"], reply["found"] = "v"+version, []map[string]string{{"line": line}} // found holds the rows of a page
		}
		_ = json.NewEncoder(w).Encode(reply)
	}))
	t.Cleanup(echo.Close)
	e2e.Scripts(t, e2e.Vars("ECHO="+echo.URL))
}
