package browser

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestOnlyATokenShowsTheSurface(t *testing.T) {
	url := serveDepot(t)
	for _, c := range []struct {
		path, accept, token string
		status              int
		isPage              bool
	}{
		{"", "text/html", "", http.StatusUnauthorized, true},
		{"", "text/html", "not-a-known-token", http.StatusUnauthorized, true},
		{"", "*/*", "", http.StatusUnauthorized, false},
		{"api/agent", "text/html", "", http.StatusUnauthorized, false},
		{"", "*/*", "token-of-a-visitor", http.StatusOK, true},
	} {
		r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+c.path, nil)
		if err != nil {
			t.Fatal(err)
		}
		r.Header = http.Header{"Accept": {c.accept}, "Authorization": {"Bearer " + c.token}}
		reply, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		data, _ := io.ReadAll(reply.Body)
		_ = reply.Body.Close()
		body, admitted := string(data), c.status == http.StatusOK
		if reply.StatusCode != c.status || strings.Contains(body, "<body data-served>") != c.isPage {
			t.Errorf("%+v: got %s, %.80q", c, reply.Status, body)
		}
		for _, word := range []string{"depot", "crate", "clerk"} {
			if strings.Contains(body, word) != admitted {
				t.Errorf("%+v: whether the body holds %q should be %t", c, word, admitted)
			}
		}
		header := reply.Header
		if header.Get("X-Content-Type-Options") != "nosniff" || c.isPage && header.Get("X-Frame-Options") != "DENY" || (header.Get("WWW-Authenticate") == "") != admitted {
			t.Errorf("%+v: got the headers %v", c, header)
		}
	}
}
