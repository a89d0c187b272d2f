// Package mappage serves a surface's generated map.html as a console.
package mappage

import (
	"bytes"
	"io/fs"
	"net/http"
	"strconv"
)

// Console returns the map, marked as served so that it offers to call tools.
func Console(documents fs.FS) (page []byte, ok bool) {
	if documents == nil {
		return nil, false
	}
	page, err := fs.ReadFile(documents, "map.html")
	return bytes.Replace(page, []byte("<body>"), []byte("<body data-served>"), 1), err == nil
}

// SignIn returns the console with nothing of the surface in it. It shows only a form for a token.
func SignIn(documents fs.FS) (page []byte, ok bool) {
	page, _ = Console(documents)
	for _, element := range [][2]string{{"<title>", "</title>"}, {`<script type="application/json" id="surface">`, "</script>"}} {
		before, rest, _ := bytes.Cut(page, []byte(element[0]))
		_, after, found := bytes.Cut(rest, []byte(element[1]))
		if !found {
			return nil, false
		}
		page = bytes.Join([][]byte{before, after}, []byte(element[0]+element[1]))
	}
	return page, true
}

// Write sends a page. The rest of its security policy is in the page itself.
func Write(w http.ResponseWriter, r *http.Request, status int, page []byte) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(len(page)))
	header.Set("Content-Security-Policy", "frame-ancestors 'none'")
	header.Set("X-Frame-Options", "DENY")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	if r.Method != http.MethodHead {
		_, _ = w.Write(page) // it fails only when the caller has left
	}
}
