package served

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// Ask sends a request such as "GET /api/model", and returns its result.
func Ask[T any](t testing.TB, p Process, route, body string) (T, error) {
	var envelope struct {
		OK     bool
		Say    string
		Result T
	}
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(t.Context(), method, p.URL+path, strings.NewReader(body))
	if err != nil {
		return envelope.Result, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return envelope.Result, err
	}
	defer resp.Body.Close()
	if err = json.NewDecoder(resp.Body).Decode(&envelope); err == nil && !envelope.OK {
		err = fmt.Errorf("%s was refused: %s", route, envelope.Say)
	}
	return envelope.Result, err
}

// MustAsk is [Ask] for a request that has to succeed.
func MustAsk[T any](t testing.TB, p Process, route, body string) T {
	t.Helper()
	result, err := Ask[T](t, p, route, body)
	if err != nil {
		t.Fatal(err)
	}
	return result
}
