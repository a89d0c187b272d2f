// Package differential sends a sample of each operation of the documents in
// ../shared through the upstream handler, and has an outside validator judge the
// request by the original document. Run it with -v for the figures of docs/import.md.
package differential

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	plan "github.com/waymark/waymark/generators/upstream"
	"github.com/waymark/waymark/runtime/upstream"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/schema/importer"
	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/need"
)

// samples are the calls that are made of each operation.
var samples = [2]struct {
	name string
	sampler
}{{"required", sampler{}}, {"fuller", sampler{optionalLevels: 2}}}

// floors holds, for each document, how many requests of each sample the validator must accept.
var floors = map[string][2]int{
	"box.json": {294, 293}, "discourse.json": {83, 83}, "firecracker.json": {26, 26}, "github.json": {767, 767}, "link-example.yaml": {6, 6},
	"openai.yaml": {284, 275}, "prefect.json": {184, 184}, "slack.json": {174, 174}, "tmdb.json": {54, 53},
}

// WAYMARK_TEST_OPENAPI names one more document, which has no floor.
func TestRequestsFitTheirDocuments(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(need.Shared(t, "openapi"), "*"))
	if len(files) < len(floors) {
		t.Errorf("there are %d documents for %d floors", len(files), len(floors))
	}
	extra := os.Getenv("WAYMARK_TEST_OPENAPI")
	if extra != "" {
		files = append(files, extra)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			imported, err := importer.Import(t.Context(), importer.Options{File: file, Name: "api"})
			if err != nil {
				t.Fatal(err)
			}
			judge, api := newValidator(t, file), newRecorder(t, imported.Loaded)
			floor, hasFloor := floors[filepath.Base(file)]
			for i, sample := range samples {
				accepted := 0
				for _, spec := range imported.Loaded.Specs {
					args := sample.arguments(spec)
					r, err := api.requestOf(t, spec, args)
					if err == nil {
						err = judge.check(spec.Handler.(*model.Upstream).Route, r)
					}
					if err == nil {
						accepted++
					} else {
						t.Logf("%s %s: %.400s\n%.300s", sample.name, spec.ID, strings.Join(strings.Fields(err.Error()), " "), args)
					}
				}
				t.Logf("%s: %d of %d accepted; %d notes", sample.name, accepted, imported.Operations+len(imported.Skipped), len(imported.Notes))
				if !hasFloor && file != extra || accepted < floor[i] {
					t.Errorf("%s: %d requests are accepted, and the floor is %d (set: %v)", sample.name, accepted, floor[i], hasFloor)
				}
			}
		})
	}
}

// recorder is the transport of an upstream client. It keeps the first request of a call, and sends nothing.
type recorder struct {
	client *upstream.Client
	first  *http.Request
}

func newRecorder(t *testing.T, s *model.Surface) *recorder {
	t.Helper()
	const base = "http://127.0.0.1"
	file, err := plan.Generate(s)
	if err != nil {
		t.Fatal(err)
	}
	def := &waymark.Definition{Name: s.Name, Documents: fstest.MapFS{file.Name: {Data: file.Data}}}
	for _, spec := range s.Specs {
		def.Specs = append(def.Specs, waymark.Spec{ID: spec.ID, Kind: waymark.Kind(spec.Kind)})
	}
	variables := func(name string) string {
		if strings.HasSuffix(name, "_TOKEN_URL") { // no token is fetched
			return ""
		}
		return map[string]string{"URL": base, "TOKEN": "sample-token"}[name[strings.LastIndex(name, "_")+1:]]
	}
	r := &recorder{}
	r.client, err = upstream.New(def, upstream.WithURL(base), upstream.WithToken("sample-token"), upstream.WithVariables(variables), upstream.WithTransport(r))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// RoundTrip answers with a refusal that is not retried.
func (r *recorder) RoundTrip(req *http.Request) (*http.Response, error) {
	if r.first == nil {
		r.first = req
	}
	return &http.Response{StatusCode: http.StatusBadRequest, Header: http.Header{}, Body: io.NopCloser(strings.NewReader("")), Request: req}, nil
}

// requestOf returns the request that a call sends.
func (r *recorder) requestOf(t *testing.T, spec *model.Spec, args []byte) (*http.Request, error) {
	r.first = nil
	if _, err := r.client.Forward(t.Context(), spec.ID, args); r.first == nil {
		return nil, errors.Join(errors.New("nothing was sent"), err)
	}
	return r.first.WithContext(t.Context()), nil
}
