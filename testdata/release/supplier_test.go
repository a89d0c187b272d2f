package release

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
)

const (
	supplierToken = "supplier-token"
	supplierRows  = 7
)

// startSupplier serves the API behind the shop's upstream specs, and returns its URL.
// The recorded answers hold its replies, so add routes and leave these as they are.
func startSupplier(t *testing.T) string {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /rows", listRows)
	mux.HandleFunc("POST /orders/{from}", func(w http.ResponseWriter, r *http.Request) {
		request := fmt.Sprint(r.RequestURI, " ", r.Header["X-Trace"], r.Header["X-Version"])
		check(json.NewEncoder(w).Encode(map[string]string{"request": request, "body": string(must(io.ReadAll(r.Body)))}))
	})
	supplier := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") != "key "+supplierToken {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(supplier.Close)
	return supplier.URL
}

// listRows pages in every style at once.
func listRows(w http.ResponseWriter, r *http.Request) {
	number := func(name string) int {
		n, _ := strconv.Atoi(r.FormValue(name)) // a parameter that is absent counts as 0
		return n
	}
	type row struct {
		ID int `json:"id"`
	}
	reply := struct {
		Rows  []row  `json:"rows"`
		Next  string `json:"next,omitempty"`
		Total int    `json:"total"`
	}{Rows: []row{}, Total: supplierRows}
	size := cmp.Or(number("size"), supplierRows)
	after := number("after") + max(number("page")-1, 0)*size
	last := min(after+size, supplierRows)
	for id := after + 1; id <= last; id++ {
		reply.Rows = append(reply.Rows, row{id})
	}
	if last < supplierRows {
		reply.Next = strconv.Itoa(last)
		w.Header().Set("Link", fmt.Sprintf(`</rows?after=%d&size=%d>; rel="next"`, last, size))
	}
	check(json.NewEncoder(w).Encode(reply))
}
