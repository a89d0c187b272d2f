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

// TestUpstream runs the scripts that import a document and serve it. At $ECHO
// is an API that answers each request with its own line, body and credentials.
func TestUpstream(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]string{"line": r.Method + " " + r.RequestURI, "body": string(body), "key": r.Header.Get("X-Key")})
	}))
	t.Cleanup(echo.Close)
	e2e.Scripts(t, e2e.Vars("ECHO="+echo.URL))
}
