package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"strings"
)

// mock is a local API that answers each operation of an OpenAPI document with its example.
type mock struct {
	*httptest.Server
	document struct {
		Paths      map[string]map[string]operation
		Components struct{ Examples map[string]example }
	}

	rewrite func(r *http.Request, example []byte) json.RawMessage // nil sends the example as it is
}

type operation struct {
	Responses map[string]struct {
		Content map[string]struct{ Examples map[string]example }
	}
}

// UnmarshalJSON passes over the members of a path that are no operations, such as its parameters.
func (o *operation) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	type plain operation
	return json.Unmarshal(data, (*plain)(o))
}

type example struct {
	Ref   string `json:"$ref"`
	Value json.RawMessage
}

func newMock(document string) (*mock, error) {
	m := new(mock)
	if err := readJSON(document, &m.document); err != nil {
		return nil, err
	}
	m.Server = httptest.NewServer(m)
	return m, nil
}

// find returns the operation that fits a request with the most literal steps.
func (m *mock) find(r *http.Request) (found operation) {
	steps, most := strings.Split(r.URL.EscapedPath(), "/"), 0
	for template, methods := range m.document.Paths {
		op, ok := methods[strings.ToLower(r.Method)]
		literal := 0
		fits := ok && slices.EqualFunc(strings.Split(template, "/"), steps, func(want, step string) bool {
			if want == step {
				literal++
			}
			return want == step || strings.HasPrefix(want, "{")
		})
		if fits && literal > most {
			found, most = op, literal
		}
	}
	return found
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	responses := m.find(r).Responses
	if len(responses) == 0 {
		http.NotFound(w, r)
		return
	}
	code := slices.Min(slices.Collect(maps.Keys(responses)))
	status, _ := strconv.Atoi(code) // the document's lowest is always a 2xx
	examples := responses[code].Content["application/json"].Examples
	var body bytes.Buffer
	if len(examples) > 0 {
		chosen := examples[slices.Min(slices.Collect(maps.Keys(examples)))]
		if chosen.Ref != "" {
			chosen = m.document.Components.Examples[path.Base(chosen.Ref)]
		}
		if m.rewrite != nil {
			chosen.Value = m.rewrite(r, chosen.Value)
		}
		if err := json.Compact(&body, chosen.Value); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body.Bytes())
}
